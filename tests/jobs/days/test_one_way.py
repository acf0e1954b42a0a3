"""Each game has one calendar and one planner. The clock stands at Wednesday 2027-02-03, 10:00 UTC."""

import ast
import json
import re
from datetime import timedelta
from pathlib import Path

import pytest

from archive.db import open_archive
from archive.query import bee, today
from archive.words import scowl
from tests.support.advice import missing_flags
from tests.support.content import MINI
from tests.support.needs import ROOT, shared

pytestmark = pytest.mark.usefixtures("frozen")


@pytest.fixture
def english(write):
    return write("mine.txt", "\n".join(scowl().words[::20]))


@pytest.mark.parametrize(
    "command", ["sanalouhos plan", "sanalouhos make", "sanalouhos make --from 2027-03-01"]
)
def test_an_english_file_is_not_taken_for_finnish(lone, english, command):
    refusal = lone.error(*command.split(), "--words", english)
    assert "--alphabet en" in refusal
    lone.run(*refusal.partition("puzzle-archive ")[2].split())
    lone.run(*command.split(), "--words", "mine")


@pytest.mark.parametrize("command", ["bee plan", "boggle plan", "crossword plan", "bee build"])
def test_a_finnish_file_is_not_taken_for_english(lone, write, command):
    lines = shared("words/nykysuomensanalista2024.csv").read_text(encoding="utf-8").splitlines()
    finnish = write("sanat.txt", "\n".join(line.split("\t")[0] for line in lines[1::30]))
    assert "--alphabet fi" in lone.error(*command.split(), "--words", finnish)
    assert lone.json("words", "list") == []


def test_the_owner_may_insist_on_a_language(lone, english):
    lone.run("words", "add", english, "--alphabet", "fi")
    assert lone.json("words", "list")[0]["language"] == "fi"


@pytest.mark.usefixtures("_scowl_is_stored")
def test_make_follows_the_calendar(lone):
    lone.run("sanalouhos", "plan", "--days", 1, "--words", "scowl")
    [made] = lone.json("sanalouhos", "make", "--from", "2027-02-04", "--with", "puzzle")
    [planned] = lone.json("sanalouhos", "plan", "--from", "2027-02-05", "--days", 1, "--with", "puzzle")
    assert "puzzle" in set(made["words"]) & set(planned["words"])
    assert lone.column("SELECT DISTINCT word_list FROM sanalouhos_boards") == ["scowl"]


@pytest.mark.both_databases
def test_a_plan_chooses_the_list_and_the_rules_of_the_next_picks(program, few_list, small_list, frozen):
    program.run("bee", "plan", "--days", 1, "--words", few_list)
    first = program.json("bee", "daily")
    program.run("bee", "plan", "--days", 2, "--words", small_list, "--rules", "print")
    frozen.now += timedelta(1)
    program.run("schedule", "--once", "--jobs", "bee,export", "--site", "site", "--plan-days", 2)
    assert program.column("SELECT rules FROM days ORDER BY day") == ["online", "print", "print"]
    assert program.json("bee", "daily", "2027-02-03") == first
    assert (
        program.value("SELECT sum(points) FROM bee_day_answers WHERE day = '2027-02-03' AND NOT is_bonus")
        == first["points"]
    )
    assert len(list(Path("site/bee").glob("2027*.html"))) == 2


@pytest.mark.parametrize("choice", [("--words", "small"), ("--rules", "print")], ids=" ".join)
def test_the_options_of_a_site_choose_only_the_lookup(lone, few_list, small_list, choice):
    lone.run("bee", "plan", "--words", few_list)
    lone.run("bee", "build", "--words", small_list)
    lone.run("bee", "build", "--rules", "print")
    lone.run("export", "site", "site")
    records, answers = (Path("site/bee", name).read_text() for name in ("records.html", "2027-02-03.txt"))
    assert lone.json("export", "site", "site", *choice)["changed_days"] == []
    assert Path("site/bee/2027-02-03.txt").read_text() == answers
    assert Path("site/bee/records.html").read_text() != records


@pytest.mark.parametrize("day", ["2025-12-30", "2027-02-04"])
def test_showing_a_day_stores_none(lone, few_list, day):
    lone.run("bee", "daily", "--words", few_list)
    before = lone.rows("SELECT * FROM days"), lone.rows("SELECT * FROM job_runs")
    assert f"bee plan --from {day}" in lone.error("bee", "daily", day)
    lone.run("bee", "daily")
    assert (lone.rows("SELECT * FROM days"), lone.rows("SELECT * FROM job_runs")) == before


@pytest.mark.usefixtures("_scowl_is_stored")
def test_no_crossword_answer_shows_unasked(lone):
    round_ = ("schedule", "--once", "--jobs", "crossword,export", "--site", "site", "--plan-days", 1)
    shown = lone.run(*round_).output + lone.run("crossword", "daily").output
    answers = lone.column("SELECT answer FROM day_clues")
    lone.run("crossword", "veto", "2027-02-03", "--replace")
    shown += lone.run(*round_).output + lone.run("status").output
    answers += lone.column("SELECT answer FROM day_clues")
    assert len(answers) == 20
    assert [answer for answer in answers if answer in shown] == []


@pytest.mark.usefixtures("_scowl_is_built")
def test_python_picks_as_the_command_does(lone):
    with open_archive(lone.db).reading() as connection:
        build = bee.find_build(connection)
        names = [bee.pick(connection, build, seed=seed).name for seed in range(3)]
    assert names == [lone.json("bee", "pick", "--seed", seed)["name"] for seed in range(3)]


def test_a_calendars_list_is_not_removed(lone, few_list, small_list):
    for game in ("bee", "boggle"):
        lone.run(game, "plan", "--days", 1, "--words", few_list)
    refusal = lone.error("words", "remove", "few")
    assert "bee, boggle" in refusal
    for advice in re.findall("puzzle-archive (.*)", refusal):
        lone.run(*advice.replace("OTHER", str(small_list)).split())
    lone.run("words", "remove", "few")


def test_a_dry_run_on_a_new_archive_says_that_its_picks_will_differ(lone, few_list):
    plan = ("bee", "plan", "--words", few_list)
    assert "other puzzles" in lone.run(*plan, "--dry-run").stderr
    seeded = lone.run(*plan, "--dry-run", "--seed", 1)
    assert "other puzzles" not in seeded.stderr
    assert lone.run(*plan, "--seed", 1).stdout == seeded.stdout


def test_advice_can_be_followed(lone, few_list):
    lone.run("bee", "plan", "--from", "2027-03-01", "--words", few_list)
    assert "has 8" in lone.error("bee", "set", "2027-03-01", "equality")
    assert "3x4: before the letters" in lone.error("boggle", "set", "2027-03-01", "freedom")
    assert lone.json("boggle", "set", "2027-03-01", "3x4:ratelinedate")["shape"] == "3x4"
    assert "Its first day, 2027-03-01, has not come yet." in lone.run("export", "site", "site").stderr


def test_each_flag_that_the_source_names_with_a_command_exists_on_it():
    """`Program.run` checks the other flags, in every message that any test meets."""
    texts = [
        ast.unparse(node)
        for package in ("archive", "jobs")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.JoinedStr | ast.Constant)
    ]
    advice = [line for text in texts if "puzzle-archive " in text for line in text.split("\\n")]
    assert len(advice) > 30
    assert [line for line in advice if missing_flags(line)] == []
    assert (
        missing_flags("puzzle-archive bee set --size 8") == missing_flags("add --size", ["bee", "set"]) != []
    )


@pytest.mark.both_databases
def test_sql_and_status_know_every_game(program, write, frozen):
    program.run("sanalouhos", "plan", "--days", 2, "--words", "scowl", "--most-solutions", 1)
    program.run("crossword", "set", "2027-02-03", write("mini.xd", MINI))
    laid = program.value("SELECT words FROM sanalouhos_solutions WHERE day = '2027-02-03'").split()
    needed = "SELECT word FROM day_words WHERE game = 'sanalouhos' AND day = '2027-02-03' AND NOT is_bonus"
    assert sorted(program.column(needed)) == sorted(laid)
    clues = program.rows("SELECT number, direction, answer, clue FROM day_clues ORDER BY 2, 1")
    assert (len(clues), clues[0]) == (6, (1, "across", "BAT", "Cave flier"))
    games = {one["game"]: one for one in program.json("status")["games"]}
    assert [one["day_count"] for one in games.values()] == [0, 2, 0, 1]
    assert (games["sanalouhos"]["last_day"], games["sanalouhos"]["word_list"]) == ("2027-02-04", "scowl")
    assert re.search(r"crossword +1 +2027-02-03 +2027-02-03 +1 +english", program.run("status").stdout)


@pytest.mark.usefixtures("_scowl_is_built")
def test_a_bot_gets_text_to_post(lone, write, frozen):
    for game in ("bee", "sanalouhos", "boggle"):
        lone.run(game, "plan", "--days", 1)
    lone.run("crossword", "set", "2027-02-03", write("mini.xd", MINI))
    with open_archive(lone.db).reading() as connection:
        days = {
            game: getattr(today, game)(connection, now=frozen.now)
            for game in lone.column("SELECT game FROM days")
        }
    for game, day in days.items():
        lone.run("export", "days", game, "--puzzle", game, "--format", "text")
        assert Path(game, "2027-02-03.txt").read_text().startswith(f"{day.text}\n\n-----")
    crossword = days["crossword"]
    assert "Cave flier" in crossword.text
    assert "BAT" not in crossword.text.replace(" ", "")
    assert crossword.judge("bat", number=1, direction="across")
    assert crossword.judge("bat", number=1, direction="down").reason == "wrong_answer"
    assert json.dumps(crossword.rows) == '["BAT", "ORE", "WED"]'
