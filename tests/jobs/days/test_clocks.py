"""A wrong clock or zone leaves no trace, unless readers were shown its days."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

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
def test_a_round_stops_when_the_clock_has_leapt(paper, new_program, frozen):
    paper.run("dump", "state")
    frozen.now += timedelta(days=401)
    for program in (paper, new_program("sqlite")):
        assert "--trust-clock" in program.run(*ROUND, "--state", "state", status=1).stderr
        assert (pages(), program.value("SELECT count(*) FROM days")) == (["2027-02-03"], 7)
    paper.run("status", status=1)
    paper.run(*ROUND, "--trust-clock")
    paper.run(*ROUND)
    assert pages()[-1] == "2028-03-10"


@pytest.mark.both_databases
def test_days_that_were_exported_under_a_wrong_clock_can_be_taken_back(paper, frozen):
    frozen.now += timedelta(days=30)
    paper.run(*ROUND)
    frozen.now -= timedelta(days=30)
    assert "--trust-clock" in paper.run(*ROUND, status=1).stderr
    assert "--trust-clock" in paper.run("status", status=1).stdout
    told = paper.run(*ROUND, "--trust-clock").stderr
    assert "2027-02-04: removed" in told
    assert "bring them back" not in told
    assert pages() == ["2027-02-03"]
    paper.run("bee", "veto", "2027-02-04")
    paper.run("status")


def test_a_round_on_an_older_state_names_the_days_that_are_gone(paper, new_program, frozen):
    paper.run("dump", "state")
    frozen.now += timedelta(days=10)
    shutil.rmtree("site")
    told = new_program("sqlite").run(*ROUND, "--state", "state").stderr
    assert "no Bee for 2027-02-10 to 2027-02-12" in told


def test_a_round_keeps_every_calendar(paper, frozen, write):
    paper.run("bee", "daily", "--words", write("other.txt", "megaplex\n"), "--rules", "riddler")
    frozen.now += timedelta(days=7)
    paper.run(*ROUND)
    assert paper.column("SELECT word_list FROM days WHERE day = '2027-02-10' ORDER BY 1") == ["few", "other"]
