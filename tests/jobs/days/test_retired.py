"""Format 0014 kept a Bee calendar for each list and rule set. This archive of it has three."""

import json
import sqlite3
import tarfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from archive.db import open_archive
from archive.query import bee, today
from tests.archive.db.test_formats import restore
from tests.support.content import content
from tests.support.needs import ROOT
from tests.support.program import Program

RETIRED = [("--words", "other"), ("--rules", "print")]


@pytest.fixture
def released(tmp_path, frozen):
    frozen.now = datetime(2024, 5, 3, 10, tzinfo=UTC)
    with tarfile.open(ROOT / "tests/formats/folders-0014.tar.xz") as folders:
        folders.extractall(tmp_path, filter="data")
    return tmp_path / "paper"


@pytest.fixture
def paper(program, released, tmp_path):
    restore(released / "0014.sql", program, tmp_path)
    program.run("upgrade")
    return program


def calendars(program):
    return program.rows(
        "SELECT DISTINCT word_list, rules, is_retired FROM days WHERE game = 'bee' ORDER BY 1, 2"
    )


@pytest.mark.both_databases
@pytest.mark.parametrize("kept_as", ["archive", "state folder"])
def test_it_opens_whole_and_its_folders_stay_its_own(request, program, released, kept_as):
    if kept_as == "archive":
        request.getfixturevalue("paper")
    else:
        program.run("restore", released / "state")
    expected = json.loads((released / "content.json").read_text(encoding="utf-8"))
    found = content(program)
    assert {name: found[name] for name in expected} == expected
    assert calendars(program) == [
        ("house", "online", False),
        ("house", "print", True),
        ("other", "online", True),
    ]
    entries = [
        (day["day"], entry["number"], entry["direction"], entry["answer"], entry["clue"])
        for day in program.json("crossword", "days")
        for entry in day["entries"]
    ]
    clues = "SELECT CAST(day AS text), number, direction, answer, clue FROM day_clues ORDER BY 1, 3, 2"
    assert program.rows(clues) == entries
    assert "STORE" in {answer for *_, answer, _ in entries}
    for export in (
        ("site", released / "site"),
        ("answers", released / "answers", "--puzzle", "sanalouhos"),
        ("days", released / "print", "--format", "text"),
    ):
        changes = program.json("export", *export)["changed_days"]
        assert [day for day in changes if day["change"] != "answers"] == []
    program.run("dump", released / "state")


def test_the_calendar_that_was_exported_last_is_the_games(lone, released):
    with closing(sqlite3.connect(lone.db)) as connection:
        connection.executescript((released / "0014.sql").read_text(encoding="utf-8"))
        connection.executescript("UPDATE calendars SET exported_until = '2024-05-01' WHERE id = 1")
        connection.executescript("UPDATE calendars SET exported_until = '2024-05-03' WHERE id = 2")
    lone.run("upgrade")
    assert calendars(lone) == [
        ("house", "online", True),
        ("house", "print", True),
        ("other", "online", False),
    ]


def test_a_retired_calendar_can_be_read(paper, frozen):
    names = paper.column("SELECT name FROM bee_days WHERE word_list = 'other' ORDER BY day")
    assert [day["name"] for day in paper.json("bee", "days", "--words", "other")] == names
    assert paper.json("bee", "daily", "--words", "other")["name"] == names[1]
    assert paper.json("bee", "daily", "--rules", "print")["rules"] == "print"
    assert paper.json("export", "days", "sheets", "--words", "other", "--format", "text")["written"] == 4
    with open_archive(paper.db).reading() as connection:
        assert list(bee.daily_picks(connection, "other").values()) == names
        assert today.bee(connection, word_list="other", now=frozen.now).puzzle.name == names[1]


@pytest.mark.parametrize("choice", RETIRED, ids=" ".join)
def test_a_retired_calendar_is_neither_changed_nor_published(paper, choice):
    retired = "SELECT * FROM day_words WHERE game = 'bee' AND (word_list, rules) <> ('house', 'online')"
    before = paper.rows(retired)
    for command in ("plan", "veto 2024-05-04", "remove 2024-05-04", "set 2024-05-09 trading"):
        assert "--no-keep-days" in paper.error("bee", *command.split(), *choice)
    paper.run("words", "edit", "other", "--drop", before[-1][-2])
    paper.run("schedule", "--once", "--jobs", "bee,export", "--site", "site", *choice)
    paper.run("backup", "public.db", "--public")
    assert paper.rows(retired) == before
    assert Path("site/bee/2024-05-01.html").exists()
    assert calendars(Program("public.db")) == [("house", "online", False)]


@pytest.mark.both_databases
def test_words_default_makes_a_retired_calendar_the_games_again(paper):
    count = paper.value("SELECT count(*) FROM days")
    paper.run("words", "default", "house", "--rules", "print", "--no-keep-days")
    assert paper.json("bee", "daily")["rules"] == "print"
    paper.run("words", "default", "other", "--no-keep-days")
    assert calendars(paper) == [
        ("house", "online", True),
        ("house", "print", True),
        ("other", "online", False),
    ]
    paper.run("bee", "veto", "2024-05-04")
    assert "house-retired-1" in paper.run("words", "default", "house", "--keep-days", "--replace").stderr
    assert len(paper.json("bee", "days", "--words", "house-retired-1")) == 5
    assert paper.value("SELECT count(*) FROM days") == count
