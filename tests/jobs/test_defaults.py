"""With no option given, nothing is lost and nothing unfit is published."""

import io
import sys
from pathlib import Path, PureWindowsPath

import pytest

from archive.db.sqlite import address_of
from archive.errors import InputError
from archive.text import STANDARD_INPUT, read_bytes
from archive.tracing.lines import spells_in_a_line
from archive.tracing.shape import Shape
from archive.words import scowl
from archive.words.blocklist import blocked_words
from jobs.editor import Editor

CLUED = "Title: Ours\n\n\nCAT\nORE\nBE.\n\n\nA1. Purrer ~ CAT\nA5. Hive dweller ~ BE.\n"


def test_grids_replaces_no_file_unasked(lone, write):
    for name in ("bees.xd", "my.txt"):
        mine = write(name, "my work")
        assert "--replace" in lone.error("grids", "draw", 5, "--out", name)
        assert mine.read_text() == "my work"
        lone.run("grids", "draw", 5, "--out", name, "--replace")
        assert mine.read_text() != "my work"


def test_an_unknown_ending_is_an_error(lone):
    assert "No format ends in .doc" in lone.error("grids", "draw", 5, "--out", "x.doc")
    assert not Path("x.doc").exists()


def test_a_file_in_a_folder_that_cannot_be_written_is_an_error(lone, write, tmp_path):
    (tmp_path / "out").mkdir()
    convert = ("grids", "convert", write("a.txt", "CAT\nARE\nTEN\n"), "--format", "xd", "--out", "out")
    lone.run(*convert)
    [older] = (tmp_path / "out").iterdir()
    assert "--replace" in lone.error(*convert, "--title", "New")
    lone.run(*convert, "--title", "New", "--replace")
    assert "New" in older.read_text()


def test_a_fill_clears_and_names_the_clues_of_new_answers(lone, write):
    words = write("few.txt", "cat\nore\nbed\ncob\nare\nted\n")
    result = lone.run(
        "grids", "fill", write("a.xd", CLUED), "--words", words, "--format", "xd", "--black", "#"
    )
    assert "Purrer" in result.stdout
    assert "Hive dweller" not in result.stdout
    assert "Cleared the clue of 5 Across" in result.stderr


def test_sql_replaces_only_a_file_whose_name_ends_in_the_format(built, write):
    readme, table = write("README.md", "mine"), write("old.csv", "mine")
    assert "--replace" in built.error("sql", "SELECT 1 AS one", "--format", "csv", "--out", readme)
    built.run("sql", "SELECT 1 AS one", "--out", table)
    assert (readme.read_text(), table.read_text().split()) == ("mine", ["one", "1"])


def test_a_build_stores_only_the_online_rules(lone, few_list):
    lone.run("bee", "build", "--words", few_list)
    assert lone.column("SELECT DISTINCT rules FROM bee_puzzles") == ["online"]
    assert "bee build" in lone.error("bee", "top", "--rules", "riddler")


@pytest.mark.parametrize(
    ("board", "spells"),
    [("htohskebnafagnoihercapxecerien", True), ("gafxx" + "x" * 25, True), ("faxxg" + "x" * 25, False)],
)
def test_a_blocked_word_is_seen_along_any_line(board, spells):
    assert spells_in_a_line(board, Shape.parse("6x5"), blocked_words("en")) == spells


@pytest.mark.slow
def test_no_made_board_spells_a_blocked_word_in_a_line(lone):
    blocked = {word for word in blocked_words("en") if len(word) > 2}
    for day in lone.json("sanalouhos", "plan", "--days", 150, "--words", "scowl"):
        rows = [day["letters"][start : start + 5] for start in range(0, 30, 5)]
        slanted = [
            [f"{' ' * at}{row}{' ' * (5 - at)}" for at, row in enumerate(turn)] for turn in (rows, rows[::-1])
        ]
        lines = [*rows, *("".join(line) for grid in (rows, *slanted) for line in zip(*grid, strict=True))]
        text = " ".join(lines)
        assert not [word for word in blocked if word in text or word[::-1] in text]


def test_words_of_the_same_kinds_are_on_the_lists():
    assert "coloreds" in blocked_words("en")
    assert {"autism", "porn", "penis", "enema"} <= scowl().never_laid


def test_a_letter_stays_one_letter_in_capitals(lone, write):
    words = write("de.txt", "straßen\nstraße\nmaße\n")
    for verb in ("show", "hints"):
        lone.run("words", "add", words, "--alphabet", "de")
        assert "SS" not in lone.run("bee", verb, "ßstraen", "--words", "de").stdout


def test_a_mistyped_source_is_refused(lone):
    with pytest.raises(InputError, match="typo"):
        Editor(lone.db).fetch_sanalouhos(source="typo")


def test_standard_input_needs_no_device_file(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"typed")))
    assert read_bytes(STANDARD_INPUT, 100) == b"typed"


def test_a_windows_share_gets_an_address_without_a_host():
    assert address_of(PureWindowsPath(r"\\server\share\a b.db")) == "file:////server/share/a%20b.db"
    assert address_of(PureWindowsPath(r"C:\puzzles.db")) == "file:///C:/puzzles.db"
