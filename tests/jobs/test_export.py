import json
import os
import shutil
from datetime import date

import pytest

from tests.support.needs import ROOT
from tests.support.program import Program
from tests.support.site import contents
from tests.support.stand_in import letters_of


def names(folder):
    return {path.name for path in folder.glob("[!.]*")}


def test_text_and_json_files(program, write, tmp_path):
    program.run("bee", "build", "--words", write("mine.txt", "megaplex\nplea\ngame\n"))
    program.run("export", "answers", "out")
    program.run("export", "answers", "out", "--format", "json")
    assert (tmp_path / "out/glmpxae.txt").read_bytes() == b"game\nmegaplex\n16\n"
    assert (tmp_path / "out/ls-7.txt").read_text().split()[:2] == ["aeglmpx", "eglmpxa"]
    assert json.loads((tmp_path / "out/glmpxae.json").read_text()) == program.json("bee", "show", "glmpxae")
    assert program.json("export", "answers", "out")["written"] == 0


def test_a_rerun_removes_only_its_own_stale_files_of_that_size(program, write, tmp_path):
    folder = write("out/abcdefg.txt", "not ours").parent
    for size in (4, 7):
        program.run("bee", "build", "--words", write("mine.txt", "megaplex\ngame\n"), "--size", size)
        program.run("export", "answers", folder, "--size", size)
    before = names(folder)
    program.run("bee", "build", "--words", write("mine.txt", "tirades\n"))
    assert program.json("export", "answers", folder)["removed"] == 7
    assert {"".join(sorted(name[:-4])) for name in before - names(folder)} == {"aeglmpx"}
    assert {"abcdefg.txt", "aegm.txt", "ls-4.txt", "eirstad.txt"} <= names(folder)


def test_a_folder_with_another_export_is_refused(built, write):
    built.run("export", "answers", "out")
    assert "under online rules" in built.error("export", "answers", "out", "--rules", "print")
    assert "not a folder" in built.error("export", "answers", write("file", ""))


def test_a_manifest_cannot_point_outside_its_folder(built, write):
    outside = write("outside.txt", "keep")
    write(
        "out/.puzzle-archive.json",
        json.dumps({"owner": "", "parts": {"text-7": {"files": ["../outside.txt"]}}}),
    )
    assert "damaged" in built.error("export", "answers", "out")
    assert outside.exists()


@pytest.mark.parametrize(("what", "name"), [("answers", "ls-7.txt"), ("site", "index.html")])
def test_someone_elses_file_is_not_overwritten(built, write, what, name):
    path = write(f"out/{name}", "mine")
    assert "is not from this export" in built.error("export", what, "out")
    assert [file.read_text() for file in path.parent.iterdir()] == ["mine"]


def test_a_folder_belongs_to_its_archive_and_the_backups_of_that(finnish, tmp_path):
    export = ("export", "answers", "out", "--puzzle", "sanalouhos")
    finnish.run("sanalouhos", "add", "2024-05-11", "a" * 30)
    finnish.run(*export)
    before, stranger = contents(tmp_path / "out"), Program(tmp_path / "typo.db")
    for folder in ("--site", "--answers"):
        assert "--take-over" in stranger.error("schedule", "--once", "--jobs", "export", folder, "out")
    assert contents(tmp_path / "out") == before
    for command in ("backup", "copy"):
        finnish.run(command, f"{command}.db")
        assert Program(f"{command}.db").json(*export)["unchanged"] == 1
    assert stranger.json(*export, "--take-over")["removed"] == 1


def test_a_folder_of_the_first_releases_must_be_taken_over(finnish, write):
    finnish.run("sanalouhos", "add", "2024-05-11", "x" * 30)
    ours, stale, mine = (write(f"out/{name}.txt", "old") for name in ("2024-05-11", "2024-05-12", "mine"))
    part = {"fingerprint": "0", "files": [ours.name, stale.name]}
    write("out/.puzzle-archive.json", json.dumps({"owner": None, "parts": {"text-sanalouhos": part}}))
    export = ("export", "answers", "out", "--puzzle", "sanalouhos")
    assert "--take-over" in finnish.error(*export)
    assert ours.read_text() == "old"
    finnish.run(*export, "--take-over")
    assert (ours.read_text()[0], stale.exists(), mine.read_text()) == ("X", False, "old")


def test_one_more_day_gives_the_bytes_of_a_full_export_and_an_edit_is_mended(finnish, tmp_path):
    for day in (11, 12):
        finnish.run("sanalouhos", "add", f"2024-05-{day}", letters_of(date(2024, 5, day)))
        finnish.run("export", "answers", "out", "--puzzle", "sanalouhos")
    (tmp_path / "out/2024-05-11.txt").write_text("edited")
    for folder in ("out", "full"):
        finnish.run("export", "answers", folder, "--puzzle", "sanalouhos")
    assert contents(tmp_path / "out") == contents(tmp_path / "full")


@pytest.mark.slow
def test_an_upgrade_of_a_template_reaches_the_scheduled_site(lone, tmp_path):
    for package in ("archive", "jobs", "migrations"):
        shutil.copytree(ROOT / package, tmp_path / "new" / package)
    template = tmp_path / "new/archive/export/site/templates/base.html"
    template.write_text(template.read_text().replace("<footer>", "<footer>Upgraded."))
    once = ("schedule", "--once", "--jobs", "export", "--site", "site")
    lone.run(*once)
    lone.process(*once, env=os.environ | {"PYTHONPATH": str(tmp_path / "new")})
    assert "Upgraded." in (tmp_path / "site/index.html").read_text()


def test_no_output_option_replaces_a_file_of_another_kind(finnish, write):
    dump = write("boards.csv", "day,letters\n")
    solve = ("sanalouhos", "solve", "a" * 30, "--svg")
    for path in (finnish.db, dump):
        assert ".svg" in finnish.error(*solve, path, status=2)
    assert "left alone" in finnish.error("backup", "--replace", dump)
    assert "does not read as a dump" in finnish.error("sanalouhos", "dump", finnish.db)
    assert (dump.read_text(), len(finnish.json("words", "list"))) == ("day,letters\n", 1)
    logo = write("logo.svg", "<svg/>")
    assert "--replace" in finnish.error(*solve, logo)
    assert logo.read_text() == "<svg/>"
    finnish.run(*solve, logo, "--replace")
    assert logo.read_text() != "<svg/>"


def test_a_mistyped_archive_replaces_no_backup_and_retires_no_scheduler(finnish, lone):
    finnish.run("sanalouhos", "add", "2024-05-11", "a" * 30)
    finnish.run("backup", "backup.db")
    assert "no archive" in lone.error("schedule", "--retire")
    lone.run("upgrade")
    assert "another archive" in lone.error("backup", "backup.db", "--replace")
    finnish.run("sanalouhos", "remove", "2024-05-11", "--replace")
    finnish.run("backup", "backup.db", "--replace")


def test_other_rules_are_not_ousted_or_unpublished_without_a_word(lone, write, tmp_path):
    lone.run("bee", "build", "--words", write("mine.txt", "megaplex\n"), "--rules", "riddler")
    lone.run("bee", "daily")
    lone.run("words", "add", write("private.txt", "game\n"))
    lone.run("export", "answers", "out", "--rules", "riddler")
    assert "--take-over" in lone.error("schedule", "--once", "--jobs", "export", "--answers", "out")
    lone.run("export", "site", "site")
    assert "private" not in (tmp_path / "site/credits.html").read_text()
    assert lone.json("export", "site", "site", "--rules", "riddler")["changed_days"] == []
