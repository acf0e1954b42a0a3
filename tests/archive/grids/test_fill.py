import csv
import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from statistics import mean
from threading import Event

import pytest

from archive.errors import InputError, LimitError
from archive.grids import Crossword
from archive.grids.fill import filler, lexicon
from archive.grids.fill.filler import Filler, NoFillError, OutOfTimeError
from archive.grids.fill.lexicon import Lexicon
from archive.words import FINNISH, Recipe, WordList
from archive.words.blocklist import blocked_words, quiet_words
from archive.words.frequencies import frequencies_of
from jobs.grids.fill import fills
from jobs.words.resolve import Source
from tests.support import plain_fill
from tests.support.needs import shared, shared_words
from tests.support.unwanted import unlaid_words

OPEN = ["....."] * 5
STAIRS = ["##.....", "#......", ".......", "...#...", ".......", "......#", ".....##"]


def of_words(words, **more):
    return Lexicon(WordList("mine", tuple(sorted(words)), **more))


@cache
def scowl():
    words = Source.named("scowl").read()
    return Lexicon(words, frequencies_of(words))


def first_fill(rows, words, seed=1, map_=map):
    return next(Filler(Crossword.of(rows), words, seed, Event()).different_fills(map_))


@pytest.mark.parametrize("seed", range(40))
def test_every_fill_agrees_with_the_plain_twin(seed, monkeypatch):
    rng = random.Random(seed)
    rows = list(
        rng.choice([["..."] * 3, ["#...", "....", "....", "...#"], ["....", ".#..", "...."], ["...."] * 3])
    )
    if seed % 3 == 0:
        rows[2] = "".join(rng.choices("ABC", k=2)) + rng.choice([rows[2][2:], "AB"[: len(rows[2]) - 2]])
    everything = ["".join(word) for size in (2, 3, 4) for word in itertools.product("abcd", repeat=size)]
    words = rng.sample(everything, rng.choice([50, 80, 110]))
    expected = plain_fill.fills(rows, sorted(set(words) - blocked_words("en") - quiet_words("en")))
    monkeypatch.setattr(filler, "_FIRST_FAILURES", 1)  # so that even these grids see restarts
    if expected:
        assert sorted(fill.rows for fill in fills(Crossword.of(rows), of_words(words), None)) == sorted(
            expected
        )
        assert first_fill(rows, of_words(words), seed).rows in expected
    for count in () if expected else (None, 1):
        with pytest.raises(NoFillError):
            list(fills(Crossword.of(rows), of_words(words), count))


def test_long_lists_of_candidates_agree_with_the_plain_twin():
    words = sorted({word for word in scowl().word_list.words if len(word) == 3} - unlaid_words("en"))
    rows = ["ZAP", "...", "..."]
    found = [fill.rows for fill in fills(Crossword.of(rows), scowl(), None)]
    assert len(found) > 10
    assert sorted(found) == sorted(plain_fill.fills(rows, words))


def test_a_seed_repeats_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(filler, "_FIRST_FAILURES", 1)
    alone = [first_fill(STAIRS, scowl(), seed).rows for seed in range(4)]
    with ThreadPoolExecutor(5) as pool:
        assert [first_fill(STAIRS, scowl(), seed, pool.map).rows for seed in range(4)] == alone
    assert len(set(alone)) > 1
    assert all(plain_fill.is_a_fill(rows, STAIRS, scowl().word_list.words) for rows in alone)


def test_several_fills_really_differ():
    found = [set(plain_fill.answers(fill.rows)) for fill in fills(Crossword.of(OPEN), scowl(), 6, seed=1)]
    assert len(found) == 6
    assert all(len(one & other) <= 5 for one, other in itertools.combinations(found, 2))
    square = of_words(["cab", "ore", "wet", "cow", "are", "bet"])
    assert len(list(fills(Crossword.of(["..."] * 3), square, 2))) == 1  # the other is its transpose


def test_a_fill_lays_no_never_laid_word_unless_it_is_given():
    for seed in range(30):
        laid = plain_fill.answers(first_fill(["...."] * 4, scowl(), seed).rows)
        assert unlaid_words("en").isdisjoint(word.lower() for word in laid)
    with pytest.raises(NoFillError):
        first_fill(["PENI."], of_words(["penis", "no"]), 0)
    assert first_fill(["PENIS", "##.##"], of_words(["penis", "no"]), 0).rows == ("PENIS", "##O##")


def test_better_words_are_preferred():
    words, rng = scowl().word_list.words, random.Random(1)
    scores = {word: rng.choice([10, 30, 50]) for word in words}
    scored = WordList("scored", words, scores=scores)

    def average(values, words):
        rows = ["...."] * 4  # the open 5x5 has too few fills to choose from
        laid = [word for seed in range(40) for word in plain_fill.answers(first_fill(rows, words, seed).rows)]
        return mean(values[word.lower()] for word in laid)

    assert average(scores, Lexicon(scored)) > 37
    assert average(scores, Lexicon(scored, min_score=30)) > 40
    frequencies = frequencies_of(scored)
    assert average(frequencies, scowl()) > average(frequencies, of_words(words)) + 0.3


def test_a_blocked_word_is_kept_but_never_laid():
    word = min(word for word in blocked_words() if len(word) == 5)
    words = of_words([word, "zzz"])
    assert first_fill([word], words).rows == (word.upper(),)
    with pytest.raises(NoFillError, match="no unused word fits 1 Across"):
        first_fill([word[:-1] + "."], words)


@pytest.mark.parametrize(
    "kin", [("isle", "isles"), ("senses", "sensing"), ("ran", "runs"), ("mice", "mouse")]
)
def test_no_fill_has_two_forms_of_one_word(kin):
    width = max(map(len, kin))
    rows = [("." * len(kin[0])).ljust(width, "#"), "#" * width, ("." * len(kin[1])).ljust(width, "#")]
    other = "z" * len(kin[1])
    for given in (rows, [kin[0].ljust(width, "#"), *rows[1:]]):
        with pytest.raises(NoFillError):
            first_fill(given, of_words(kin))
        filled = first_fill(given, of_words([*kin, other]))
        assert filled.rows[2].strip("#") == other.upper()


def test_a_rebus_and_other_alphabets():
    filled = first_fill([["HEART", ".", "."], [".", "#", "#"]], of_words(["hearted", "hearth"]))
    assert filled.cells == (("HEART", "E", "D"), ("H", "#", "#"))
    assert first_fill(["ä.."], of_words(["äly", "aly"], recipe=Recipe(FINNISH))).rows == ("ÄLY",)


@pytest.mark.parametrize(
    ("rows", "error", "cause"),
    [
        (["QQ...", *OPEN[1:]], NoFillError, r"no unused word fits 1 Across, QQ\.\.\."),
        (["QZXJQ", ".....", "XQJZX", *OPEN[3:]], NoFillError, r"fits \d Down"),
        (["CAT", "###", "CAT"], NoFillError, "1 Across and 2 Across are both CAT"),
        (["ZEBRA", "#####", "ZEBR."], NoFillError, "no unused word fits 2 Across"),
        (["ZEBR.", "####Y", "####."], NoFillError, "no unused word fits both"),
        ([".#.", "###", "..."], InputError, "row 1, column 1 is part of no entry"),
        (["." * 26] * 3, LimitError, "25 cells a side"),
    ],
)
def test_the_cause_is_named(rows, error, cause):
    with pytest.raises(error, match=cause):
        first_fill(rows, scowl())


def test_wrong_arguments_are_refused(monkeypatch):
    for wrong in ({"count": 0}, {"seconds": 0}, {"seconds": float("nan")}):
        with pytest.raises(InputError):
            list(fills(Crossword.of(OPEN), scowl(), **wrong))
    with pytest.raises(InputError, match="has none"):
        Lexicon(scowl().word_list, min_score=50)
    monkeypatch.setattr(filler, "MOST_FILLS", 10)
    with pytest.raises(LimitError, match="more than 10 fills"):
        list(fills(Crossword.of(OPEN), scowl(), None))
    monkeypatch.setattr(lexicon, "MOST_WORDS", 10)
    with pytest.raises(LimitError, match="10 words"):
        Lexicon(scowl().word_list)


def test_running_out_of_time_is_no_proof():
    with pytest.raises(OutOfTimeError):
        list(fills(Crossword.of(["." * 9] * 9), scowl(), seconds=0.05))


def test_no_grid_is_set_up_once_time_has_run_out():
    stop = Event()
    stop.set()
    with pytest.raises(OutOfTimeError):
        Filler(Crossword.of(["QQ.", "...", "..."]), scowl(), 0, stop)


@pytest.mark.slow
def test_the_newspaper_patterns():
    enable = shared_words("enable1.txt")
    words, known = Lexicon(enable, frequencies_of(enable)), set(enable.words)
    with shared("reference/fill-patterns.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            rows = row["rows"].split("/")
            if row["has_fill"] == "yes":
                assert plain_fill.is_a_fill(first_fill(rows, words).rows, rows, known)
            else:
                with pytest.raises(NoFillError, match="dead end"):
                    first_fill(rows, words)
