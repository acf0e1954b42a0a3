"""The crossword's days, checked from outside: by the listing, the bank's file and wordfreq itself."""

import json
import re
from dataclasses import replace
from datetime import date
from itertools import combinations, permutations
from pathlib import Path

import ipuz
import puz
import pytest
from pypdf import PdfReader
from wordfreq import zipf_frequency

from archive.db import open_archive
from archive.grids import Crossword, clues, read_crossword
from archive.grids.writer import written
from archive.query import today
from archive.words import scowl
from archive.words.blocklist import blocked_words
from archive.words.forms import bases_of
from tests.support.banks import bank
from tests.support.needs import KOTUS, shared
from tests.support.site import contents

pytestmark = pytest.mark.usefixtures("_scowl_is_stored")

LEAST = {"easy": 3.5, "medium": 3.3, "hard": 3}
WEEK = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]
PHRASES = bank("phrases-en")
BANK = bank("clues-en") | PHRASES
OWN = """Title: Small <b> & "tidy"
Rebus: 1=ONE
Special: circle


CAb
1RE
WET


A1. Taxi <script>alert(1)</script> ~ CAB
A4. =1+1 ~ ONERE
A5. It's not dry ~ WET

D1. Moo ~ CONEW
D2. Exist ~ ARE
D3. Wager ~ BET
"""


def runs(rows):
    return [run for line in (*rows, *map("".join, zip(*rows, strict=True))) for run in line.split("#") if run]


def check(days):
    word_list, last = scowl(), {}
    listed = set(word_list.words) - word_list.never_laid
    for day in days:
        when, answers = date.fromisoformat(day["day"]), [entry["answer"].lower() for entry in day["entries"]]
        assert (list(map(len, day["rows"])), day["level"]) == ([5] * 5, WEEK[day["weekday"] - 1])
        assert sorted(runs(day["rows"])) == sorted(map(str.upper, answers))
        assert min(map(len, answers)) >= 3
        assert set(answers) <= listed | PHRASES.keys()
        assert (
            min(zipf_frequency(word, "en") for word in answers if word not in PHRASES) >= LEAST[day["level"]]
        )
        assert not [
            pair for pair in combinations(answers, 2) if bases_of(pair[0], listed) & bases_of(pair[1], listed)
        ]
        for word, entry in zip(answers, day["entries"], strict=True):
            plain, lively, weekend = BANK[word]
            assert entry["clue"] not in {"easy": weekend, "medium": [], "hard": plain}[day["level"]]
            assert entry["clue"] in plain + lively + weekend
            assert not set(re.findall("[a-z]+", entry["clue"].lower())) & set(answers)
            if word in last:
                assert (when - last[word][0]).days > 60
                assert entry["clue"] != last[word][1]
            last[word] = when, entry["clue"]
    blocks = {is_hard: [] for is_hard in (False, True)}
    for day in days:
        blocks[day["level"] == "hard"].append("".join(day["rows"]).count("#"))
    assert sum(blocks[True]) / len(blocks[True]) < 4 <= min(blocks[False])
    assert (
        sum(not PHRASES.keys().isdisjoint(map(str.lower, runs(day["rows"]))) for day in days) > len(days) / 2
    )
    check_that_it_lasts(days, BANK, 730)
    return {re.sub(r"\w", ".", "".join(day["rows"])) for day in days}


def check_that_it_lasts(days, answers, days_of_rest):
    last = {}
    for day in days:
        when = date.fromisoformat(day["day"])
        clued = {entry["answer"].lower(): entry["clue"] for entry in day["entries"]}
        assert sum(clue not in answers[word][0] for word, clue in clued.items()) >= 3
        assert [(one, other) for one, other in permutations(clued, 2) if one in other and len(one) > 3] == []
        assert [
            clue for clue in clued.values() if (when - last.get(clue, date.min)).days <= days_of_rest
        ] == []
        last |= dict.fromkeys(clued.values(), when)


@pytest.mark.slow
def test_no_english_clue_comes_again_within_two_years(lone):
    check_that_it_lasts(lone.json("crossword", "plan", "--days", 900, "--words", "english"), BANK, 730)


@pytest.mark.slow
def test_three_finnish_years_have_open_grids(lone):
    lone.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    days = lone.json("crossword", "plan", "--days", 1096, "--words", "kotus")
    assert {tuple(map(len, day["rows"])) for day in days} == {(7,) * 7}
    check_that_it_lasts(days, bank("clues-fi"), 183)


@pytest.mark.slow
def test_three_weeks_that_are_planned_in_any_order(lone, frozen):
    for first in ("2027-03-15", "2027-03-01", "2027-03-08"):
        lone.run("crossword", "plan", "--from", first, "--days", 7)
    days = lone.json("crossword", "days", "--days", 99)
    assert len(days) == 21
    assert len(check(days)) >= 10


@pytest.mark.slow
def test_a_year(lone):
    result = lone.run("crossword", "plan", "--days", 365, "--json")
    assert "too few" not in result.stderr
    assert len(days := json.loads(result.stdout)) == 365
    assert len(check(days)) >= 30


@pytest.mark.both_databases
@pytest.mark.parametrize("ending", ["xd", "ipuz", "puz"])
def test_an_editor_changes_a_clue_and_sets_the_day_again(program, frozen, write, ending):
    [before] = program.json("crossword", "plan", "--days", 1)
    program.run("crossword", "daily", "--out", path := Path(f"day.{ending}"))
    assert "--replace" in program.error("crossword", "daily", "--out", path)
    crossword = read_crossword(path)
    edited = replace(crossword, clues={**crossword.clues, crossword.entries[0]: "Café owner"})
    write(path, written(edited, ending)[0])
    assert "--replace" in program.error("crossword", "set", before["day"], path)
    assert "Not kept" not in program.run("crossword", "set", before["day"], path, "--replace").stderr
    [after] = program.json("crossword", "days")
    assert after["entries"] == [before["entries"][0] | {"clue": "Café owner"}, *before["entries"][1:]]


def test_an_owners_crossword_is_whole_in_every_export(lone, write):
    lone.run("crossword", "set", "2024-05-11", path := write("own.xd", OWN))
    lone.run("config", "set", "site.url", "https://example.org/")
    lone.run("export", "site", "site")
    own, folder = read_crossword(path), Path("site/crossword")
    for ending in ("puz", "ipuz"):
        found = read_crossword(folder / f"2024-05-11.{ending}")
        assert (found.cells, found.circles, found.clues, found.texts) == (
            own.cells,
            own.circles,
            own.clues,
            own.texts,
        )
    assert puz.read(str(folder / "2024-05-11.puz")).title == 'Small <b> & "tidy"'
    assert ipuz.read((folder / "2024-05-11.ipuz").read_text("utf-8"))["dimensions"] == {
        "width": 3,
        "height": 3,
    }
    assert "4 across ONERE" in (folder / "2024-05-11.txt").read_text().splitlines()
    assert "<script>alert" not in (folder / "2024-05-11.html").read_text("utf-8")
    assert "crossword/2024-05-11.html" in Path("site/feed.xml").read_text("utf-8")
    lone.run("export", "days", "print", "--puzzle", "crossword", "--from", "2024-05-11", "--days", 1)
    answers, sheet = (PdfReader(path).pages[0].extract_text() for path in sorted(Path("print").glob("*.pdf")))
    assert "Taxi <script>" in sheet
    assert ("ONE" in sheet, "ONE" in answers) == (False, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("WET\n\n\n", "W.T\n\n\n", "empty cell at row 3, column 2"),
        ("D1. Moo ~ CONEW\n", "", "no clue for 1 Down"),
        ("WET\n\n\n", "WET\n" * 20 + "\n\n", "limit for a day is 21"),
    ],
)
def test_an_unfinished_crossword_is_refused(lone, write, old, new, cause):
    assert cause in lone.error("crossword", "set", "2024-05-11", write("own.xd", OWN.replace(old, new)))


def test_a_grid_with_a_blocked_word_is_refused_until_the_owner_adds_it(lone, write):
    word = min(word for word in blocked_words("en") if len(word) == 5)
    path = write("own.ipuz", written(Crossword.of([word]).with_clues([(1, "across", "Rude")]), "ipuz")[0])
    assert f"--add {word}" in lone.error("crossword", "set", "2024-05-11", path)
    lone.run("words", "edit", "scowl", "--add", word)
    lone.run("crossword", "set", "2024-05-11", path)


def test_a_clue_with_a_blocked_word_is_refused_or_passed_over(lone, write):
    word = min(word for word in blocked_words("en") if len(word) == 5)
    own = write("own.xd", OWN.replace("Moo", f"{word.title()}, you"))
    assert f"--add {word}" in lone.error("crossword", "set", "2024-05-11", own)
    table = "Answer;Clue\n" + "".join(f"{answer};You {word}\n" for answer in BANK)
    lone.run("config", "set", "crossword.clues", write("clues.csv", table))
    [day] = lone.json("crossword", "plan", "--days", 1)
    assert all(not entry["clue"].startswith(f"You {word}") for entry in day["entries"])


def test_an_edited_clue_reaches_the_sheets_of_every_format(lone, write):
    export = ("export", "days", "print", "--puzzle", "crossword", "--format")
    lone.run("crossword", "set", "2031-03-02", write("own.xd", OWN))
    lone.run(*export, "text")
    lone.run("crossword", "set", "2031-03-02", write("own.xd", OWN.replace("Wager", "Stake")))
    lone.run(*export, "json")
    assert "Stake" in Path("print/2031-03-02.txt").read_text(encoding="utf-8")


def test_a_struck_word_stays_in_a_published_grid_and_leaves_a_coming_one(lone, frozen):
    published, coming = lone.json("crossword", "plan", "--days", 2)
    words = [min({*map(str.lower, runs(day["rows"]))} - PHRASES.keys()) for day in (published, coming)]
    told = lone.run("words", "edit", "scowl", "--drop", ",".join(words)).stderr
    assert f"keeps {words[0]}" in told
    assert f"crossword veto {published['day']} --replace" in told
    after = lone.json("crossword", "days")
    assert after[0]["entries"] == published["entries"]
    assert words[1].upper() not in runs(after[1]["rows"])


def test_a_published_day_keeps_its_clues_when_the_bank_changes(lone, frozen, monkeypatch):
    lone.run("crossword", "plan", "--days", 1)
    lone.run("export", "site", "site")
    before = contents(Path("site/crossword"))
    monkeypatch.setattr(
        clues, "shipped_bank", lambda _: dict.fromkeys(BANK, clues.Clues(("New",), ("Newer",)))
    )
    lone.run("words", "edit", "scowl", "--drop", "zymurgy,zygote")
    lone.run("schedule", "--once", "--jobs", "crossword,export", "--site", "site")
    assert contents(Path("site/crossword")) == before


def test_the_owners_clues_come_first_and_are_in_no_public_copy(lone, write):
    table = "Answer;Clue\n" + "".join(
        f"{word.upper()};Mine, no. {place}\n" for place, word in enumerate(BANK)
    )
    lone.run("config", "set", "crossword.clues", write("clues.csv", table))
    days = lone.json("crossword", "plan", "--days", 7)
    assert {entry["clue"][:5] for day in days for entry in day["entries"]} == {"Mine,"}
    lone.run("backup", "public.db", "--public")
    assert Path("public.db").read_bytes().count(b"Mine, no.") <= 2 * len(
        days[0]["entries"]
    )  # in the day and its rows


def test_another_language_needs_the_owners_clues(lone, write):
    words = [word.replace("e", "ä") for word in BANK]
    lone.run("words", "add", write("sv.txt", "\n".join(words)), "--name", "oma", "--alphabet", "sv")
    assert "config set crossword.clues" in lone.error("crossword", "plan", "--words", "oma")
    table = "".join(f"{word}\tVihje numero {place}\n" for place, word in enumerate(words))
    lone.run("config", "set", "crossword.clues", write("vihjeet.tsv", table))
    [day] = lone.json("crossword", "plan", "--days", 1, "--words", "oma")
    assert {answer.lower() for answer in runs(day["rows"])} <= set(words)


def test_a_bot_can_play_it(lone, write):
    lone.run("crossword", "set", "2024-05-11", write("own.xd", OWN))
    with open_archive(lone.db).reading() as connection:
        day = today.crossword(connection, "2024-05-11")
    reasons = [day.judge(guess, found=["wet"]).reason for guess in ("Cab", "wet", "dry")]
    assert reasons == ["right", "already_found", "not_in_grid"]
    assert [hint.pattern for hint in day.hints(found=["cab", "wet"])] == ["...", "C.W", "A.E", "B.T"]
