"""Boggle's days, checked by the plain twin and by wordfreq itself."""

from itertools import permutations, product

import numpy as np
import pytest

from archive.boggle.daily import Board
from archive.db import open_archive
from archive.query import today
from archive.words import scowl
from archive.words.blocklist import blocked_words, quiet_words
from tests.support.frequencies import frequency
from tests.support.needs import KOTUS, shared, shared_words
from tests.support.plain_boards import prefixes_of, word_paths

pytestmark = pytest.mark.usefixtures("_scowl_is_stored")

BOUNDS = {"easy": (20, 35), "medium": (30, 50), "hard": (45, 80)}
WEEK = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


def turns_of(letters, sides):
    board = np.array([*letters]).reshape(sides)
    for order, flips in product(permutations(range(len(sides))), product((1, -1), repeat=len(sides))):
        yield board.transpose(order)[tuple(slice(None, None, flip) for flip in flips)]


def plurals_of(word):
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        yield f"{word}es"
    if word.endswith("y"):
        yield f"{word[:-1]}ies"
    if not word.endswith("s"):
        yield f"{word}s"


def check(days, word_list):
    words, seen = set(word_list.words), set()
    prefixes, blocked = prefixes_of(words), blocked_words(word_list.language)
    for day in days:
        sides, shortest = ((3, 3, 3), 6) if day["weekday"] == 7 else ((4, 4), 4)
        paths = [
            found for found in word_paths(day["letters"], sides, words, prefixes) if len(found[0]) >= shortest
        ]
        traced = {word for word, _ in paths} - blocked - quiet_words(word_list.language)
        language = word_list.language
        least = 3.2 if language == "en" else 3.5
        needed = {word for word in traced - word_list.never_laid if frequency(word, language) >= least}
        if language == "en":
            needed -= {form for word in needed for form in plurals_of(word)}
        assert (day["words"], day["bonus_words"]) == (sorted(needed), sorted(traced - needed))
        assert (day["shape"], day["level"]) == ("x".join(map(str, sides)), WEEK[day["weekday"] - 1])
        assert BOUNDS[day["level"]][0] <= len(needed) <= BOUNDS[day["level"]][1]
        assert {cell for word, path in paths if word in needed for cell in path} == set(
            range(len(day["letters"]))
        )
        assert max(map(len, needed)) >= 7
        turns = list(turns_of(day["letters"], sides))
        spelled = {"".join(turn.flat) for turn in turns}
        assert not seen & spelled
        seen |= spelled
        lines = {
            "".join(row) for turn in turns for row in (*turn.reshape(-1, sides[-1]), turn.diagonal().T.flat)
        }
        assert not [line for line in lines if len(line) <= 4 and {line, line[:3], line[1:]} & blocked]


def test_two_weeks(lone):
    check(lone.json("boggle", "plan", "--days", 14), scowl())


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fi"])
def test_a_year(lone, language):
    source, word_list = (
        ("scowl", scowl()) if language == "en" else (shared(f"words/{KOTUS}"), shared_words(KOTUS))
    )
    lone.run("words", "add", source, "--name", name := "scowl" if language == "en" else "kotus")
    check(lone.json("boggle", "plan", "--days", 365, "--words", name), word_list)


def test_one_shape_for_all_days(lone):
    assert {day["shape"] for day in lone.json("boggle", "plan", "--shape", "4x5")} == {"4x5"}
    assert "would not fit a phone" in lone.error("boggle", "plan", "--from", "2090-01-01", "--shape", "9x9")


def test_a_poor_list_gets_the_nearest_with_a_notice(lone, small_words, write):
    result = lone.run(
        "boggle", "plan", "--level", "hard", "--words", write("a.txt", "\n".join(small_words[::12]))
    )
    assert "has too few or too many words to be hard" in result.stderr
    assert lone.value("SELECT count(*) FROM days") == 7


@pytest.mark.parametrize(
    ("puzzle", "turned"), [("abc/def/ghi", "gda/heb/ifc"), ("abcd/efgh/ijkl", "aei/bfj/cgk/dhl")]
)
def test_a_turned_board_is_the_same_board(puzzle, turned):
    assert (
        Board.of(puzzle).likeness
        == Board.of(turned).likeness
        != Board.of(puzzle.replace("ab", "ba")).likeness
    )


def test_a_board_is_set_by_hand_and_a_bot_can_play_it(lone):
    lone.run("boggle", "set", "2024-05-11", "PERS/LATG/SINE/TERS")
    lone.run("words", "edit", "scowl", "--drop", "plane", "--add", "persg,zzzz", "--since", "2024-05-01")
    with open_archive(lone.db).reading() as connection:
        day = today.boggle(connection, "2024-05-11")
    guesses = ["Plant", "persg", "plane", "zzzz", "pal"]
    reasons = ["right", "right", "not_in_list", "not_on_board", "too_short"]
    assert [day.judge(guess).reason for guess in guesses] == reasons
    assert (day.judge("plant").points, day.judge("persg").points) == (1, 0)
    assert day.judge("plant", found=["plant"]).reason == "already_found"
    assert day.hints(found=["plant"]).by_length[5] == day.hints().by_length[5] - 1
    assert "one board with no blank" in lone.error("boggle", "set", "2024-05-12", "pers/la#g/sine/ters")


def test_a_coming_board_that_a_dropped_word_spoils_is_picked_again(lone):
    [before] = lone.json("boggle", "plan", "--from", "2090-01-02", "--days", 1)
    lone.run("words", "edit", "scowl", "--drop", ",".join(word for word in before["words"] if len(word) >= 7))
    [after] = lone.json("boggle", "days")
    assert after["letters"] != before["letters"]
    assert after["level"] == before["level"]
