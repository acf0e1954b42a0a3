"""How the days of made boards are made, read and checked."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection
from typing_extensions import override

from archive.days.setter import Setter
from archive.days.values import Day
from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.levels import ANY, EASY, HARD, MEDIUM
from archive.query import sanalouhos as query
from archive.sanalouhos.board import board_alphabet, parse_board
from archive.sanalouhos.tables import pool
from archive.text import MEGABYTE, file_named, read_text
from archive.words import WordList

if TYPE_CHECKING:
    from archive.sanalouhos.making import Made
    from archive.sanalouhos.solver import Solver

_BY_CHOICE_OF_WORDS = (EASY, MEDIUM, HARD, ANY)


class LevelMaker:
    """Makes a row of different boards, each at its level or as near to it as the words allow."""

    def __init__(
        self,
        word_list: WordList,
        frequencies: Mapping[str, float],
        wishes: Mapping[str, Any],
        using: Collection[str] | None,
        seed: int | str | None,
        avoided: Iterable[str],
        tell: Callable[[str], None],
    ) -> None:
        from archive.sanalouhos.making import Maker

        self._tell, self._left = tell, list(_BY_CHOICE_OF_WORDS)
        self._maker = Maker(
            word_list,
            frequencies=frequencies,
            using=using,
            theme=wishes.get("theme", ()),
            most_solutions=wishes.get("most_solutions", 1),
            seed=seed,
            avoided=avoided,
        )

    def make(self, wanted: str) -> "Made":
        for level in _BY_CHOICE_OF_WORDS[_BY_CHOICE_OF_WORDS.index(wanted) : -1]:
            if level in self._left:
                try:
                    return self._maker.make(level)
                except InputError:
                    self._left.remove(level)
                    self._tell(f"The words make no more {level} boards, so those will have rarer words.")
        return self._maker.make(ANY)


class BoardSetter(Setter):
    @override
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        with suppress(InputError):
            if (key := repr(wishes)) not in self._makers:
                self._makers[key] = self._maker(when, wishes)
            made = self._makers[key].make(level)
            return Day(made.letters, tuple(made.solved.words))
        return None

    @override
    def read(self, typed: str) -> Day:
        text = read_text(path, MEGABYTE) if (path := file_named(typed)) else typed
        letters = parse_board(text, board_alphabet(self.material.word_list.alphabet.letters))
        solved = self._solver.solve(letters)
        if not solved.counts.solution_count:
            raise InputError(f"That board has no solution with {self.material.list_name}.")
        return Day(letters, tuple(solved.words))

    @override
    def followed(self, day: Day) -> Day:
        with suppress(LimitError):
            return replace(day, words=tuple(self._solver.solve(day.puzzle).words))
        return day

    @override
    def faults(self, before: Day, after: Day) -> list[str]:
        """A board that had no solution may only have been loaded with the wrong list, so it stays."""
        old, new = (query.solve_with(day.puzzle, day.words).counts.solution_count for day in (before, after))
        if not old:
            return []
        if not new:
            return [f"cannot be solved with {self.material.list_name}"]
        if lost := sorted(laid_words(before) - {*after.words}):
            return [f"has lost {', '.join(lost)} from its solution"]
        return (
            [f"now has {plural(new, 'solution')}"]
            if new > max(old, before.wishes.own.get("most_solutions", 1))
            else []
        )

    def _maker(self, when: date, wishes: Mapping[str, Any]) -> LevelMaker:
        material, connection = self.material, self.material.connection
        on_record = query.ever_stored(connection)
        seed = f"{material.seed}/{when}/{len(on_record)}"
        avoided = [mark for _, mark in (*on_record, *marks(connection))]
        using = pool(connection, wishes["pool"]) if wishes.get("pool") else None
        theme = [word for word in wishes.get("theme", ()) if word in material.word_list.words]
        wishes = {**wishes, "theme": theme}
        return LevelMaker(
            material.word_list, material.frequencies, wishes, using, seed, avoided, material.tell
        )

    @cached_property
    def _makers(self) -> dict[str, LevelMaker]:
        return {}

    @cached_property
    def _solver(self) -> "Solver":
        from archive.sanalouhos.solver import Solver

        return Solver(self.material.word_list, starts_uncompiled=False)


def laid_words(day: Day) -> set[str]:
    """Those of its first solution, if it has one."""
    first = next(query.solve_with(day.puzzle, day.words).solutions(), ())
    return {placement.word for placement in first}


def marks(connection: Connection) -> list[tuple[date, str]]:
    """The letters and the laid words of each stored board, which a new one must not repeat."""
    letters = [(board.day, board.letters) for board in query.boards(connection)]
    return [*letters, *query.laid_words(connection).items()]
