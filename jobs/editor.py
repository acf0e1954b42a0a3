"""All that the writing commands do, for Python too. `docs/python.md` pairs each method with its command."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Unpack

from archive.bee import RULES, STANDARD_SIZE, Puzzle
from archive.bee.picking import Filter, standards
from archive.db import open_for_writing
from archive.db.bee_days import Series
from archive.db.opening import Target
from archive.query import bee, bee_days, words
from archive.query.grids import GridCount
from archive.words import ENGLISH, Alphabet, WordList
from archive.words.edits import Change
from jobs import lists
from jobs.bee import build, days, history
from jobs.grids import count
from jobs.runtime import clock
from jobs.words.resolve import Choice
from jobs.words.store import Supply, several

File = str | Path


class Editor:
    """An archive that is open for writing. It is created or migrated if need be, and needs no closing."""

    def __init__(self, target: Target = None) -> None:
        self.archive = open_for_writing(target)

    def add_words(self, source: File, **options: Unpack[lists.AddOptions]) -> WordList:
        with lists.following(self.archive):
            return lists.add(self.archive, str(source), **options)

    def edit_words(self, name: str, **options: Unpack[lists.EditOptions]) -> Change:
        with lists.following(self.archive):
            return lists.edit(self.archive, name, **options)

    def learn_words(
        self, name: str, base: str | None = None, until: date | None = None, *, replaces_list: bool = False
    ) -> Change:
        with lists.following(self.archive):
            return lists.learn(self.archive, name, base, until, replaces_list=replaces_list)

    def set_default_words(self, name: str, *, keeps_days: bool = False, replaces_day: bool = False) -> None:
        lists.set_default(self.archive, name, keeps_days=keeps_days, replaces_day=replaces_day)

    def remove_words(self, name: str) -> None:
        lists.remove(self.archive, name)

    def build_bee(
        self,
        word_list: File | None = None,
        rules: Iterable[str] = RULES,
        size: int = STANDARD_SIZE,
        *,
        replaces_list: bool = False,
    ) -> list[bee.Build]:
        with self._using(word_list, replaces_list) as supply:
            return build.build(self.archive, supply, several(rules), size)

    def import_bee(self, paths: Iterable[File], *, replaces_day: bool = False) -> history.Imported:
        return history.import_days(self.archive, map(Path, several(paths)), replaces_day=replaces_day)

    def plan_bee(
        self,
        first: date | None = None,
        day_count: int = 7,
        word_list: File | None = None,
        rules: str = "online",
        *,
        bounds: Filter | None = None,
        without: str | None = None,
        seed: str = "",
        dry_run: bool = False,
        replaces_list: bool = False,
    ) -> list[bee_days.Day]:
        wanted = list(standards(bounds, without))
        with self._using(word_list, replaces_list) as supply:
            return days.plan(self.archive, supply, rules, first, day_count, wanted, seed, is_dry_run=dry_run)

    def daily_bee(
        self,
        day: date | None = None,
        word_list: File | None = None,
        rules: str = "online",
        *,
        replaces_list: bool = False,
    ) -> Puzzle:
        day = day or clock.local_today()
        with self.archive.reading() as connection:  # a published day needs no list, which may be gone
            series = Series(str(word_list or words.default_name(connection)), rules)
            if day <= clock.local_today() and (found := bee_days.puzzles(connection, series, day, day)):
                return found[day]
        with self._using(word_list, replaces_list) as supply:
            return days.daily(self.archive, supply, rules, day)

    def set_bee(
        self,
        day: date,
        letters: str,
        word_list: File | None = None,
        rules: str = "online",
        *,
        replaces_day: bool = False,
    ) -> Puzzle:
        with self._using(word_list) as supply:
            return days.set_day(self.archive, supply, rules, day, letters, replaces_day=replaces_day)

    def veto_bee(
        self, day: date, word_list: File | None = None, rules: str = "online", *, replaces_day: bool = False
    ) -> Puzzle:
        with self._using(word_list) as supply:
            return days.veto(self.archive, supply, rules, day, replaces_day=replaces_day)

    def count_squares(self, largest: int = count.BUILT_SQUARES) -> list[GridCount]:
        return count.count_squares(self.archive, largest)

    @contextmanager
    def _using(
        self, word_list: File | None, replaces_list: bool = False, alphabet: Alphabet = ENGLISH
    ) -> Iterator[Supply]:
        with lists.following(self.archive):
            yield lists.supply(
                self.archive, Choice(None if word_list is None else str(word_list), alphabet, replaces_list)
            )
