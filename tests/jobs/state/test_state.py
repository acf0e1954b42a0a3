import json
import shutil
from datetime import timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest

from archive.db import models, open_for_writing
from archive.state import files
from archive.state.folder import COMPUTED, KEPT
from jobs import state
from tests.support.content import assert_sound, content, fill
from tests.support.program import Program
from tests.support.site import contents
from tests.support.stand_in import ROW_WORDS, letters_of
from tests.support.state import all_rows

ODD_TEXT = 'a "b" \\n None\t\u2028 <<<<<<< \U0001f41d\n=======\nend'


@pytest.fixture(scope="module")
def full(tmp_path_factory, few_list):
    """An archive with a little of everything, whose files are gone, and its dump."""
    folder, lists = tmp_path_factory.mktemp("full"), tmp_path_factory.mktemp("secret-place")
    program = Program(folder / "puzzles.db")
    fill(program, lists)
    (lists / "scored.txt").write_text("game;50\nplea;20\nquiet;35\n")
    (lists / "board.txt").write_bytes("".join(ROW_WORDS[1:]).encode("utf-16"))
    program.run("words", "add", lists / "scored.txt", "--credit", "By me")
    program.run("words", "edit", "scored", "--add", "mega", "--drop", "plea")
    program.run("sanalouhos", "add", "2024-05-12", lists / "board.txt", "--words", "animals")
    program.run("bee", "build", "--words", few_list, "--rules", "print")
    program.run("bee", "plan", "--words", "few", "--from", "2040-01-01", "--days", 3)
    program.run("bee", "veto", "2040-01-02", "--words", "few")
    program.run("config", "set", "site.about", ODD_TEXT)
    shutil.rmtree(lists)
    program.run("dump", folder / "state", "--with-history")
    program.state = folder / "state"
    return program


@pytest.fixture
def folder(full, tmp_path):
    return shutil.copytree(full.state, tmp_path / "state")


@pytest.fixture
def twin(full, lone):
    """A copy that a test may change."""
    shutil.copy(full.db, lone.db)
    return lone


def test_every_table_is_either_kept_or_computed():
    declared = [*(kept.table for kept in KEPT.values()), *COMPUTED]
    assert sorted(table.name for table in declared) == sorted(models.tables.tables)


@pytest.mark.both_databases
def test_a_restore_gives_the_same_rows_and_the_same_dump(full, program, lone, write):
    program.run("restore", full.state)
    assert_sound(program)
    assert content(program) == content(full)
    assert all_rows(program) == all_rows(full)
    program.run("dump", "again", "--with-history")
    assert contents(Path("again")) == contents(full.state)
    if not program.is_sqlite:
        lone.run("restore", "again")
        assert all_rows(lone) == all_rows(full)
    program.run("sanalouhos", "remove", "2024-05-12")  # these two take the next ids
    program.run("words", "add", write("mine.txt", "game\n"))


def test_an_export_folder_stays_the_restored_archives_own(twin, new_program, full):
    twin.run("export", "answers", "answers", "--puzzle", "sanalouhos")
    restored = new_program("sqlite")
    restored.run("restore", full.state)
    assert restored.json("export", "answers", "answers", "--puzzle", "sanalouhos")["written"] == 0


def test_a_board_keeps_its_solutions_after_its_list_is_gone(twin, program):
    twin.run("words", "remove", "animals")
    twin.run("dump", "state", "--with-history")
    program.run("restore", "state")
    assert program.value("SELECT count(*) FROM sanalouhos_solutions")
    assert all_rows(program) == all_rows(twin)


def test_a_dump_holds_no_path_and_no_password(twin, site, monkeypatch, tmp_path, frozen):
    url = site.url.replace("//", "//me:hunter2@")
    site.api = lambda request: request.reply(status=503, Retry_After=900)
    twin.run("sanalouhos", "fetch", "--source", "api", "--url", url, status=1)
    frozen.now += timedelta(days=1)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "secret-place/certificates.pem"))
    assert "secret-place" in twin.run("sanalouhos", "fetch", "--source", "api", status=1).stderr
    assert "private repository" in twin.run("dump", "state").stderr
    text = b"".join(contents(tmp_path / "state").values()).decode()
    assert "no_requests_before" in text
    assert "private repository" in text
    assert not [secret for secret in ("hunter2", "secret-place", str(tmp_path.parent)) if secret in text]


def test_real_days_go_in_only_when_asked_and_then_stay(full):
    assert not full.json("dump", "state")["has_history"]
    assert not list(Path("state").glob("*history*"))
    assert full.json("dump", "state", "--with-history")["has_history"]
    assert full.json("dump", "state") == {"folder": "state", "changed_files": [], "has_history": True}


def test_a_day_adds_a_few_lines_and_an_idle_round_changes_no_byte(twin, site, frozen, animals):
    twin.run("words", "add", animals, "--name", "kotus")

    def lines_after_a_round():
        twin.run("schedule", "--once", "--jobs", "sanalouhos,bee", "--words", "few", "--rules", "online")
        changed = twin.json("dump", "state")["changed_files"]
        return {line for text in contents(Path("state")).values() for line in text.splitlines()}, changed

    first, _ = lines_after_a_round()
    frozen.now += timedelta(hours=1)
    assert lines_after_a_round() == (first, [])
    frozen.now += timedelta(days=1)
    added = lines_after_a_round()[0] - first
    assert any(letters_of(frozen.now.date()).encode() in line for line in added)
    assert len([line for line in added if line.startswith(b"[")]) <= 10


DAMAGE = {
    "a changed letter": (lambda lines: [*lines[:2], lines[2].replace(b"2040", b"2041"), *lines[3:]], 3),
    "a lost line": (lambda lines: lines[:2] + lines[3:], 3),
    "a doubled line": (lambda lines: lines[:3] + lines[2:], 4),
    "a cut line": (lambda lines: [*lines[:3], lines[3][:20]], 4),
    "a cut file": (lambda lines: lines[:3], 4),
    "only a heading": (lambda lines: lines[:1], 2),
    "an empty file": (lambda lines: [], 1),
    "other bytes": (lambda lines: [lines[0], b"\xff\x00", *lines[1:]], 2),
    "a conflict": (lambda lines: [*lines[:2], b"<<<<<<< HEAD", lines[2], b"=======", *lines[3:]], 3),
}


@pytest.mark.parametrize(("damage", "number"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_refused_with_its_file_and_line(folder, shared_archive, damage, number):
    empty, path = shared_archive("sqlite", ("upgrade",)), folder / "bee_days.jsonl"
    path.write_bytes(b"\n".join(damage(path.read_bytes().splitlines())))
    assert f"{path}, line {number}: " in empty.error("restore", folder)
    assert empty.value("SELECT count(*) FROM word_lists") == 0


@pytest.mark.parametrize("name", ["state.json", "words.jsonl"])
def test_a_missing_file_is_named(folder, lone, name):
    (folder / name).unlink()
    assert name in lone.error("restore", folder)


def test_a_conflict_stops_a_dump_too(folder, full):
    path = folder / "state.json"
    path.write_text(path.read_text().replace(' "format"', '<<<<<<< HEAD\n "format"'))
    before = contents(folder)
    assert "state.json, line 3: it is the mark of a merge conflict" in full.error("dump", folder)
    assert contents(folder) == before


def test_a_half_written_folder_is_refused_until_the_next_dump(folder, twin, program):
    manifest = (folder / "state.json").read_bytes()
    twin.run("bee", "daily", "2040-02-01", "--words", "few")
    twin.run("dump", folder)
    (folder / "state.json").write_bytes(manifest)
    assert "not from the same dump" in program.error("restore", folder)
    assert twin.json("dump", folder)["changed_files"] == ["state.json"]
    program.run("restore", folder)


def test_a_failure_while_computing_stores_nothing(full, lone, monkeypatch):
    monkeypatch.setattr("jobs.bee.duties.recompute", Mock(side_effect=KeyboardInterrupt))
    lone.run("restore", full.state, status=130)
    assert lone.value("SELECT count(*) FROM sanalouhos_days") == 0


def test_a_folder_that_windows_checked_out_is_the_same(folder, full, lone):
    for path in folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    (folder / "README.md").write_text("Mine")
    lone.run("restore", folder)
    assert all_rows(lone) == all_rows(full)
    assert lone.json("dump", folder)["changed_files"] == []


@pytest.mark.parametrize(
    "command",
    [
        ("bee", "daily", "2040-02-01", "--words", "few"),
        ("bee", "veto", "2040-01-03", "--words", "few"),
        ("bee", "remove", "2040-01-03", "--words", "few"),
        ("sanalouhos", "add", "2024-05-13", "y" * 30, "--words", "animals"),
        ("sanalouhos", "add", "2024-05-12", "y" * 30, "--words", "animals", "--replace"),
        ("sanalouhos", "remove", "2024-05-12"),
    ],
    ids=" ".join,
)
def test_an_archive_that_is_behind_leaves_the_folder_alone(folder, full, twin, command):
    twin.run(*command)
    twin.run("dump", folder)
    before = contents(folder)
    assert "which the archive lacks" in full.error("dump", folder)
    assert contents(folder) == before


def test_archives_do_not_mix(folder, lone, write):
    lone.run("words", "add", write("mine.txt", "game\n"))
    assert "another archive" in lone.error("dump", folder)
    assert "not empty" in lone.error("restore", folder)
    assert "not a state folder" in lone.error("restore", "elsewhere")
    state.resume(open_for_writing(lone.db), folder)
    assert lone.column("SELECT word FROM words") == ["game"]


def _rewrite(folder, name, change):
    """As another release would have written it."""
    tables = {path.name: files.read_lines(path) for path in folder.glob("*.jsonl")}
    tables[name] = files.table_lines(map(change, files.parse_table(folder / name, tables[name])))
    for file_name, lines in {name: tables[name], "state.json": files.manifest_lines(tables)}.items():
        (folder / file_name).write_bytes(files.joined(lines))


def test_a_folder_from_before_a_column_was_added_opens(folder, lone):
    _rewrite(folder, "words.jsonl", lambda row: row[:-1])
    lone.run("restore", folder)
    assert set(lone.column("SELECT score FROM words")) == {None}


def test_a_newer_releases_folder_is_left_alone(folder, full, lone):
    _rewrite(folder, "words.jsonl", lambda row: [*row, "more"])
    assert "newer release" in lone.error("restore", folder)
    assert "newer release" in full.error("dump", folder)
    (folder / "state.json").write_text(json.dumps({"format": files.FORMAT + 1}))
    assert "state.json was written by a newer release" in lone.error("restore", folder)
