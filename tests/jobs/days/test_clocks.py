"""A wrong clock or zone leaves no trace, unless readers were shown its days."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from archive.db import open_archive
from archive.query import today

pytestmark = pytest.mark.usefixtures("frozen")

ROUND = ("schedule", "--once", "--jobs", "bee,export", "--site", "site")
DECADE = timedelta(days=3653)


@pytest.fixture
def paper(program, few_list):
    program.run("config", "set", "time-zone", "UTC")
    program.run("config", "set", "site.sections", "bee")
    program.run("bee", "plan", "--words", few_list)
    program.run(*ROUND)
    return program


def pages():
    return sorted(page.stem for page in Path("site/bee").glob("20*.html"))


@pytest.mark.both_databases
def test_a_setting_under_a_wrong_clock_or_zone_publishes_nothing(paper, frozen):
    frozen.now += DECADE
    paper.run("config", "set", "site.title", "Ours")
    frozen.now -= DECADE
    paper.run("config", "set", "time-zone", "Pacific/Kiritimati")
    paper.run("config", "set", "time-zone", "UTC")
    paper.run("bee", "veto", "2027-02-04")
    paper.run(*ROUND)
    paper.run("status")
    assert pages() == ["2027-02-03"]


def test_a_word_that_is_added_under_a_wrong_clock_reaches_the_coming_days(paper, frozen):
    word = paper.value("SELECT puzzle FROM days WHERE day = '2027-02-04'")[0] * 4
    frozen.now += DECADE
    paper.run("words", "edit", "few", "--add", word)
    frozen.now -= DECADE
    paper.run(*ROUND)
    days = paper.column(f"SELECT day FROM day_words WHERE word = '{word}'")
    assert "2027-02-04" in days
    assert "2027-02-03" not in days


@pytest.mark.both_databases
def test_a_round_stops_when_the_year_is_mistyped(paper, new_program, frozen):
    paper.run("dump", "state")
    frozen.now += timedelta(days=365)
    for program in (paper, new_program("sqlite")):
        assert "--trust-clock" in program.run(*ROUND, "--state", "state", status=1).stderr
        assert (pages(), program.value("SELECT count(*) FROM days")) == (["2027-02-03"], 7)
    paper.run("status", status=1)
    paper.run(*ROUND, "--trust-clock")
    paper.run(*ROUND)
    assert pages()[-1] == "2028-02-03"


@pytest.mark.both_databases
def test_days_that_were_exported_under_a_wrong_clock_can_be_taken_back(paper, frozen):
    planned = paper.column("SELECT puzzle FROM days ORDER BY day")
    frozen.now += timedelta(days=30)
    paper.run(*ROUND)
    frozen.now -= timedelta(days=30)
    assert "--trust-clock" in paper.run(*ROUND, status=1).stderr
    assert "--trust-clock" in paper.run("status", status=1).stdout
    told = paper.run(*ROUND, "--trust-clock").stderr
    assert "2027-02-04: removed" in told
    assert set(planned) & set(paper.column("SELECT puzzle FROM days")) == {planned[0]}
    assert paper.json("status")["games"][0]["days_ahead"] == 7
    assert pages() == ["2027-02-03"]
    paper.run("bee", "veto", "2027-02-04")
    paper.run("status")


def test_a_round_on_an_older_state_names_the_days_that_are_gone(paper, new_program, frozen):
    paper.run("dump", "state")
    frozen.now += timedelta(days=10)
    shutil.rmtree("site")
    told = new_program("sqlite").run(*ROUND, "--state", "state").stderr
    assert "no Bee for 2027-02-10 to 2027-02-12" in told


def test_a_first_round_in_the_wrong_year_publishes_nothing(lone, few_list, frozen):
    lone.run("bee", "plan", "--words", few_list)
    frozen.now += timedelta(days=365)
    assert "--trust-clock" in lone.run(*ROUND, status=1).stderr
    assert not Path("site").exists()


@pytest.mark.parametrize(
    "command", ["export site other", "export answers other --puzzle boggle", "backup other --public"]
)
def test_an_export_under_a_wrong_clock_lets_no_other_hold_its_days(paper, frozen, command):
    frozen.now += timedelta(days=10)
    paper.run("export", "site", "site")
    frozen.now -= timedelta(days=10)
    assert "--trust-clock" in paper.error(*command.split())
    with open_archive(paper.db).reading() as connection:
        assert str(today.bee(connection, now=frozen.now).day) == "2027-02-03"
    paper.run(*command.split(), "--trust-clock")
    assert [page.stem for page in Path().glob("other/bee/20*.html")] in ([], ["2027-02-03"])
    paper.run("bee", "veto", "2027-02-04")


def test_a_weekend_without_rounds_leaves_no_gap(lone, few_list, frozen):
    lone.run(*ROUND, "--words", few_list)
    frozen.now += timedelta(days=3)
    assert "no Bee" not in lone.run(*ROUND).stderr
    assert pages() == [f"2027-02-0{day}" for day in range(3, 7)]


def test_a_longer_outage_is_told_once_and_blames_nobody(paper, frozen):
    frozen.now += timedelta(days=10)
    assert "as none was ready then" in paper.run(*ROUND).stderr
    assert "no Bee" not in paper.run(*ROUND).stderr
    paper.run(*paper.json("status")["remarks"][0].partition("puzzle-archive ")[2].split())
    assert paper.json("status")["remarks"] == []
