from datetime import timedelta
from unittest.mock import Mock

import pytest

from archive.sanalouhos import making
from tests.support.stand_in import ROW_WORDS

MAKE = ("sanalouhos", "make", "--seed", 1, "--count", 3)
BOARD = "".join(ROW_WORDS[:6])

pytestmark = pytest.mark.usefixtures("frozen")


@pytest.mark.both_databases
def test_made_days_work_like_scraped_ones_and_never_mix_with_them(finnish, site, tmp_path):
    letters = [board["letters"] for board in finnish.json(*MAKE)]
    for _ in range(2):
        assert [board["letters"] for board in finnish.json(*MAKE, "--from", "2027-02-02")] == letters
    assert finnish.rows("SELECT source, solution_count FROM sanalouhos_boards") == [("made", 1)] * 3
    assert "already has a board" in finnish.error(*MAKE, "--from", "2027-02-03")
    assert finnish.json("sanalouhos", "hint")["day"] == "2027-02-03"
    for command in (["fetch"], ["add", "2024-05-11", BOARD]):
        assert "holds made boards" in finnish.error("sanalouhos", *command)
    finnish.run("schedule", "--once", "--jobs", "sanalouhos,export", "--answers", "out")
    assert sorted(path.name for path in tmp_path.glob("out/*.txt")) == ["2027-02-02.txt", "2027-02-03.txt"]
    assert (site.asked, finnish.json("status")["is_healthy"]) == ([], True)


@pytest.mark.both_databases
def test_move_remove_and_stats(finnish):
    finnish.run("sanalouhos", "add", "2024-05-11", BOARD)
    finnish.run("sanalouhos", "add", "2024-05-12", "x" * 30)
    assert "the real game's boards" in finnish.error(*MAKE, "--from", "2027-02-02")
    assert "--replace" in finnish.error("sanalouhos", "move", "2024-05-11", "2024-05-12")
    assert finnish.json("sanalouhos", "move", "2024-05-11", "2024-05-01", "--replace")["solution_count"] == 1
    stats = finnish.json("sanalouhos", "stats")
    assert (stats["board_count"], stats["unsolvable_count"], stats["hardest"][0]["day"]) == (
        2,
        1,
        "2024-05-01",
    )
    assert stats["commonest_words"][0] == {"word": "bongo", "day_count": 1}
    finnish.run("sanalouhos", "remove", "2024-05-12", "--replace")
    assert finnish.column("SELECT letters FROM sanalouhos_replaced_boards ORDER BY id") == [BOARD, "x" * 30]
    assert finnish.json("sanalouhos", "show")["solutions"][0][0]["word"] == "bongo"


def test_made_boards_that_cannot_be_solved_are_told(finnish, lone, write):
    finnish.run(*MAKE, "--from", "2027-02-01")
    finnish.run("sanalouhos", "dump", "made.csv")
    lone.run("words", "add", write("kotus.txt", "sana"))
    assert "the --words that made them" in lone.error("sanalouhos", "load", "made.csv")
    assert "3 made boards cannot be solved" in lone.run("status", status=1).stdout


def test_a_round_keeps_made_boards_coming_unasked(finnish, frozen, site):
    finnish.run(*MAKE, "--from", "2027-02-01")
    frozen.now += timedelta(1)
    finnish.run("schedule", "--once", "--jobs", "grids", "--grids-up-to", 3)
    assert "no board for today, 2027-02-04" in finnish.run("status", status=1).stdout
    finnish.run("schedule", "--once", "--jobs", "sanalouhos")
    assert finnish.json("sanalouhos", "daily")["day"] == "2027-02-04"
    finnish.run("status")
    finnish.run("words", "edit", "kotus", "--drop", "kissa,bongo")
    frozen.now += timedelta(1)
    assert "no board for today" in finnish.run("schedule", "--once", "--jobs", "sanalouhos", status=1).stderr
    assert site.asked == []


def test_boards_have_the_commands_of_any_game(finnish):
    planned = finnish.json("sanalouhos", "plan", "--days", 2, "--words", "kotus", "--dry-run")
    assert finnish.json("sanalouhos", "plan", "--days", 2, "--words", "kotus") == planned
    assert {"day", "weekday", "level", "flagged_words"} <= planned[0].keys()
    assert "no solution" in finnish.error("sanalouhos", "set", "2027-02-05", "x" * 30)
    assert finnish.json("sanalouhos", "set", "2027-02-05", BOARD)["solution_count"] == 1
    assert "kissa" in finnish.run("sanalouhos", "daily", "2027-02-05", "--answers").stdout
    assert "kissa" not in finnish.run("sanalouhos", "daily", "2027-02-05").stdout.partition("\n")[2]
    assert len(finnish.json("sanalouhos", "veto", "2027-02-04", "2027-02-05")) == 2
    finnish.run("sanalouhos", "remove", "2027-02-05")
    assert finnish.rows("SELECT game, word_list, count(*) FROM days GROUP BY 1, 2") == [
        ("sanalouhos", "kotus", 2)
    ]


def test_a_later_run_avoids_the_stored_days_words(finnish):
    for day in range(1, 5):
        finnish.run("sanalouhos", "make", "--seed", 1, "--from", f"2027-03-0{day}", "--level", "any")
    assert len(set(finnish.column("SELECT words FROM sanalouhos_solutions"))) == 4


def test_a_later_run_rests_the_words_of_the_nearest_days(finnish, monkeypatch):
    for day in ("2027-03-01", "2027-09-01", "2027-06-01"):
        finnish.run("sanalouhos", "make", "--from", day, "--level", "any")
    laid = finnish.column("SELECT words FROM sanalouhos_solutions ORDER BY day")
    monkeypatch.setattr(making, "Maker", maker := Mock(wraps=making.Maker))
    finnish.run("sanalouhos", "make", "--from", "2027-03-02", "--level", "any")
    assert maker.call_args.kwargs["earlier"] == [words.split() for words in reversed(laid)]
