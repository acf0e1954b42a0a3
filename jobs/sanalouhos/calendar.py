"""The made boards' side of a calendar: how their days are stored, made and checked."""

from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from archive.calendar.days import Change, Entry, Words
from archive.db import sanalouhos
from archive.db.calendars import Key
from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.query import made_days
from archive.query import sanalouhos as query
from archive.sanalouhos.sightings import MADE, Sighting
from jobs.calendar.keeper import Keeper
from jobs.runtime import clock
from jobs.runtime.runs import Run
from jobs.sanalouhos.make import Wishes, Workshop
from jobs.sanalouhos.solve import JOB

if TYPE_CHECKING:
    from archive.sanalouhos.making import Made
    from archive.sanalouhos.solver import SolvedBoard, Solver


class BoardCalendar(Keeper):
    noun = "board"
    usual_zone = query.HELSINKI

    def __init__(self, connection: Connection, run: Run, key: Key) -> None:
        super().__init__(connection, run, key)
        self._workshops: dict[str, Workshop] = {}
        self._solved: dict[tuple[str, Words], SolvedBoard] = {}

    @staticmethod
    def keys(connection: Connection) -> list[Key]:
        return [Key(JOB, name) for name in made_days.word_lists(connection)]

    def entries(self, first: date, last: date) -> dict[date, Entry]:
        return made_days.entries(self.connection, self.key.word_list, first, last)

    def write(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if (entry := change.after) is None:
                sanalouhos.remove_board(self.connection, change.day, clock.now())
                continue
            if not change.keeps_puzzle:
                board = Sighting(change.day, entry.name, MADE, is_confirmed=True, wishes=entry.wishes)
                sanalouhos.save_board(self.connection, board, clock.now())
            solved = self._solve(entry.name, entry.words)
            sanalouhos.save_solutions(self.connection, change.day, solved, self.key.word_list, self.digest)

    def pick(self, day: date, wishes: str) -> Entry | None:
        wished = Wishes.parse(wishes)
        wished = replace(wished, level=wished.level or self.usual_level)
        with suppress(InputError):
            if wishes not in self._workshops:
                self._workshops[wishes] = self._workshop(day, wished)
            return self.entry(self._workshops[wishes].make(day), wished)
        return None

    def entry(self, made: "Made", wishes: Wishes) -> Entry:
        return Entry(made.letters, self._remember(made.letters, made.solved), str(wishes))

    def words_now(self, entry: Entry) -> Words:
        with suppress(LimitError):
            return self._remember(entry.name, self._solver.solve(entry.name))
        return ()

    def words_amended(self, entry: Entry, struck: Set[str], given: Set[str]) -> Words:
        kept = {*entry.words, *given} - struck
        found = self._remember(entry.name, query.solve_with(entry.name, kept))
        return found or self._remember(entry.name, query.solve_with(entry.name, kept | self._laid(entry)))

    def faults(self, entry: Entry, words: Words) -> list[str]:
        if not words:
            return [f"cannot be solved with {self.key.word_list}"]
        if words == entry.words or not entry.words:
            return []
        if lost := sorted(self._laid(entry).difference(words)):
            return [f"has lost {', '.join(lost)} from its solution"]
        before, now = (self._solve(entry.name, each).counts.solution_count for each in (entry.words, words))
        most = max(before, Wishes.parse(entry.wishes).most_solutions)
        return [f"now has {plural(now, 'solution')}"] if now > most else []

    def marks(self) -> Iterable[tuple[date, str]]:
        """The letters and the laid words of each stored board, which a new one must not repeat."""
        yield from ((board.day, board.letters) for board in query.boards(self.connection))
        yield from query.laid_words(self.connection).items()

    def _workshop(self, day: date, wishes: Wishes) -> Workshop:
        """Its seed comes from the archive, so that a dry run makes the boards that the real run will."""
        on_record = query.ever_stored(self.connection)
        seed = f"{self.key.word_list}/{day}/{len(on_record)}"
        avoided = [mark for _, mark in (*on_record, *self.marks())]
        using = made_days.pool(self.connection, wishes.pool) if wishes.pool else None
        wishes = replace(wishes, theme=[word for word in wishes.theme if word in self.word_list.words])
        return Workshop(self.run, self.word_list, self.frequencies, wishes, using, seed, avoided)

    def _remember(self, letters: str, solved: "SolvedBoard") -> Words:
        """The words of a solved board, or none if it has no solution."""
        self._solved[letters, tuple(solved.words)] = solved
        return tuple(solved.words) if solved.counts.solution_count else ()

    def _solve(self, letters: str, words: Words) -> "SolvedBoard":
        return self._solved.get((letters, words)) or query.solve_with(letters, words)

    def _laid(self, entry: Entry) -> set[str]:
        return {placement.word for placement in next(self._solve(entry.name, entry.words).solutions())}

    @cached_property
    def _solver(self) -> "Solver":
        from archive.sanalouhos.solver import Solver

        return Solver(self.word_list, starts_uncompiled=False)
