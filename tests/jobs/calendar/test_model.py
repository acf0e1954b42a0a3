"""Random editing, beside a model that knows only the day and what it has seen."""

import json
import random
import shutil
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from click.testing import CliRunner

from jobs.cli.main import cli
from tests.support.program import Program

ZONES = ["UTC", "Etc/GMT-14", "Etc/GMT+12", "Europe/Helsinki"]
LISTS = ["a", "b"]
BOARDS = "boards"
STEPS = 90


class Desk:
    def __init__(self, program, seed, frozen, machine_zone, folder):
        self.program, self.rng = program, random.Random(seed)
        self.frozen, self.machine_zone, self.folder = frozen, machine_zone, folder
        self.zone, self.today, self.default = "UTC", date.min, "a"
        self.backup, self.exported, self.done = None, {}, set()

    def days(self, program=None):
        """By calendar and day, the puzzle and its words."""
        program, found = program or self.program, {}
        for calendar, day, name, word in program.rows(
            "SELECT word_list, CAST(day AS text), name, word FROM bee_days JOIN bee_day_answers "
            f"USING (word_list, rules, day) UNION ALL SELECT '{BOARDS}', CAST(day AS text), letters, word "
            "FROM sanalouhos_boards JOIN sanalouhos_words USING (day)"
        ):
            found.setdefault((calendar, day), (name, set()))[1].add(word)
        return found

    def call(self, *command, program=None):
        arguments = ["--db", (program or self.program).db, *map(str, command)]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert result.exit_code in (0, 1), result.output
        return result

    def act(self, *command, days=(), words=(), rehearses=False):
        """`days` and `words` are what the act names, and so may change of the published days."""
        self.note_the_day()
        before = self.days()
        if rehearses:
            rehearsed = self.call(*command, "--dry-run")
            assert self.days() == before
        result = self.call(*command)
        if rehearses:
            told = rehearsed.stderr.replace("That was a dry run, and nothing was written.\n", "")
            assert (rehearsed.exit_code, rehearsed.stdout, told) == (
                result.exit_code,
                result.stdout,
                result.stderr,
            )
        after = self.days()
        assert result.exit_code == 0 or after == before
        for (calendar, day), (name, own) in before.items():
            new_name, new = after.get((calendar, day), (None, set()))
            if (new_name, new) != (name, own):
                assert day in result.stderr, (command, result.output)
                if day <= str(self.today):
                    assert day in days or (new_name == name and own ^ new <= set(words)), (command, day)
                    self.done.add("changed a published day")
        self.done.add(command[1] if result.exit_code == 0 else "refused")
        return result

    def note_the_day(self):
        self.today = max(self.today, self.frozen.now.astimezone(ZoneInfo(self.zone)).date())

    def some_day(self):
        return str(self.today + timedelta(self.rng.randint(-2, 3)))

    def on_a_day(self, *command):
        day, replaces = self.some_day(), self.rng.random() < 0.5
        self.act(*command, day, *["--replace"] * replaces, days=[day] * replaces)

    def plan(self):
        chosen = ("--words", self.rng.choice(LISTS), "--from", self.some_day())
        self.act("bee", "plan", "--days", 3, *chosen, rehearses=True)

    def make(self):
        self.act("sanalouhos", "make", "--words", "a", "--from", self.some_day(), "--seed", self.rng.random())

    def veto(self):
        self.on_a_day(self.rng.choice(["bee", "sanalouhos"]), "veto")

    def remove(self):
        self.on_a_day("bee", "remove")

    def edit(self):
        in_use = sorted({word for _, own in self.days().values() for word in own})
        words = self.rng.sample(in_use, 3)
        how = self.rng.choice([["--drop"], ["--drop"], ["--add"], ["--since", self.some_day(), "--add"]])
        may_reach = words if how != ["--add"] else ()
        self.act(
            "words", "edit", self.rng.choice(LISTS), *how, ",".join(words), words=may_reach, rehearses=True
        )

    def switch(self):
        name, keeps = self.rng.choice(LISTS), self.rng.random() < 0.7
        if self.act("words", "default", name, *["--keep-days"] * keeps).exit_code == 0:
            self.default = name

    def move_the_clock(self):
        self.frozen.now += timedelta(hours=self.rng.randint(-20, 50))
        self.machine_zone(self.rng.choice(ZONES))

    def move_the_zone(self):
        zone = self.rng.choice(ZONES)
        self.act("config", "set", "time-zone", zone)
        self.zone = zone
        self.note_the_day()

    def export(self):
        changed = json.loads(self.act("export", "site", self.folder, "--json").stdout)["changed_days"]
        shown = {
            ("sanalouhos" if calendar == BOARDS else "bee", day): entry
            for (calendar, day), entry in self.days().items()
            if calendar in (self.default, BOARDS) and day <= str(self.today)
        }
        assert self.pages(self.folder) == set(shown)
        named = {(change["puzzle"], change["day"]) for change in changed}
        assert named >= {key for key, entry in self.exported.items() if shown.get(key) != entry}
        self.exported = shown

    def back_up(self):
        """An export from the earlier backup loses no page unsaid."""
        if self.backup and self.exported:
            copy = shutil.copytree(self.folder, self.folder.with_name(f"copy {self.rng.random()}"))
            result = self.call("export", "site", copy, program=self.backup)
            assert all(day in result.output for _, day in set(self.exported) - self.pages(copy))
        self.backup = Program(self.folder.with_name(f"backup {self.rng.random()}.db"))
        self.program.run("backup", self.backup.db)

    @staticmethod
    def pages(folder):
        return {(page.parent.name, page.stem) for page in folder.glob("*/20??-??-??.html")}


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_day_that_has_come_changes_only_by_an_act_that_names_it(
    program, database, small_words, write, frozen, machine_zone, tmp_path
):
    desk = Desk(program, database, frozen, machine_zone, tmp_path / "site")
    program.run("config", "set", "time-zone", "UTC")
    for name, step in zip(LISTS, (8, 12), strict=True):
        program.run(
            "bee",
            "plan",
            "--days",
            2,
            "--from",
            "2027-02-04",
            "--words",
            write(f"{name}.txt", "\n".join(small_words[::step])),
        )
    desk.note_the_day()
    often = [desk.plan, desk.make, desk.veto, desk.edit, desk.move_the_clock]
    acts = [*often, *often, desk.remove, desk.switch, desk.move_the_zone, desk.export, desk.back_up]
    for _ in range(STEPS // len(acts)):
        for act in desk.rng.sample(acts, len(acts)):
            act()
    assert desk.done >= {
        "plan",
        "make",
        "veto",
        "edit",
        "default",
        "site",
        "refused",
        "changed a published day",
    }
