import json
from xml.etree import ElementTree

import pytest

from archive.sanalouhos import Placement
from archive.sanalouhos.drawing import solution_rows
from tests.support.needs import KOTUS, shared
from tests.support.stand_in import ROW_WORDS, api_reply

BOARD = "".join(ROW_WORDS[:6])
OTHER = "".join(ROW_WORDS[1:])
REAL = "hautortaaoaveliaatratvavlaatti"
HARD = "tsaiaaitlkaliiaaitktatkaaalati"


def test_solve_needs_no_archive(lone, write, tmp_path):
    words = write("animals.txt", "\n".join(ROW_WORDS))
    solved = lone.json(
        "sanalouhos", "solve", "/".join(ROW_WORDS[:6]).upper(), "--words", words, "--svg", "a.svg"
    )
    assert (solved["solution_count"], solved["is_cut"]) == (1, False)
    assert {"word": "pöllö", "path": [10, 11, 12, 13, 14]} in solved["solutions"][0]
    assert len(ElementTree.parse(tmp_path / "a.svg").findall(".//{*}polyline[@stroke-width='8']")) == 6
    assert not (tmp_path / "puzzles.db").exists()
    assert "this one has 29" in lone.error("sanalouhos", "solve", BOARD[1:], "--words", words)


def test_a_drawing_tells_words_apart_with_and_without_colour():
    solution = tuple(Placement(BOARD[i : i + 3], (i, i + 1, i + 2)) for i in range(0, 30, 3))
    rows = solution_rows(BOARD, solution)
    assert rows[0].split() == ["K1", "I1", "S1", "S2", "A2", "1", "kis"]
    assert rows[-1].split() == ["10", "yrä"]
    painted = solution_rows(BOARD, solution, lambda text, colour: f"<{colour}>")
    assert (
        len({cell for row in painted for cell in row.split("<") if "#" in cell and cell.endswith(">")}) == 10
    )


@pytest.mark.both_databases
def test_add_stores_what_solve_finds(finnish):
    finnish.run("sanalouhos", "add", "11.5.2024", BOARD)
    shown = finnish.json("sanalouhos", "show", "2024-05-11")
    assert finnish.json("sanalouhos", "solve", BOARD).items() <= shown.items()
    [(words, paths)] = finnish.rows("SELECT words, paths FROM sanalouhos_solutions WHERE number = 1")
    assert words.split() == sorted(ROW_WORDS[:6])
    assert json.loads(paths)[0] == [5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    "content",
    [
        api_reply(BOARD),
        api_reply(BOARD).encode("utf-16"),
        "<div class='game-area-container'>" + "".join(f"<p><span> {c} </span></p>" for c in BOARD),
        "\r\n".join(ROW_WORDS[:6]).encode("cp1252"),
        "".join(f'<div class="tile"><span>{c}</span></div>' for c in BOARD.upper()),
    ],
    ids=["JSON", "UTF-16", "HTML", "text", "fragment"],
)
def test_add_from_a_saved_file(finnish, write, content):
    path = write("saved", content)
    assert finnish.json("sanalouhos", "add", "2024-05-11", path)["letters"] == BOARD
    assert finnish.value("SELECT raw_reply FROM sanalouhos_sightings") == path.read_bytes()


@pytest.mark.both_databases
def test_a_board_is_never_overwritten_silently(finnish):
    for _ in range(2):
        finnish.run("sanalouhos", "add", "2024-05-11", BOARD)
    assert "--replace" in finnish.error("sanalouhos", "add", "2024-05-11", OTHER)
    assert finnish.value("SELECT letters FROM sanalouhos_boards") == BOARD
    finnish.run("sanalouhos", "add", "2024-05-11", OTHER, "--replace")
    assert "ilves" in finnish.value("SELECT words FROM sanalouhos_solutions")
    assert finnish.value("SELECT letters FROM sanalouhos_replaced_boards") == BOARD


@pytest.mark.both_databases
def test_a_board_outlasts_its_list(program, write):
    assert "later run will solve it" in program.error("sanalouhos", "add", "2024-05-11", BOARD)
    assert program.json("sanalouhos", "show")["solution_count"] is None
    assert "not solved yet" in program.error("sanalouhos", "hint")
    program.run("words", "add", write("list.txt", "kissa\n"), "--name", "kotus")
    assert "No solution" in program.run("sanalouhos", "add", "2024-05-12", OTHER).stderr
    assert program.column("SELECT solution_count FROM sanalouhos_boards") == [0, 0]
    program.run("words", "add", write("list.txt", "\n".join(ROW_WORDS)), "--name", "kotus")
    program.run("words", "remove", "kotus")
    assert program.column("SELECT solution_count FROM sanalouhos_boards") == [1, 1]


def test_hints_reveal_as_little_as_asked(finnish):
    finnish.run("sanalouhos", "add", "2024-05-11", BOARD)
    hints = [("fewest_words", 6), ("start_cell", 5), ("length", 5), ("word", "bongo")]
    for level, flags in ((1, []), (3, ["--level", 3]), (4, ["--level", 4])):
        given = finnish.json("sanalouhos", "hint", *flags)["hints"]
        assert [(hint["kind"], hint["value"]) for hint in given] == hints[:level]
    assert "Yes: pöllö is in 1 solution." in finnish.run("sanalouhos", "hint", "--word", "PÖLLÖ").stdout
    assert (
        finnish.json("sanalouhos", "hint", "--placed", "bongo", "--level", 4)["hints"][-1]["value"] == "hirvi"
    )
    assert finnish.json("sanalouhos", "hint", "--placed", "hirvi,hirvi")["ways_left"] == 0


@pytest.mark.both_databases
@pytest.mark.slow
def test_counts_stay_exact_when_the_list_of_solutions_is_cut(program):
    program.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    for day, letters, stored, total in (
        ("2024-05-11", REAL, 1180, 1180),
        ("2024-05-12", HARD, 100_000, 1_750_520),
    ):
        added = program.json("sanalouhos", "add", day, letters)
        assert (added["stored_solution_count"], added["solution_count"]) == (stored, total)
        assert program.value(f"SELECT count(*) FROM sanalouhos_solutions WHERE day = '{day}'") == stored
        word, count = program.rows(
            f"SELECT word, solution_count FROM sanalouhos_words WHERE day = '{day}' ORDER BY 2 DESC"
        )[0]
        assert program.json("sanalouhos", "hint", day, "--placed", word)["ways_left"] == count
    assert "holds the first 100,000" in program.run("sanalouhos", "show").stdout


def test_export_writes_a_file_for_each_day(finnish, tmp_path):
    finnish.run("sanalouhos", "add", "2024-05-11", BOARD)
    for file_format in ("text", "json"):
        finnish.run("export", "answers", "out", "--puzzle", "sanalouhos", "--format", file_format)
    lines = (tmp_path / "out/2024-05-11.txt").read_text().splitlines()
    assert (lines[0], lines[-1]) == ("K I S S A", " ".join(sorted(ROW_WORDS[:6])))
    assert json.loads((tmp_path / "out/2024-05-11.json").read_text()) == finnish.json("sanalouhos", "show")


def test_a_mistyped_year_is_refused(lone):
    assert "has not come yet" in lone.error("sanalouhos", "add", "2962-05-11", BOARD)


def test_reading_a_file_as_finnish_leaves_its_english_list_alone(lone, write):
    path = write("animals.txt", "\n".join(ROW_WORDS))
    lone.run("words", "add", path)
    for _ in range(2):
        assert lone.json("sanalouhos", "add", "2024-05-11", BOARD, "--words", path)["solution_count"] == 1
    assert {row["name"]: row["word_count"] for row in lone.json("words", "list")} == {
        "animals": 5,
        "animals-fi": 7,
    }
