"""A month of runners that each start empty, beside one archive that lasts."""

import shutil
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.site import contents
from tests.support.stand_in import letters_of
from tests.support.state import all_rows

pytestmark = pytest.mark.slow

FIRST = datetime(2027, 3, 1, 4, 23, tzinfo=UTC)
SKIPPED = {2, 3, 4, 8, 9, 14, 15, 16, 17, 18, 22, 23, 24, 26, 28}
OUTAGE = {6, 7}


class Pair:
    """Runs each command on the lasting archive, and on a new one that has only the state folder."""

    def __init__(self, new_program, tmp_path, *setup):
        self.new_program, self.folder = new_program, tmp_path
        self.lasting = new_program("sqlite")
        for command in setup:
            self.lasting.run(*command)
        self.lasting.run("dump", "state")

    def edit(self, *command):
        at_home = self.new_program("sqlite")
        at_home.run("restore", "state")
        for program in (self.lasting, at_home):
            program.run(*command)
        at_home.run("dump", "state")

    def round(self, *options, status=0):
        runner, round_ = self.new_program("sqlite"), ("schedule", "--once", "--plan-days", 3, *options)
        shutil.rmtree("fresh-site", ignore_errors=True)
        self.lasting.run(*round_, "--site", "lasting-site", "--state", "lasting-state", status=status)
        runner.run(*round_, "--site", "fresh-site", "--state", "state", status=status)
        assert all_rows(runner) == all_rows(self.lasting)
        assert contents(self.folder / "fresh-site") == contents(self.folder / "lasting-site")
        assert contents(self.folder / "state") == contents(self.folder / "lasting-state")
        return runner


def test_a_month_of_fresh_runners_equals_one_lasting_archive(
    new_program, tmp_path, monkeypatch, site, frozen, animals, few_list
):
    monkeypatch.setenv("PUZZLE_ARCHIVE_CHROMIUM", "none")
    frozen.now = FIRST
    pair = Pair(
        new_program,
        tmp_path,
        ("words", "add", animals, "--name", "kotus"),
        ("bee", "build", "--words", few_list, "--rules", "online"),
        ("grids", "count", 5),
        ("boggle", "add", "dreaminglistsnat", "--words", "few"),
        ("config", "set", "site.url", "https://example.org/puzzles/"),
        ("config", "set", "site.sections", "bee,sanalouhos,boggle"),
    )
    site.lacks = {date(2027, 3, 4)}
    for number in sorted(set(range(31)) - SKIPPED):
        frozen.now = FIRST + timedelta(days=number)
        site.api = (lambda request: request.reply(status=503)) if number in OUTAGE else None
        if number == 11:
            pair.edit("bee", "veto", "2027-03-13")
        if number == 19:
            word = pair.lasting.value("SELECT min(word) FROM bee_day_answers WHERE NOT is_pangram")
            pair.edit("words", "edit", "few", "--drop", word)
        runner = pair.round(
            "--pause", 0, "--rules", "online", "--jobs", "sanalouhos,bee,export", status=int(number in OUTAGE)
        )
    days = [date(2027, 3, day) for day in range(1, 32) if day != 4]
    assert runner.rows("SELECT day, letters FROM sanalouhos_boards WHERE solution_count ORDER BY day") == [
        (str(day), letters_of(day)) for day in days
    ]
    assert runner.json("status")["missing_days"] == ["2027-03-04"]


def test_a_published_made_board_keeps_a_word_that_its_list_has_lost(new_program, tmp_path, frozen):
    frozen.now = FIRST
    pair = Pair(
        new_program,
        tmp_path,
        ("words", "add", "scowl"),
        ("config", "set", "site.sections", "sanalouhos"),
    )
    options = ("--make-boards", "--jobs", "sanalouhos,export", "--words", "scowl")
    first_solution = "SELECT words FROM sanalouhos_solutions WHERE day = '2027-03-01' AND number = 1"
    laid = pair.round(*options).value(first_solution)
    frozen.now += timedelta(days=1)
    pair.edit("words", "edit", "scowl", "--drop", laid.split()[0])
    pair.edit("sanalouhos", "veto", "2027-03-03")
    assert pair.round(*options).value(first_solution) == laid
