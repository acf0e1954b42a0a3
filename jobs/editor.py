"""All that the writing commands do, for Python too. `docs/python.md` pairs each method with its command."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import Unpack

from archive import config
from archive.bee import RULES, STANDARD_SIZE, Puzzle
from archive.bee.picking import Filter, standards
from archive.boggle.boards import open_boards
from archive.dates import parse_day
from archive.db import open_archive, open_for_writing
from archive.db.bee_days import Series
from archive.db.opening import Target
from archive.errors import InputError
from archive.export.answers import SUFFIXES
from archive.export.changes import Exported
from archive.grids import KINDS, ROTATIONAL, Size
from archive.query import bee, bee_days, sanalouhos, words
from archive.query.grids import GridCount, WordCount
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.sightings import MADE, Sighting
from archive.tracing.shape import Shape
from archive.words import ENGLISH, FINNISH, Alphabet, WordList
from archive.words.edits import Change
from jobs import export, lists
from jobs.bee import build, days, history
from jobs.boggle import store as boggle
from jobs.grids import count
from jobs.grids.shards import Workers
from jobs.runtime import clock
from jobs.sanalouhos import days as boards
from jobs.sanalouhos import dump
from jobs.sanalouhos.make import Order, make_days
from jobs.sanalouhos.sources import Site, saved
from jobs.words import drafts
from jobs.words.resolve import Choice, resolve
from jobs.words.store import several

__all__ = ["Editor", "Order", "Site"]

File = str | Path
Day = date | str


class Editor:
    """An archive that is open for writing. It is created or migrated if need be, and needs no closing."""

    def __init__(self, target: Target = None) -> None:
        self.archive = open_for_writing(target)

    @classmethod
    def existing(cls, target: Target = None) -> "Editor":
        """For exports. It creates no archive, and also serves a user who cannot write this one."""
        editor = cls.__new__(cls)
        editor.archive = open_archive(target)
        return editor

    def set_config(self, key: str, value: File) -> None:
        checked = config.value_of(key, value)
        with self.archive.writing() as connection:
            config.put(connection, key, checked)

    def unset_config(self, key: str) -> None:
        with self.archive.writing() as connection:
            config.put(connection, key, None)

    def add_words(self, source: File, **options: Unpack[drafts.AddOptions]) -> WordList:
        with lists.following(self.archive):
            return lists.add(self.archive, str(source), **options)

    def edit_words(self, name: str, **options: Unpack[drafts.EditOptions]) -> Change:
        with lists.following(self.archive):
            return lists.edit(self.archive, name, **options)

    def learn_words(
        self, name: str, base: str | None = None, until: Day | None = None, *, replaces_list: bool = False
    ) -> Change:
        with lists.following(self.archive):
            return lists.learn(
                self.archive, name, base, _day(until) if until else None, replaces_list=replaces_list
            )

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
        with self._using(word_list, replaces_list) as choice:
            return build.build(self.archive, choice, several(rules), size)

    def import_bee(self, paths: Iterable[File], *, replaces_day: bool = False) -> history.Imported:
        return history.import_days(self.archive, map(Path, several(paths)), replaces_day=replaces_day)

    def plan_bee(
        self,
        first: Day | None = None,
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
        wanted, first = list(standards(bounds, without)), _day(first or clock.local_today())
        with self._using(word_list, replaces_list) as choice:
            return days.plan(self.archive, choice, rules, first, day_count, wanted, seed, is_dry_run=dry_run)

    def daily_bee(
        self,
        day: Day | None = None,
        word_list: File | None = None,
        rules: str = "online",
        *,
        replaces_list: bool = False,
    ) -> Puzzle:
        day = _day(day or clock.local_today())
        with self.archive.reading() as connection:  # a published day needs no list, which may be gone
            series = Series(str(word_list or words.default_name(connection)), rules)
            if day <= clock.local_today() and (found := bee_days.puzzles(connection, series, day, day)):
                return found[day]
        with self._using(word_list, replaces_list) as choice:
            return days.daily(self.archive, choice, rules, day)

    def set_bee(
        self,
        day: Day,
        letters: str,
        word_list: File | None = None,
        rules: str = "online",
        *,
        replaces_day: bool = False,
    ) -> Puzzle:
        with self._using(word_list) as choice:
            return days.set_day(self.archive, choice, rules, _day(day), letters, replaces_day=replaces_day)

    def veto_bee(
        self, day: Day, word_list: File | None = None, rules: str = "online", *, replaces_day: bool = False
    ) -> Puzzle:
        with self._using(word_list) as choice:
            return days.veto(self.archive, choice, rules, _day(day), replaces_day=replaces_day)

    def count_grids(
        self,
        size: Size | int | str,
        kinds: Iterable[str] = KINDS,
        symmetry: str = ROTATIONAL,
        workers: Workers | None = None,
    ) -> list[GridCount]:
        return count.count(self.archive, _size(size), list(dict.fromkeys(several(kinds))), workers, symmetry)

    def count_grids_by_words(
        self, size: Size | int | str, kinds: Iterable[str] = KINDS, workers: Workers | None = None
    ) -> list[WordCount]:
        return count.count_by_words(self.archive, _size(size), list(dict.fromkeys(several(kinds))), workers)

    def count_squares(self, largest: int = count.BUILT_SQUARES) -> list[GridCount]:
        return count.count_squares(self.archive, largest)

    def add_boggle(
        self,
        source: File,
        word_list: File | None = None,
        rules: str | None = None,
        shape: Shape | str | None = None,
        *,
        replaces_list: bool = False,
    ) -> boggle.Added:
        """`source` is a file of boards, or one board's letters."""
        with self.archive.reading() as connection:
            alphabet = resolve(connection, Choice(str(word_list or "scowl"))).recipe.alphabet
        boards = open_boards(str(source), alphabet, Shape.parse(str(shape)) if shape else None, rules)
        with self._using(word_list or "scowl", replaces_list) as choice:
            return boggle.add(self.archive, choice, boards)

    def add_sanalouhos(
        self, day: Day, letters: File, word_list: File | None = None, *, replaces: bool = False
    ) -> sanalouhos.Board:
        """`replaces`, here and below, allows both a different board and a list from another source."""
        [board] = self._add_boards(
            [saved.read(_day(day), str(letters), self._alphabet(word_list))], word_list, replaces
        )
        return board

    def load_sanalouhos(
        self,
        path: File,
        word_list: File | None = None,
        date_order: str | None = None,
        *,
        replaces: bool = False,
    ) -> list[sanalouhos.Board]:
        sightings = dump.load(Path(path), date_order, self._alphabet(word_list))
        loaded = self._add_boards(sightings, word_list, replaces)
        for board in loaded:
            if board.source == MADE and board.counts and not board.counts.solution_count:
                raise InputError(
                    f"The boards are stored, but the made one of {board.day} has no solution with "
                    f"{board.word_list}. Load them again with the --words that made them."
                )
        return loaded

    def fetch_sanalouhos(
        self,
        days: Iterable[Day] | None = None,
        site: Site | None = None,
        source: str = "auto",
        word_list: File | None = None,
        *,
        replaces: bool = False,
    ) -> list[sanalouhos.Board]:
        wanted = [clock.helsinki_today()] if days is None else list(map(_day, several(days)))
        with self._using(word_list or "kotus", replaces, FINNISH) as choice:
            boards.fetch(
                self.archive,
                choice,
                site or Site(),
                wanted,
                source,
                solves_again=bool(word_list),
                asks_again=replaces,
            )
        return self._boards(wanted)

    def make_sanalouhos(
        self, first: Day, order: Order, word_list: File | None = None, *, replaces: bool = False
    ) -> list[sanalouhos.Board]:
        with self._using(word_list or "kotus", replaces, FINNISH) as choice:
            days = make_days(self.archive, choice, order, _day(first), replaces_board=replaces)
        return self._boards(days)

    def remove_sanalouhos(self, day: Day) -> None:
        boards.remove(self.archive, _day(day))

    def move_sanalouhos(self, day: Day, new_day: Day, *, replaces_board: bool = False) -> sanalouhos.Board:
        boards.move(self.archive, _day(day), _day(new_day), replaces_board=replaces_board)
        return self._boards([_day(new_day)])[0]

    def export_answers(
        self,
        folder: File,
        puzzle: str = "bee",
        file_format: str = "text",
        word_list: File | None = None,
        rules: str = "online",
        size: int = STANDARD_SIZE,
        *,
        takes_over: bool = False,
    ) -> Exported:
        if puzzle not in ("bee", "sanalouhos") or file_format not in SUFFIXES:
            raise InputError(f"Answers are for bee or sanalouhos, as {' or '.join(SUFFIXES)}.")
        if puzzle == "sanalouhos":
            return export.sanalouhos_answers(self.archive, Path(folder), file_format, takes_over=takes_over)
        return export.bee_answers(
            self.archive, Path(folder), file_format, _typed(word_list), rules, size, takes_over=takes_over
        )

    def export_site(
        self,
        folder: File,
        word_list: File | None = None,
        rules: str = "online",
        size: int = STANDARD_SIZE,
        *,
        takes_over: bool = False,
    ) -> Exported:
        return export.site(self.archive, Path(folder), _typed(word_list), rules, size, takes_over=takes_over)

    def export_days(
        self,
        folder: File,
        first: Day | None = None,
        day_count: int | None = None,
        puzzle: str = "bee",
        file_format: str = "pdf",
        word_list: File | None = None,
        rules: str = "online",
        *,
        takes_over: bool = False,
    ) -> Exported:
        wanted = (_day(first) if first else None, day_count, puzzle, file_format, _typed(word_list), rules)
        return export.days(self.archive, Path(folder), *wanted, takes_over=takes_over)

    def _add_boards(
        self, sightings: list[Sighting], word_list: File | None, replaces: bool
    ) -> list[sanalouhos.Board]:
        with self._using(word_list or "kotus", replaces, FINNISH) as choice:
            boards.add(self.archive, choice, sightings, solves_again=bool(word_list), replaces_board=replaces)
        return self._boards(sighting.day for sighting in sightings)

    def _boards(self, days: Iterable[date]) -> list[sanalouhos.Board]:
        with self.archive.reading() as connection:
            wanted = set(days)
            return [board for board in sanalouhos.boards(connection) if board.day in wanted]

    def _alphabet(self, word_list: File | None) -> Alphabet:
        with self.archive.reading() as connection:
            return board_alphabet(words.letters_of(connection, str(word_list or "kotus")))

    @contextmanager
    def _using(
        self, word_list: File | None, replaces_list: bool = False, alphabet: Alphabet = ENGLISH
    ) -> Iterator[Choice]:
        with lists.using(self.archive, Choice(_typed(word_list), alphabet, replaces_list)) as choice:
            yield choice


def _day(given: Day) -> date:
    """A datetime passes for a date, and would be stored with its time."""
    return parse_day(str(given.date() if isinstance(given, datetime) else given))


def _size(given: Size | int | str) -> Size:
    return Size(*given) if isinstance(given, tuple) else Size.parse(str(given))


def _typed(word_list: File | None) -> str | None:
    return None if word_list is None else str(word_list)
