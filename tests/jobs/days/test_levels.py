"""Picks and made boards meet their levels, going by wordfreq itself."""

import re
from datetime import date, timedelta

import pytest
from wordfreq import zipf_frequency

from archive.words.blocklist import blocked_words, quiet_words
from tests.support.frequencies import frequency
from tests.support.needs import KOTUS, shared
from tests.support.unwanted import unlaid_words

pytestmark = pytest.mark.usefixtures("frozen")

WEEK = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]
SHARES = {"easy": (0.78, 1.01), "medium": (0.68, 0.78), "hard": (0.5, 0.68)}
LEAST = {"easy": 4, "medium": 3.5, "hard": 3}


def level_of(answers):
    familiar = [
        (points, is_pangram) for word, points, is_pangram in answers if zipf_frequency(word, "en") >= 2.5
    ]
    share = sum(points for points, _ in familiar) / sum(points for _, points, _ in answers)
    has_pangram = any(is_pangram for _, is_pangram in familiar)
    return next(
        (level for level, (low, high) in SHARES.items() if has_pangram and low <= share < high), "any"
    )


def level_of_puzzle(puzzle):
    return level_of(
        [
            (answer["word"], answer["points"], answer["is_pangram"])
            for answer in puzzle["answers"]
            if zipf_frequency(answer["word"], "en") >= 1.5 and answer["word"] not in quiet_words("en")
        ]
    )


@pytest.mark.usefixtures("_scowl_is_built")
def test_a_planned_year_meets_its_levels(lone):
    mostly_endings = 0
    for day in lone.json("bee", "plan", "--days", 365):
        stored = lone.rows(
            "SELECT word, points, is_pangram FROM bee_day_answers "
            f"WHERE day = '{day['day']}' AND NOT is_bonus"
        )
        answers = [answer for answer in stored if answer[0] not in quiet_words("en")]
        assert 20 <= len(answers) == day["answer_count"] <= 70
        assert all(zipf_frequency(word, "en") >= 1.5 for word, _, _ in answers)
        mostly_endings += sum(word.endswith(("ing", "ed")) for word, _, _ in answers) > 0.4 * len(answers)
        assert level_of(answers) == day["level"] == WEEK[date.fromisoformat(day["day"]).weekday()]
        assert day["weekday"] == date.fromisoformat(day["day"]).isoweekday()
        assert not unlaid_words("en") & set(day["pangrams"])
        assert all(zipf_frequency(word, "en") < 2.5 for word in day["rare_words"])
    assert mostly_endings < 0.17 * 365


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fi"])
def test_a_made_year_meets_its_levels(lone, language):
    lone.run(
        "words",
        "add",
        *(["scowl"] if language == "en" else [shared(f"words/{KOTUS}")]),
        "--name",
        "kotus",
        "--alphabet",
        language,
    )
    boards = lone.json(
        "sanalouhos", "make", "--from", "2027-01-01", "--count", 365, "--seed", 1, "--level", "weekly"
    )
    for board in boards:
        [solution] = board["solutions"]
        least = LEAST[WEEK[date.fromisoformat(board["day"]).weekday()]]
        for word in (placement["word"] for placement in solution):
            assert (len(word) >= 4, frequency(word, language) >= least) == (True, True), word
            assert word not in unlaid_words(language)


def test_the_level_comes_from_the_option_or_else_the_setting(lone, small_list):
    lone.run("config", "set", "level", "hard")
    lone.run("bee", "plan", "--days", 1, "--from", "2027-02-07", "--level", "easy", "--words", small_list)
    assert level_of_puzzle(lone.json("bee", "daily", "--words", small_list)) == "hard"
    assert level_of_puzzle(lone.json("bee", "pick", "--seed", 1)) == "hard"
    assert level_of_puzzle(lone.json("bee", "daily", "2027-02-07")) == "easy"
    assert level_of_puzzle(lone.json("bee", "veto", "2027-02-07")) == "easy"
    assert level_of_puzzle(lone.json("bee", "veto", "2027-02-07", "--level", "medium")) == "medium"


@pytest.mark.usefixtures("_scowl_is_built")
def test_a_seed_keeps_the_level(lone):
    week = lone.json("bee", "plan", "--seed", 1, "--from", "2027-02-08")
    assert [day["level"] for day in week] == WEEK


@pytest.mark.usefixtures("_scowl_is_built")
@pytest.mark.slow
def test_a_seeded_pick_is_fair_and_has_no_blocked_word(lone):
    for seed in range(12):
        puzzle = lone.json("bee", "pick", "--seed", seed)
        assert level_of_puzzle(puzzle) != "any"
        assert blocked_words().isdisjoint(answer["word"] for answer in puzzle["answers"])


def test_an_unknown_language_means_any_level(lone, write):
    lone.run("words", "add", write("own.txt", "abcdefg\n"), "--alphabet", "abcdefg")
    assert "level is any" in lone.run("bee", "plan", "--words", "own").stderr


def test_the_nearest_level_is_taken_before_an_unknown_pangram(lone, write):
    planned = lone.run("bee", "plan", "--level", "hard", "--words", write("two.txt", "chapter\nzincked\n"))
    assert "is easy instead of hard" in planned.stderr
    assert [day["pangrams"] for day in lone.json("bee", "days")] == [["chapter"]] * 7


def test_a_pick_with_a_level_avoids_the_letters_of_real_days(lone, write):
    real = '{"20240511": {"center": "c", "others": "hapter", "solutions": ["chapter"]}}'
    lone.run("bee", "import", write("real.json", real))
    plan = ("bee", "plan", "--days", 1, "--words", write("two.txt", "chapter\nkitchen\n"), "--dry-run")
    for seed in range(4):
        assert lone.json(*plan, "--level", "easy", "--seed", seed)[0]["pangrams"] == ["kitchen"]


@pytest.mark.both_databases
def test_the_scheduler_keeps_made_boards_ready_and_a_veto_obeys_their_wishes(finnish, site, frozen, write):
    finnish.run("words", "edit", "kotus", "--add", "ahven,karhu")
    pool = write("pool.txt", "kissa\nbongo\npöllö\nhirvi\nkettu\nmäyrä\n")
    [made] = finnish.json("sanalouhos", "make", "--from", "2027-02-04", "--using", pool, "--with", "ilves")
    pool.unlink()
    other = finnish.json("sanalouhos", "veto", "2027-02-04")
    words = {placement["word"] for placement in other["solutions"][0]}
    assert (other["letters"] != made["letters"], "ilves" in words, words & {"ahven", "karhu"}) == (
        True,
        True,
        set(),
    )
    for _ in range(2):
        finnish.run("schedule", "--once", "--jobs", "sanalouhos", "--make-boards", "--plan-days", 3)
        frozen.now += timedelta(1)
    assert [day["day"][-1] for day in finnish.json("sanalouhos", "days")] == list("3456")
    assert re.search("2027-02-04 Thu .* ilves", finnish.run("sanalouhos", "days").stdout)
    assert "--replace" in finnish.error("sanalouhos", "veto", "2027-02-04")
    assert site.asked == []


@pytest.mark.slow
def test_fifteen_years_of_bees_meet_their_bounds_and_levels(lone):
    lone.run("bee", "plan", "--from", "2030-01-01", "--days", 3660)
    lone.run("bee", "plan", "--from", "2040-01-09", "--days", 1819)
    last_seen = {}
    days = lone.json("bee", "days")
    for day in days:
        when = date.fromisoformat(day["day"])
        assert (20 <= day["answer_count"] <= 70, 50 <= day["points"] <= 350) == (True, True), day
        assert day["level"] == WEEK[when.weekday()]
        assert (when - last_seen.get(frozenset(day["name"]), date.min)).days > 3 * 365
        last_seen[frozenset(day["name"])] = when
    assert len({day["name"] for day in days}) == len(days) == 5479
