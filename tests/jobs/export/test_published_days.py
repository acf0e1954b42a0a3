"""No export changes a published day without naming it, or loses one that the archive does not know."""

import json
import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from archive.errors import ArchiveError
from archive.export import disk as folders
from archive.manifest import MANIFEST
from tests.support.program import Program
from tests.support.site import contents
from tests.support.stand_in import letters_of

BOARDS = ("export", "answers", "out", "--puzzle", "sanalouhos")
SITE = ("export", "site", "out")
SHEETS = ("export", "days", "out", "--puzzle", "sanalouhos", "--format", "text")
ROUND = ("schedule", "--once", "--jobs", "export")


def add_board(program, day, *flags, like=None):
    program.run("sanalouhos", "add", f"2024-05-{day}", letters_of(date(2024, 5, like or day)), *flags)


def changes(exported):
    return [(day["puzzle"], day["day"], day["change"]) for day in exported["changed_days"]]


@pytest.fixture
def bee_day(lone, write):
    lone.run(
        "bee",
        "plan",
        "--days",
        1,
        "--from",
        "2024-05-11",
        "--words",
        write("mine.txt", "megaplex\ngame\nplea\nmale\n"),
    )
    return lone


@pytest.mark.parametrize("export", [BOARDS, SITE, SHEETS])
def test_changed_and_removed_boards_are_named_in_text_and_json(finnish, export):
    for day in (11, 12, 13):
        add_board(finnish, day)
    assert changes(finnish.json(*export)) == []
    shutil.copytree("out", "twin")
    add_board(finnish, 11, "--replace", like=20)
    finnish.run("sanalouhos", "remove", "2024-05-12", "--replace")
    add_board(finnish, 14)
    named = [("sanalouhos", "2024-05-11", "puzzle"), ("sanalouhos", "2024-05-12", "removed")]
    assert changes(finnish.json(*export)) == named
    _, replaced, removed = finnish.run(*export[:2], "twin", *export[3:]).stdout.splitlines()
    assert "2024-05-11: another puzzle" in replaced
    assert f"2024-05-12: removed (it was {letters_of(date(2024, 5, 12))})" in removed
    assert changes(finnish.json(*export)) == []


def test_a_round_names_a_day_whose_answers_changed_but_not_one_with_a_new_look(bee_day):
    bee_day.run(*SITE)
    bee_day.run("config", "set", "site.title", "Other")
    assert changes(bee_day.json(*SITE)) == []
    bee_day.run(
        "words", "edit", "mine", "--drop", bee_day.json("bee", "daily", "2024-05-11")["answers"][0]["word"]
    )
    bee_day.run(*ROUND, "--site", "out")
    assert "Bee 2024-05-11: its answers changed." in bee_day.last_run("export")[1]


def test_an_export_that_stopped_midway_leaves_the_days_for_the_next_to_name(finnish, monkeypatch):
    for day in (11, 12):
        add_board(finnish, day)
    finnish.run(*BOARDS)
    for day in (11, 12):
        add_board(finnish, day, "--replace", like=day + 10)
    write_file = folders.write_file

    def fail_on_the_second(path, *arguments, **options):
        if path.name == "2024-05-12.txt":
            raise ArchiveError("The disk is full.")
        write_file(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(folders, "write_file", fail_on_the_second)
        finnish.error(*BOARDS)
    assert [day for _, day, _ in changes(finnish.json(*BOARDS))] == ["2024-05-11", "2024-05-12"]


@pytest.mark.parametrize("export", [BOARDS, SITE, SHEETS])
def test_an_older_backup_loses_no_later_board_unless_told_to(finnish, export, tmp_path):
    add_board(finnish, 11)
    finnish.run("backup", "backup.db")
    for day in (12, 13):
        add_board(finnish, day)
    finnish.run(*export)
    before, restored = contents(tmp_path / "out"), Program("backup.db")
    refusal = restored.error(*export)
    assert all(text in refusal for text in ("2024-05-12", "2024-05-13", "--take-over"))
    assert "2024-05-11" not in refusal
    assert contents(tmp_path / "out") == before
    assert [day for _, day, _ in changes(restored.json(*export, "--take-over"))] == [
        "2024-05-12",
        "2024-05-13",
    ]


def test_an_older_backup_loses_no_later_bee_but_a_removed_one_goes(bee_day):
    bee_day.run("backup", "backup.db")
    bee_day.run("bee", "set", "2024-05-12", "xaeglmp")
    bee_day.run(*SITE)
    assert "2024-05-12, xaeglmp" in Program("backup.db").error(*SITE)
    bee_day.run("bee", "remove", "2024-05-12", "--replace")
    assert changes(bee_day.json(*SITE)) == [("bee", "2024-05-12", "removed")]


def test_a_round_on_an_older_backup_brings_back_no_replaced_board(finnish):
    add_board(finnish, 11)
    finnish.run("backup", "backup.db")
    add_board(finnish, 11, "--replace", like=20)
    finnish.run(*BOARDS)
    assert letters_of(date(2024, 5, 20)) in Program("backup.db").error(*ROUND, "--answers", "out")


def test_an_export_with_nothing_to_write_clears_the_drafts_of_killed_ones(finnish, write):
    add_board(finnish, 11)
    finnish.run(*SITE)
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as ended:
        pass
    dead = [
        write(f"out/sanalouhos/.puzzle-archive-{ended.pid}-1.draft", "half"),
        write(f"out/.puzzle-archive-{os.getpid()}-1.draft", "from an earlier process that had this id"),
    ]
    os.utime(dead[-1], (0, 0))
    others = [
        write(f"out/.puzzle-archive-{os.getpid()}-2.draft", "in use"),
        write("out/.notes.draft", "mine"),
    ]
    assert finnish.json(*SITE)["written"] == 0
    assert [path for path in dead + others if path.exists()] == others


def test_an_edit_that_hides_its_size_and_time_is_mended_by_hand(bee_day, monkeypatch):
    export, path = ("export", "answers", "out"), Path("out/ls-7.txt")
    bee_day.run(*export)
    text, stat = path.read_text(), path.stat()
    path.write_text(text.upper())
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    with monkeypatch.context() as patch:
        patch.delattr(folders.Disk, "_read")  # an idle round opens no file
        bee_day.run(*ROUND, "--answers", "out")
    assert bee_day.json(*export)["written"] == 1
    assert path.read_text() == text


def test_a_folder_of_a_newer_release_is_left_alone(bee_day, write):
    write(f"out/{MANIFEST}", json.dumps({"format": 99}))
    assert "newer release" in bee_day.error(*SITE)
