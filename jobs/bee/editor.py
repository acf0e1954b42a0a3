"""These methods of `Editor` are the Bee's own."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, cast

from archive.bee import STANDARD_SIZE, Puzzle, queries
from archive.bee.game import GAME, BeeReview, puzzle_of
from archive.bee.picking import Filter
from archive.days import calendars, editions
from archive.days.values import Edition
from archive.db import Archive
from archive.errors import InputError
from archive.text import several
from archive.words.edits import Change
from jobs import editing, lists
from jobs.bee import build, history, learning
from jobs.common_editor import CommonEditor, Date, File, day_or_none, request_for, wishes_for
from jobs.runtime import clock
from jobs.words.resolve import calendar_named


class BeeEditor(CommonEditor):
    def build_bee(
        self,
        word_list: File | None = None,
        rules: Iterable[str] = ("online",),
        size: int = STANDARD_SIZE,
        *,
        replaces_list: bool = False,
    ) -> list[queries.Build]:
        with self._using(word_list, replaces_list) as choice:
            return build.build(self.archive, choice, several(rules), size)

    def import_bee(self, paths: Iterable[File], *, replaces_day: bool = False) -> history.Imported:
        if not (files := list(map(Path, several(paths)))):
            raise InputError("Give a file or a folder to import.")
        return history.import_days(self.archive, files, replaces_day=replaces_day)

    def learn_words(
        self, name: str, base: str | None = None, until: Date | None = None, *, replaces_list: bool = False
    ) -> Change:
        draft = partial(
            learning.learned, self.archive, name, base, day_or_none(until), replaces_list=replaces_list
        )
        with lists.following(self.archive):
            return lists.replace_with(self.archive, draft)

    def plan_bee(
        self,
        first: Date | None = None,
        day_count: int = 7,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        bounds: Filter | None = None,
        without: str | None = None,
        level: str | None = None,
        seed: str = "",
        dry_run: bool = False,
        replaces_list: bool = False,
    ) -> list[BeeReview]:
        wishes: dict[str, Any] = {**vars(bounds or Filter()), "without": without}
        reviews = self.plan_days(
            "bee",
            first,
            day_count,
            word_list,
            rules,
            level=level,
            seed=seed,
            dry_run=dry_run,
            replaces_list=replaces_list,
            **wishes,
        )
        return cast(list[BeeReview], reviews)

    def daily_bee(
        self,
        day: Date | None = None,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        level: str | None = None,
        dry_run: bool = False,
        replaces_list: bool = False,
    ) -> Puzzle:
        """Give a stored day. Only today's is picked if it is empty."""
        request = request_for("bee", word_list, rules, replaces_list)
        return puzzle_of(self.bee_edition(request, day, level=level, dry_run=dry_run))

    def bee_edition(
        self, request: editing.Request, day: Date | None, *, level: str | None, dry_run: bool
    ) -> Edition:
        """Do as `daily_bee` does, and give the day as readers get it."""
        with self._on_stage(dry_run, picks_by_secret=True) as archive:
            if stored := _stored_unless_today(archive, request, day_or_none(day)):
                return stored
            planning = editing.Planning(wishes=wishes_for(GAME, level, {}), points_the_calendar=False)
            return editing.plan(archive, request, planning).editions[0]

    def set_bee(
        self,
        day: Date,
        letters: str,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        replaces_day: bool = False,
    ) -> Puzzle:
        return puzzle_of(self.set_day("bee", day, letters, word_list, rules, replaces_day=replaces_day))

    def veto_bee(
        self,
        day: Date,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        replaces_day: bool = False,
    ) -> Puzzle:
        return self.veto_bee_days([day], word_list, rules, replaces_day=replaces_day)[0]

    def veto_bee_days(
        self,
        vetoed: Iterable[Date],
        word_list: File | None = None,
        rules: str | None = None,
        *,
        level: str | None = None,
        replaces_day: bool = False,
    ) -> list[Puzzle]:
        new = self.veto_days("bee", vetoed, word_list, rules, level=level, replaces_day=replaces_day)
        return list(map(puzzle_of, new))

    def remove_bee(
        self,
        day: Date,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        replaces_day: bool = False,
    ) -> None:
        self.remove_day("bee", day, word_list, rules, replaces_day=replaces_day)


def _stored_unless_today(archive: Archive, request: editing.Request, day: date | None) -> Edition | None:
    """Give None only if today is wanted, and is still to be picked."""
    with archive.reading() as connection:
        own = calendars.of(connection, GAME)
        today = calendars.today(connection, own, clock.now())
        when = day or today
        named = calendar_named(connection, GAME, request.word_list, request.rules)
        for edition in editions.for_readers(connection, named, when, when):
            return edition
        for other in editions.exact(connection, own, when, when):
            raise InputError(
                f"The Bee of {when} is from {other.list_name} under {other.stored.rules} rules, and a day "
                "has only one. Leave out --words and --rules. For another list: puzzle-archive bee pick"
            )
        if when != today:
            raise calendars.missing(connection, GAME, when)
    return None


EDITOR = BeeEditor
