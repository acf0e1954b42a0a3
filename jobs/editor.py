"""All that the writing commands do, for Python too. `docs/python.md` pairs each method with its command."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, cast

from archive import config, games
from archive.bee import STANDARD_SIZE, Puzzle
from archive.bee.game import BeeReview, puzzle_of
from archive.bee.picking import Filter
from archive.boggle.boards import open_boards
from archive.dates import as_day
from archive.days import editions, queries
from archive.days.editions import Edition, Review
from archive.days.values import MADE, Wishes
from archive.db import Archive, journal, open_for_writing
from archive.db.opening import Target, locate, open_for_exporting
from archive.db.rehearsal import rehearsal
from archive.errors import InputError
from archive.export.answers import SUFFIXES
from archive.export.changes import Exported
from archive.grids import KINDS, ROTATIONAL, Size
from archive.levels import checked_level
from archive.query import bee, sanalouhos, words
from archive.query.grids import GridCount, WordCount
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.sightings import Sighting
from archive.state.folder import Dumped
from archive.tracing.shape import Shape
from archive.words import ENGLISH, FINNISH, Alphabet, WordList
from archive.words.edits import Change
from jobs import export, lists, state
from jobs.bee import build, history
from jobs.boggle import store as boggle
from jobs.days import editing
from jobs.games import job_of
from jobs.grids import count
from jobs.grids.shards import Workers
from jobs.runtime import clock
from jobs.sanalouhos import days as boards
from jobs.sanalouhos import due_days, dump, make
from jobs.sanalouhos.make import Order
from jobs.sanalouhos.sources import Host, saved
from jobs.words import drafts
from jobs.words.resolve import Choice, calendar_named, resolve
from jobs.words.store import LOCK, several

__all__ = ["Editor", "Host", "Order"]

log = logging.getLogger(__name__)


File = str | Path
Date = date | str


class Editor:
    """An archive that is open for writing. It is created or migrated if need be, and needs no closing."""

    def __init__(self, target: Target = None) -> None:
        self.archive = open_for_writing(target)
        lists.follow_calendars(self.archive)

    @classmethod
    def existing(cls, target: Target = None) -> "Editor":
        """For exports. It creates no archive, and also serves a user who cannot write this one."""
        return cls._of(open_for_exporting(target))

    @classmethod
    def unopened(cls, target: Target = None) -> "Editor":
        """For dry runs. It neither creates nor migrates the archive."""
        return cls._of(locate(target, writable=True))

    def set_config(self, key: str, value: File) -> None:
        self._put_config(key, config.value_of(key, value))

    def unset_config(self, key: str) -> None:
        self._put_config(key, None)

    def add_words(self, source: File, *, replaces_list: bool = False, **options: Any) -> WordList:
        """The options are the fields of `jobs.words.drafts.Cleaning`."""
        with lists.following(self.archive):
            return lists.add(
                self.archive, str(source), drafts.Cleaning(**options), replaces_list=replaces_list
            )

    def edit_words(
        self, name: str, *, since: Date | None = None, dry_run: bool = False, **options: Any
    ) -> lists.Edit:
        """The options are the fields of `jobs.words.drafts.WordEdit`."""
        with self._on_stage(dry_run) as archive, lists.following(archive):
            return lists.edit(archive, name, as_day(since) if since else None, drafts.WordEdit(**options))

    def learn_words(
        self, name: str, base: str | None = None, until: Date | None = None, *, replaces_list: bool = False
    ) -> Change:
        with lists.following(self.archive):
            return lists.learn(
                self.archive, name, base, as_day(until) if until else None, replaces_list=replaces_list
            )

    def set_default_words(
        self, name: str, *, keeps_days: bool | None = None, replaces_day: bool = False
    ) -> None:
        with lists.following(self.archive):
            lists.set_default(self.archive, name, keeps_days=keeps_days, replaces_day=replaces_day)

    def remove_words(self, name: str) -> None:
        with lists.following(self.archive):
            lists.remove(self.archive, name)

    def plan_days(
        self,
        game: str,
        first: Date | None = None,
        day_count: int = 7,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        level: str | None = None,
        seed: str | None = None,
        dry_run: bool = False,
        replaces_list: bool = False,
        **wishes: object,
    ) -> list[Review]:
        """`wishes` are the game's own, such as the Bee's `min_points`."""
        own = {name: value for name, value in wishes.items() if value is not None}
        if unknown := own.keys() - {wish.name for wish in games.daily(game).wishes}:
            raise InputError(f"{game} has no wish called {min(unknown)}.")
        wished, start = Wishes(level and checked_level(level), own), as_day(first) if first else None
        with (
            self._on_stage(dry_run) as archive,
            _editing(archive, game, word_list, rules, replaces_list) as which,
        ):
            return editing.plan(archive, which, start, day_count, wished, seed)

    def set_day(
        self,
        game: str,
        day: Date,
        puzzle: File,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        replaces_day: bool = False,
    ) -> Edition:
        with _editing(self.archive, game, word_list, rules) as which:
            return editing.set_day(self.archive, which, as_day(day), str(puzzle), replaces_day=replaces_day)

    def veto_days(
        self,
        game: str,
        vetoed: Iterable[Date],
        word_list: File | None = None,
        rules: str | None = None,
        *,
        level: str | None = None,
        replaces_day: bool = False,
    ) -> list[Edition]:
        if not (dates := list(dict.fromkeys(map(as_day, several(vetoed))))):
            raise InputError("Give a day to veto.")
        with _editing(self.archive, game, word_list, rules) as which:
            return editing.veto(self.archive, which, dates, level, replaces_day=replaces_day)

    def remove_day(
        self,
        game: str,
        day: Date,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        replaces_day: bool = False,
    ) -> None:
        which = editing.Which(games.daily(game), Choice(_typed(word_list)), rules)
        editing.remove(self.archive, which, as_day(day), replaces_day=replaces_day)

    def build_bee(
        self,
        word_list: File | None = None,
        rules: Iterable[str] = ("online",),
        size: int = STANDARD_SIZE,
        *,
        replaces_list: bool = False,
    ) -> list[bee.Build]:
        with self._using(word_list, replaces_list) as choice:
            return build.build(self.archive, choice, several(rules), size)

    def import_bee(self, paths: Iterable[File], *, replaces_day: bool = False) -> history.Imported:
        if not (files := list(map(Path, several(paths)))):
            raise InputError("Give a file or a folder to import.")
        return history.import_days(self.archive, files, replaces_day=replaces_day)

    def plan_bee(
        self,
        first: Date | None = None,
        day_count: int = 7,
        word_list: File | None = None,
        rules: str = "online",
        *,
        bounds: Filter | None = None,
        without: str | None = None,
        level: str | None = None,
        seed: str = "",
        dry_run: bool = False,
        replaces_list: bool = False,
    ) -> list[BeeReview]:
        wishes: dict[str, Any] = {**vars(bounds or Filter()), "without": without}
        options: dict[str, Any] = {
            "level": level,
            "seed": seed,
            "dry_run": dry_run,
            "replaces_list": replaces_list,
        }
        return cast(
            list[BeeReview], self.plan_days("bee", first, day_count, word_list, rules, **options, **wishes)
        )

    def daily_bee(
        self,
        day: Date | None = None,
        word_list: File | None = None,
        rules: str = "online",
        *,
        level: str | None = None,
        dry_run: bool = False,
        replaces_list: bool = False,
    ) -> Puzzle:
        day = as_day(day) if day else None
        with self._on_stage(dry_run) as archive:
            lists.follow(archive)
            with archive.reading() as connection:
                calendar = calendar_named(connection, games.daily("bee"), _typed(word_list), rules)
                today = queries.today(connection, calendar, clock.now())
                for published in editions.exact(connection, calendar, day or today, min(day or today, today)):
                    return puzzle_of(published)  # it needs no list, which may be gone
            with _editing(archive, "bee", word_list, rules, replaces_list) as which:
                return puzzle_of(editing.plan_one(archive, which, day, level))

    def set_bee(
        self,
        day: Date,
        letters: str,
        word_list: File | None = None,
        rules: str = "online",
        *,
        replaces_day: bool = False,
    ) -> Puzzle:
        return puzzle_of(self.set_day("bee", day, letters, word_list, rules, replaces_day=replaces_day))

    def veto_bee(
        self, day: Date, word_list: File | None = None, rules: str = "online", *, replaces_day: bool = False
    ) -> Puzzle:
        return self.veto_bee_days([day], word_list, rules, replaces_day=replaces_day)[0]

    def veto_bee_days(
        self,
        vetoed: Iterable[Date],
        word_list: File | None = None,
        rules: str = "online",
        *,
        level: str | None = None,
        replaces_day: bool = False,
    ) -> list[Puzzle]:
        new = self.veto_days("bee", vetoed, word_list, rules, level=level, replaces_day=replaces_day)
        return list(map(puzzle_of, new))

    def remove_bee(
        self, day: Date, word_list: File | None = None, rules: str = "online", *, replaces_day: bool = False
    ) -> None:
        self.remove_day("bee", day, word_list, rules, replaces_day=replaces_day)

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
        plain_q: bool = False,
        replaces_list: bool = False,
    ) -> boggle.Added:
        """`source` is a file of boards, or one board's letters."""
        with self.archive.reading() as connection:
            alphabet = resolve(connection, Choice(str(word_list or "scowl"))).recipe.alphabet
        sides = Shape.parse(str(shape)) if shape else None
        boards = open_boards(str(source), alphabet, sides, rules, plain_q=plain_q)
        with self._using(word_list or "scowl", replaces_list) as choice:
            return boggle.add(self.archive, choice, boards)

    def add_sanalouhos(
        self, day: Date, letters: File, word_list: File | None = None, *, replaces: bool = False
    ) -> sanalouhos.Board:
        """`replaces`, here and below, allows both a different board and a list from another source."""
        [board] = self._add_boards(
            [saved.read(as_day(day), str(letters), self._alphabet(word_list))], word_list, replaces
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
        try:
            loaded = self._add_boards(sightings, word_list, replaces)
        finally:
            due_days.carry_on_after(self.archive, sightings)
        for board in loaded:
            if board.source == MADE and board.counts and not board.counts.solution_count:
                raise InputError(
                    f"The boards are stored, but the made one of {board.day} has no solution with "
                    f"{board.word_list}. Load them again with the --words that made them."
                )
        return loaded

    def fetch_sanalouhos(
        self,
        days: Iterable[Date] | None = None,
        site: Host | None = None,
        source: str = "auto",
        word_list: File | None = None,
        *,
        replaces: bool = False,
    ) -> list[sanalouhos.Board]:
        wanted = [clock.helsinki_today()] if days is None else list(map(as_day, several(days)))
        with self._using(word_list or "kotus", replaces, FINNISH) as choice:
            boards.fetch(
                self.archive,
                choice,
                site or Host(),
                wanted,
                source,
                solves_again=bool(word_list),
                asks_again=replaces,
            )
        return self._boards(wanted)

    def make_sanalouhos(
        self, first: Date, order: Order, word_list: File | None = None, *, replaces: bool = False
    ) -> list[sanalouhos.Board]:
        with self._using(word_list or "kotus", replaces, FINNISH) as choice:
            days = make.make_days(self.archive, choice, order, as_day(first), replaces_board=replaces)
        return self._boards(days)

    def veto_sanalouhos(
        self, day: Date, *, level: str | None = None, replaces_board: bool = False
    ) -> sanalouhos.Board:
        self.veto_days("sanalouhos", [day], level=level, replaces_day=replaces_board)
        return self._boards([as_day(day)])[0]

    def remove_sanalouhos(self, day: Date, *, replaces_board: bool = False) -> None:
        self.remove_day("sanalouhos", day, replaces_day=replaces_board)

    def move_sanalouhos(self, day: Date, new_day: Date, *, replaces_board: bool = False) -> sanalouhos.Board:
        which = editing.Which(games.daily("sanalouhos"), Choice())
        editing.move(self._followed(), which, as_day(day), as_day(new_day), replaces_day=replaces_board)
        return self._boards([as_day(new_day)])[0]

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
        if file_format not in SUFFIXES:
            raise InputError(f"The format of answers is {' or '.join(SUFFIXES)}.")
        wanted = export.Wanted(_typed(word_list), rules, size, takes_over)
        return job_of(games.daily(puzzle).name).export_answers(
            self._followed(), Path(folder), file_format, wanted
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
        return export.site(
            self._followed(), Path(folder), export.Wanted(_typed(word_list), rules, size, takes_over)
        )

    def export_days(
        self,
        folder: File,
        first: Date | None = None,
        day_count: int | None = None,
        puzzle: str = "bee",
        file_format: str = "pdf",
        word_list: File | None = None,
        rules: str = "online",
        *,
        takes_over: bool = False,
    ) -> Exported:
        wanted, start = (
            export.Wanted(_typed(word_list), rules, takes_over=takes_over),
            as_day(first) if first else None,
        )
        return export.days(
            self._followed(), Path(folder), games.daily(puzzle), start, day_count, file_format, wanted
        )

    def dump(self, folder: File, *, with_history: bool = False) -> Dumped:
        return state.dump(self._followed(), Path(folder), with_history)

    def restore(self, folder: File) -> int:
        return state.restore(self.archive, Path(folder))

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

    @classmethod
    def _of(cls, archive: Archive) -> "Editor":
        editor = cls.__new__(cls)
        editor.archive = archive
        return editor

    def _followed(self) -> Archive:
        """So that no export publishes what a killed change to a list left."""
        lists.follow(self.archive)
        return self.archive

    def _put_config(self, key: str, value: str | None) -> None:
        with self.archive.writing() as connection:
            journal.hold(connection)
            before = config.values(connection)
            config.put(connection, key, value)
            if config.values(connection) != before:
                journal.add(connection, clock.now(), f"{'Unset' if value is None else 'Set'} {key}.", value)

    def _using(
        self, word_list: File | None, replaces_list: bool = False, alphabet: Alphabet = ENGLISH
    ) -> AbstractContextManager[Choice]:
        return _using(self.archive, word_list, replaces_list, alphabet)

    @contextmanager
    def _on_stage(self, dry_run: bool) -> Iterator[Archive]:
        with rehearsal(self.archive, LOCK) if dry_run else nullcontext(self.archive) as archive:
            yield archive
        if dry_run:
            log.info("That was a dry run, and nothing was written.")


def _using(
    archive: Archive, word_list: File | None, replaces_list: bool, alphabet: Alphabet = ENGLISH
) -> AbstractContextManager[Choice]:
    return lists.using(archive, Choice(_typed(word_list), alphabet, replaces_list))


@contextmanager
def _editing(
    archive: Archive, name: str, word_list: File | None, rules: str | None, replaces_list: bool = False
) -> Iterator[editing.Which]:
    """Without a word list, a game's one calendar goes on with its own. The others go by the default list."""
    game, choice = games.daily(name), Choice(replaces_list=replaces_list)
    with archive.reading() as connection:
        calendar = queries.find(connection, game, rules=rules)
    if word_list or (calendar.id and not game.has_a_calendar_for_each_list):
        choice = replace(
            job_of(name).list_for(str(word_list or calendar.word_list)), replaces_list=replaces_list
        )
    with lists.using(archive, choice):
        yield editing.Which(game, choice, rules)


def _size(given: Size | int | str) -> Size:
    return Size(*given) if isinstance(given, tuple) else Size.parse(str(given))


def _typed(word_list: File | None) -> str | None:
    return None if word_list is None else str(word_list)
