"""No published day changes without a word. The clock stands at Wednesday 2027-02-03, 10:00 UTC."""

import sqlite3
from collections import Counter
from contextlib import closing
from datetime import timedelta

import pytest

from archive.bee.picking import Picker
from archive.db.opening import locate
from tests.support.content import content
from tests.support.needs import ROOT
from tests.support.stand_in import ROW_WORDS

pytestmark = pytest.mark.usefixtures("frozen")


@pytest.fixture
def own(small_words, write):
    return write("own.txt", "\n".join(small_words[::4]))


def answers(program, day, *options):
    return [answer["word"] for answer in program.json("bee", "daily", day, *options)["answers"]]


def test_an_exported_day_stays_published_in_an_earlier_time_zone(lone, own, machine_zone):
    machine_zone("Etc/GMT-14")
    [planned] = lone.json("bee", "plan", "--days", 1, "--words", own)
    assert planned["day"] == "2027-02-04"
    lone.run("export", "site", "site")
    machine_zone("Etc/GMT+12")
    assert "--replace" in lone.error("bee", "veto", "2027-02-04")
    lone.run("config", "set", "time-zone", "Etc/GMT+12")
    assert "--replace" in lone.error("bee", "veto", "2027-02-04")


def test_games_that_were_begun_in_different_zones_turn_over_together(lone, own, machine_zone, tmp_path):
    machine_zone("Etc/GMT+12")
    lone.run("bee", "plan", "--days", 2, "--words", own)
    machine_zone("Etc/GMT-14")
    for game in ("sanalouhos", "crossword"):
        lone.run(game, "plan", "--days", 2, "--words", "english")
    lone.run("export", "site", "site")
    assert [path.stem for path in (tmp_path / "site").glob("*/2027-*.html")] == ["2027-02-02"] * 3


def test_a_first_round_has_every_game_although_it_is_tomorrow_in_helsinki(
    lone, frozen, machine_zone, tmp_path
):
    machine_zone("UTC")
    frozen.now += timedelta(hours=13)
    jobs = ("--jobs", "sanalouhos,crossword,export", "--make-boards", "--words", "english")
    lone.run("schedule", "--once", "--plan-days", 1, "--site", "site", *jobs)
    assert [path.stem for path in (tmp_path / "site").glob("*/2027-*.html")] == ["2027-02-03"] * 2


def test_made_boards_alone_begin_in_the_zone_of_the_machine(lone, machine_zone):
    machine_zone("Etc/GMT+12")
    [planned] = lone.json("sanalouhos", "plan", "--days", 1, "--words", "english")
    assert planned["day"] == "2027-02-02"


def test_real_boards_follow_helsinki_and_give_no_zone_to_picked_days(lone, own, write, machine_zone):
    machine_zone("Etc/GMT+12")
    rows = write("rows.txt", "\n".join(ROW_WORDS))
    lone.run("sanalouhos", "add", "2027-02-03", "".join(ROW_WORDS[:6]), "--words", rows)
    assert lone.json("sanalouhos", "show")["day"] == "2027-02-03"
    machine_zone("Etc/GMT-14")
    [planned] = lone.json("bee", "plan", "--days", 1, "--words", own)
    assert planned["day"] == "2027-02-04"


@pytest.mark.both_databases
def test_a_dry_run_does_not_store_a_changed_file(program, own, small_words):
    program.run("bee", "plan", "--words", own)
    own.write_text("\n".join(small_words[1::4]))
    before = content(program), program.rows("SELECT * FROM job_runs")
    preview = program.json("bee", "plan", "--dry-run", "--words", own)
    assert (content(program), program.rows("SELECT * FROM job_runs")) == before
    assert program.json("bee", "plan", "--words", own) == preview


def test_a_dry_run_makes_no_archive(lone, own, tmp_path):
    assert "nothing was written" in lone.run("bee", "daily", "--dry-run", "--words", own).stderr
    assert not list(tmp_path.glob("puzzles.db*"))


@pytest.mark.both_databases
def test_another_default_list_keeps_the_days(program, write):
    program.run("bee", "plan", "--days", 1, "--from", "2027-02-01", "--words", write("a.txt", "megaplex\n"))
    program.run("export", "site", "site")
    program.run("words", "add", write("b.txt", "tirades\n"))
    program.run("words", "default", "b")
    assert program.json("export", "site", "site")["changed_days"] == []
    program.run("bee", "daily")
    assert [day["pangrams"] for day in program.json("bee", "days")] == [["megaplex"], ["tirades"]]


@pytest.mark.parametrize(
    ("flags", "kept"), [(["--keep-days", "--replace"], "megaplex"), (["--no-keep-days"], "tirades")]
)
def test_a_list_with_days_of_its_own_must_be_told_which_to_keep(lone, write, flags, kept):
    lone.run("bee", "plan", "--days", 1, "--from", "2027-02-01", "--words", write("a.txt", "megaplex\n"))
    lone.run("words", "add", write("b.txt", "tirades\n"))
    lone.run("words", "default", "b", "--no-keep-days")
    lone.run("bee", "plan", "--days", 1, "--from", "2027-02-01")
    lone.run("words", "default", "a", "--no-keep-days")
    lone.run("export", "site", "site")
    assert "--no-keep-days" in lone.error("words", "default", "b")
    assert "--replace" in lone.error("words", "default", "b", "--keep-days")
    lone.run("words", "default", "b", *flags)
    assert [day["pangrams"] for day in lone.json("bee", "days")] == [[kept]]
    assert len(lone.json("export", "site", "site")["changed_days"]) == (kept == "tirades")


def test_a_struck_word_stays_struck_when_its_list_is_removed(lone, write):
    for name in "ab":
        lone.run("bee", "build", "--words", write(f"{name}.txt", "megaplex\ngame\n"))
    for day, letters in (("2027-02-03", "gaelmpx"), ("2027-02-04", "aeglmpx")):
        lone.run("bee", "set", day, letters)
    lone.run("words", "default", "b", "--keep-days")
    lone.run("words", "edit", "b", "--drop", "game")
    lone.run("bee", "plan", "--days", 1, "--words", "a")
    lone.run("words", "remove", "b")
    lone.run("words", "edit", "a", "--add", "plea")
    assert lone.rows("SELECT DISTINCT word_list, word FROM day_words") == [("a", "megaplex")]


def test_an_edit_says_which_day_lost_which_word(lone, write):
    lone.run("words", "add", write("tiny.txt", "megaplex\ngame\nplea\n"))
    for day, letters in (("2027-02-03", "gaelmpx"), ("2027-02-04", "paeglmx")):
        lone.run("bee", "set", day, letters, "--words", "tiny")
    assert lone.run("words", "edit", "tiny", "--drop", "game,plea").stderr.splitlines() == [
        "The published Bee of 2027-02-03 lost game.",
        "The coming Bee of 2027-02-04 lost plea.",
    ]


@pytest.mark.both_databases
@pytest.mark.parametrize("command", [["remove", "2024-05-11"], ["move", "2024-05-11", "2024-05-12"]])
def test_a_published_board_goes_only_with_replace_and_stays_on_record(finnish, command):
    finnish.run("sanalouhos", "add", "2024-05-11", *ROW_WORDS[:6])
    assert "--replace" in finnish.error("sanalouhos", *command)
    finnish.run("sanalouhos", *command, "--replace")
    assert finnish.rows("SELECT CAST(day AS text), old_name, old_words <> '' FROM day_changes") == [
        ("2024-05-11", "".join(ROW_WORDS[:6]), True)
    ]


def test_a_long_plan_looks_at_each_puzzle_a_bounded_number_of_times(lone, small_list, monkeypatch):
    looks, is_free = Counter(), Picker._is_free
    monkeypatch.setattr(
        Picker, "_is_free", lambda self, *asked: looks.update([asked]) or is_free(self, *asked)
    )
    assert len(lone.json("bee", "plan", "--days", 300, "--words", small_list)) == 300
    assert max(looks.values()) <= 3  # once for each level


def test_keeping_days_keeps_one_that_was_set_by_hand(lone, own):
    lone.run("bee", "plan", "--words", own)
    lone.run("words", "add", "scowl", "--name", "b")
    lone.run("bee", "set", "2027-02-06", "tacilno", "--words", "b", "--rules", "online")
    lone.run("words", "default", "b", "--keep-days")
    assert lone.json("bee", "daily", "2027-02-06")["name"] == "tacilno"


@pytest.mark.both_databases
def test_status_fails_when_the_list_has_run_out(program, write, frozen):
    program.run("bee", "plan", "--days", 7, "--words", write("tiny.txt", "megaplex\n"))
    frozen.now += timedelta(6)
    program.run("status")
    frozen.now += timedelta(1)
    program.run("schedule", "--once", "--jobs", "bee", status=1)
    assert "no Bee for today, 2027-02-10" in program.run("status", status=1).stdout


def test_a_veto_obeys_the_bounds_of_the_plan(lone, small_list):
    lone.run("bee", "plan", "--words", small_list, "--days", 3, "--min-points", 400, "--max-points", 420)
    assert 400 <= lone.json("bee", "veto", "2027-02-04")["points"] <= 420
    again = lone.json("bee", "veto", "2027-02-04", "2027-02-05")
    assert [400 <= puzzle["points"] <= 420 for puzzle in again] == [True, True]


@pytest.mark.both_databases
def test_a_mistyped_day_can_be_removed(program, own):
    name = program.json("bee", "plan", "--days", 1, "--from", "1999-01-01", "--words", own)[0]["name"]
    assert "--replace" in program.error("bee", "remove", "1999-01-01")
    assert "1999-01-01" in program.run("bee", "remove", "1999-01-01", "--replace").stderr
    assert program.json("bee", "days") == []
    assert program.rows("SELECT reason, old_name FROM day_changes") == [("removed", name)]
    assert "no Bee for 1999-01-01" in program.error("bee", "remove", "1999-01-01", "--replace")


@pytest.mark.both_databases
def test_an_added_word_reaches_published_days_only_with_since(program, write):
    program.run("words", "add", write("tiny.txt", "megaplex\ngame\ngleam\n"))
    for day, letters in (("2027-02-01", "gaelmpx"), ("2027-02-02", "aeglmpx")):
        program.run("bee", "set", day, letters, "--words", "tiny")
    program.run("words", "edit", "tiny", "--drop", "game")
    program.run("words", "edit", "tiny", "--add", "game")
    assert answers(program, "2027-02-02") == ["gleam", "megaplex"]
    [change] = program.json("words", "edit", "tiny", "--add", "game", "--since", "2027-02-02")["days"]
    assert (change["day"], change["added"], change["was_published"]) == ("2027-02-02", ["game"], True)
    assert (len(answers(program, "2027-02-01")), len(answers(program, "2027-02-02"))) == (2, 3)
    assert "--add" in program.error("words", "edit", "tiny", "--drop", "game", "--since", "2027-02-02")


def test_an_edit_tells_only_what_changed(lone, write):
    lone.run("bee", "set", "2027-02-03", "gaelmpx", "--words", write("tiny.txt", "megaplex\ngame\n"))
    assert lone.run("words", "edit", "tiny", "--drop", "game").output.splitlines() == [
        "The published Bee of 2027-02-03 lost game.",
        "Dropped 1 word: game.",
        "tiny now has 1 word.",
    ]


def test_planning_again_says_that_the_days_stay(lone, own):
    lone.run("bee", "plan", "--words", own)
    assert "bee veto" in lone.run("bee", "plan", "--replace").stderr


def test_a_day_whose_list_was_removed_in_the_first_format_is_not_published(lone, tmp_path):
    with closing(sqlite3.connect(lone.db)) as connection:
        connection.executescript((ROOT / "tests/formats/0004.sql").read_text(encoding="utf-8"))
        connection.executescript("UPDATE bee_days SET word_list = 'gone'")
    lone.run("upgrade")
    assert lone.rows("SELECT word_list, day, reason FROM day_changes WHERE puzzle = 'bee'") == [
        ("gone", "2024-05-11", "answerless")
    ]
    lone.run("export", "site", "site")
    assert not list(tmp_path.glob("site/bee/2024*.html"))


@pytest.mark.both_databases
def test_an_export_finishes_what_a_killed_edit_began(finnish, tmp_path):
    finnish.run("sanalouhos", "add", "2024-05-11", *ROW_WORDS[:6])
    with locate(finnish.db, writable=True).lock("sanalouhos"):  # holds the edit up before its boards
        process = finnish.start("words", "edit", "kotus", "--drop", "bongo")
        assert any("Waiting for another run" in line for line in process.stderr)
        process.kill()
        process.communicate()
    assert "bongo" not in finnish.json("words", "show", "kotus")
    finnish.run("export", "answers", "out", "--puzzle", "sanalouhos")
    assert "bongo" not in (tmp_path / "out/2024-05-11.txt").read_text().partition("\n\n")[2]


@pytest.mark.both_databases
def test_a_made_board_that_loses_a_word_is_made_again_unless_it_is_published(finnish):
    def boards():
        return finnish.rows(
            "SELECT words, solution_count FROM sanalouhos_solutions JOIN sanalouhos_boards USING (day) "
            "ORDER BY day"
        )

    finnish.run("words", "edit", "kotus", "--add", "ahven,karhu")
    finnish.run("sanalouhos", "make", "--from", "2027-02-03", "--count", 2, "--seed", 1)
    published, coming = boards()
    word = min(set(published[0].split()) & set(coming[0].split()))
    told = finnish.run("words", "edit", "kotus", "--drop", word).stderr
    assert f"2027-02-03 keeps {word}" in told
    assert "2027-02-04" in told
    kept, (words, solution_count) = boards()
    assert (kept, word in words, solution_count) == (published, False, 1)
    finnish.run("status")
