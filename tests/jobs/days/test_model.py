"""Random editing of every game, beside a model that knows only the date and what it has seen."""

import json
import random
import re
import shutil
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from click.testing import CliRunner

from archive.games import daily_games
from archive.grids.clues import shipped_bank
from archive.words.blocklist import blocked_words
from jobs.cli.main import cli
from tests.support.program import Program
from tests.support.site import contents

ZONES = ["UTC", "Etc/GMT-14", "Etc/GMT+12", "Europe/Helsinki"]
GAMES = [game.name for game in daily_games()]
LISTS = ["a", "b"]
ROUNDS = 4
PUBLIC = ["site", "answers", "www"]
BLOCKED = blocked_words("en")


class Model:
    def __init__(self, program, seed, frozen, machine_zone, folder):
        self.program, self.rng = program, random.Random(seed)
        self.frozen, self.machine_zone, self.folder = frozen, machine_zone, folder
        self.zone = "UTC"
        self.published_copy = set()
        self.latest = ""
        self.exported, self.backup, self.done, self.edited = {}, None, set(), set()

    @property
    def today(self):
        return self.frozen.now.astimezone(ZoneInfo(self.zone)).date()

    def is_published(self, game, day):
        shown = [*self.exported, *self.published_copy]
        return day <= max([str(self.today), *(last for of, last in shown if of == game)])

    def days(self, program=None):
        """By game and date, the puzzle and the words that the site is to have."""
        found = {}
        for game, day, puzzle, word in (program or self.program).rows(
            "SELECT game, CAST(day AS text), puzzle, word FROM days "
            "JOIN day_words USING (game, word_list, rules, day)"
        ):
            found.setdefault((game, day), (puzzle, set()))[1].add(word)
        return found

    def call(self, *command, program=None):
        arguments = ["--db", (program or self.program).db, *map(str, command)]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert result.exit_code in (0, 1), result.output
        return result

    def act(self, *command, days=(), words=(), rehearses=False):
        """`days` and `words` are what the act names, and so may change of the published days."""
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
        for (game, day), (puzzle, own) in before.items():
            new_puzzle, new = after.get((game, day), (None, set()))
            if (new_puzzle, new) != (puzzle, own):
                assert day in result.stderr, (command, result.output)
                if self.is_published(game, day):
                    assert day in days or (new_puzzle == puzzle and own ^ new <= set(words)), (command, day)
                    self.done.add("changed a published day")
        self.check_what_is_public()
        self.done.add(" ".join(map(str, command[:2])) if result.exit_code == 0 else "refused")
        return result

    def check_what_is_public(self):
        """No public file holds the secret, a day that has not come, or a blocked word among a day's."""
        secret = self.program.value("SELECT value FROM settings WHERE name = 'secret'").encode()
        last = str((self.frozen.now + timedelta(hours=14)).date())
        self.latest = max(self.latest, last) if abs(self.frozen.now.year - 2027) < 2 else self.latest
        for file in (file for name in PUBLIC for file in (self.folder / name).rglob("*")):
            if re.fullmatch(r"\d{4}-\d\d-\d\d.*", file.name):
                assert file.name[:10] <= self.latest, file
                assert not file.name.endswith(".pdf")
                assert file.suffix != ".txt" or not BLOCKED & set(file.read_text().split()), file
            elif file.suffix in (".db", ".jsonl", ""):
                assert not file.is_file() or secret not in file.read_bytes(), file
        if (copy := self.folder / "www/public.db").exists():
            days = self.days(Program(copy))
            assert all(day <= self.latest and not BLOCKED & words for (_, day), (_, words) in days.items())

    def publish_more(self):
        """Public backups and answer files count as publishing, and sheets do not."""
        self.act("export", "days", self.folder / "sheets", "--puzzle", "boggle", "--format", "text")
        for game in GAMES[1:]:
            self.act("export", "answers", self.folder / "answers" / game, "--puzzle", game)
            self.published_copy |= {(game, file.stem) for file in self.folder.glob(f"answers/{game}/*.txt")}
        if not self.act("backup", self.folder / "www/public.db", "--public", "--replace").exit_code:
            self.published_copy |= set(self.days(Program(self.folder / "www/public.db")))

    def mix_them_up(self):
        self.export()
        self.publish_more()
        for public in ("site", "answers/boggle"):
            for command in (["export", "days"], ["dump"], ["backup"], ["sanalouhos", "dump"]):
                assert self.act(*command, self.folder / public / "mine").exit_code
        assert self.act("backup", self.folder / "www/public.db", "--replace").exit_code
        assert self.act("export", "answers", self.folder / "sheets", "--puzzle", "boggle").exit_code

    def some_day(self, game=None):
        """With a game, one that has a puzzle."""
        if game:
            return self.rng.choice(sorted(day for of, day in self.days() if of == game))
        return str(self.today + timedelta(self.rng.randint(-2, 3)))

    def on_days(self, command, days):
        """First without leave, which only a coming day obeys."""
        if self.act(*command).exit_code:
            self.act(*command, "--replace", days=days)

    def plan(self):
        for game in GAMES:
            self.act(game, "plan", "--days", 2, "--from", self.some_day(), rehearses=True)

    def plan_aside(self):
        self.act("bee", "plan", "--days", 2, "--from", self.some_day(), "--words", self.rng.choice(LISTS))

    def veto(self):
        for game in GAMES:
            self.on_days((game, "veto", day := self.some_day(game)), [day])

    def remove_and_set(self):
        for game in GAMES:
            old, new = self.some_day(game), self.some_day()
            puzzle = self.as_typed(game, old)
            self.on_days((game, "remove", old), [old])
            self.on_days((game, "set", new, puzzle), [new])

    def as_typed(self, game, day):
        if game != "crossword":
            return self.days()[game, day][0]
        self.program.run(game, "daily", day, "--out", path := self.folder / "day.xd", "--replace")
        return path

    def move(self):
        days = [self.some_day("sanalouhos"), self.some_day()]
        self.on_days(("sanalouhos", "move", *days), days)

    def edit(self):
        words = self.rng.sample(sorted({word for _, own in self.days().values() for word in own}), 3)
        how = self.rng.choice([["--drop"], ["--drop"], ["--add"], ["--since", self.some_day(), "--add"]])
        edit = ("words", "edit", self.rng.choice(LISTS), *how, ",".join(words))
        self.edited.update(words)
        self.act(*edit, words=words if how != ["--add"] else (), rehearses=True)

    def switch(self):
        """The words that were dropped from the new list are struck from the days that it takes up."""
        name = self.rng.choice(LISTS)
        days = [day for game, day in self.days() if not self.is_published(game, day)]
        self.act("words", "default", name, days=days, words=self.edited)

    def move_the_clock(self):
        self.frozen.now += timedelta(hours=self.rng.randint(-20, 50))
        self.machine_zone(self.rng.choice(ZONES))

    def move_the_zone(self):
        self.zone = self.rng.choice(ZONES)
        self.act("config", "set", "time-zone", self.zone)

    def leap(self):
        """A command under a wrong clock leaves no trace, and the model remembers none."""
        right = self.frozen.now
        self.frozen.now += timedelta(days=self.rng.choice([-4000, 4000]))
        self.act("config", "set", "site.title", self.rng.random())
        self.frozen.now = right

    def export(self):
        changed = json.loads(self.act("export", "site", self.folder / "site", "--json").stdout)[
            "changed_days"
        ]
        shown = {key: day for key, day in self.days().items() if self.is_published(*key)}
        assert self.pages() >= set(shown)
        assert all(day <= str(self.today) or (game, day) in shown for game, day in self.pages())
        named = {(change["puzzle"], change["day"]) for change in changed}
        assert named >= {key for key, day in self.exported.items() if shown.get(key) != day}
        self.exported = shown

    def back_up(self):
        """The backup before this one is behind, and may write over no copy."""
        self.act("config", "set", "site.about", self.rng.random())
        self.export()
        self.act("dump", self.folder / "state")
        self.program.run("backup", self.folder / "latest.db", "--replace")
        if self.backup:
            self.is_refused(self.backup)
        self.backup = Program(self.folder / f"backup {self.rng.random()}.db")
        self.program.run("backup", self.backup.db)
        assert self.days(self.backup) == self.days()

    def fork(self):
        """A restored archive is the same one, until both go their own ways."""
        self.back_up()
        fork = Program(self.folder / f"fork {self.rng.random()}.db")
        fork.run("restore", self.folder / "state")
        assert self.days(fork) == self.days()
        fork.run("dump", shutil.copytree(self.folder / "state", self.folder / f"state {self.rng.random()}"))
        fork.run("config", "set", "site.about", "Forked")
        self.back_up()
        self.is_refused(fork)

    def is_refused(self, stale):
        before = [contents(self.folder / name) for name in ("site", "state")]
        stale.error("export", "site", self.folder / "site")
        stale.error("dump", self.folder / "state")
        stale.error("backup", self.folder / "latest.db", "--replace")
        assert [contents(self.folder / name) for name in ("site", "state")] == before

    def pages(self):
        return {(page.parent.name, page.stem) for page in self.folder.glob("site/*/20??-??-??.html")}


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_published_day_changes_only_by_an_act_that_names_it(
    program, database, small_words, write, frozen, machine_zone, tmp_path
):
    model = Model(program, database, frozen, machine_zone, tmp_path)
    program.run("config", "set", "time-zone", "UTC")
    program.run("config", "set", "site.sections", ",".join(GAMES))
    for name, step in zip(LISTS, (8, 12), strict=True):
        words = write(f"{name}.txt", "\n".join([*small_words[::step], *shipped_bank("en"), "tits", "arse"]))
        program.run("bee", "build", "--words", words)
    for game in GAMES:
        program.run(game, "plan", "--days", 4, "--words", "a")
    editing = [
        model.plan,
        model.plan_aside,
        model.veto,
        model.remove_and_set,
        model.move,
        model.edit,
        model.edit,
    ]
    around = [
        model.switch,
        model.move_the_clock,
        model.move_the_zone,
        model.leap,
        model.export,
        model.fork,
        model.publish_more,
        model.mix_them_up,
    ]
    for _ in range(ROUNDS):
        for act in model.rng.sample(editing + around, len(editing + around)):
            act()
    verbs = {f"{game} {verb}" for game in GAMES for verb in ("plan", "set", "veto", "remove")}
    assert model.done >= verbs | {
        "sanalouhos move",
        "words default",
        "export answers",
        "export days",
        "refused",
        "changed a published day",
    }
