"""How Boggle's days are picked, read and checked."""

from calendar import SUNDAY
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from archive.boggle.boards import open_boards
from archive.boggle.daily import (
    CUBE,
    FLAT,
    NEEDED_COUNTS,
    Board,
    needed_frequency,
    playable,
    shortest_word,
    without_plurals,
)
from archive.boggle.theming import Tiles, laid_together
from archive.boggle.tiles import BLANK
from archive.days.setter import Material, Setter
from archive.days.values import Day, Theme
from archive.errors import InputError
from archive.levels import ANY
from archive.tracing.lines import spells_in_a_line
from archive.tracing.shape import Shape
from archive.words.blocklist import blocked_words

if TYPE_CHECKING:
    from archive.boggle.making import Maker
    from archive.boggle.solver import Solver

_STARTS = 40
_THEME_WORDS = 3


class BoggleSetter(Setter):
    def __init__(self, material: Material) -> None:
        super().__init__(material)
        self._maker = cache(self._new_maker)
        self._solver = cache(self._new_solver)
        self._was_met: dict[tuple[Shape, str], bool] = {}

    @override
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        shape = _shape(wishes, CUBE if when.weekday() == SUNDAY else FLAT)
        rng = self.material.rng(when)
        starts = _STARTS if self._was_met.get((shape, level), True) else 1  # or a poor list would be slow
        if not (made := self._maker(shape).make(NEEDED_COUNTS[level], starts, rng, self._is_fit)):
            return None
        self._used.add(made.board.likeness)
        was_met = self._was_met.setdefault((shape, level), not made.miss)
        day = self._day(made.board)
        faults = sorted(made.board.faults(needed_words(day), level)) if made.miss else []
        if faults and (was_met or starts == _STARTS):
            self.material.tell(
                f"{self.material.list_name} cannot meet the level {level} with some {shape} boards. They are "
                f"the nearest that could be found. That of {when} {' and '.join(faults)}."
            )
        return replace(day, level=None if faults or level == ANY else level)

    @override
    def pick_themed(self, when: date, level: str, wishes: Mapping[str, Any], theme: Theme) -> Day | None:
        has_long_words = len(_fitting(theme, CUBE)) >= 2 * _THEME_WORDS
        shape = _shape(wishes, CUBE if when.weekday() == SUNDAY and has_long_words else FLAT)
        if not (fitting := _fitting(theme, shape)):
            raise InputError(
                f"No word of the theme fits a {shape} board. It needs {shortest_word(shape)} to "
                f"{shape.cell_count * 3 // 4} letters, and no q."
            )
        rng = self.material.rng(when)
        theme_words = frozenset(theme.words)

        def laid(count: int) -> Tiles | None:
            cost_of_a_letter = rng.random() ** 2  # long words leave no room for others
            costs = {word: self.material.theme_uses[word] + cost_of_a_letter * len(word) for word in fitting}
            in_turn = sorted(fitting, key=lambda word: costs[word] + 1.5 * rng.random())
            return laid_together(in_turn, count, shape, rng) or None

        for count in range(min(_THEME_WORDS, len(fitting)), 0, -1):
            maker = self._maker(shape, theme_words)
            if made := maker.make(NEEDED_COUNTS[level], _STARTS, rng, self._is_fit, partial(laid, count)):
                self._used.add(made.board.likeness)
                day = self._day(made.board, theme_words)
                self.material.theme_uses.update(day.theme_words)
                return replace(day, level=None if made.miss or level == ANY else level)
        return None

    @override
    def read(self, typed: str) -> Day:
        boards = open_boards(
            typed, self.material.word_list.alphabet, way_to_shape="put {}: before the letters"
        )
        found = list(islice(boards.letters, 2)) if boards else []
        if not boards or len(found) != 1 or BLANK in found[0]:
            raise InputError("Give one board with no blank, such as pers/latg/sine/ters.")
        for remark in boards.remarks:
            self.material.tell(remark)
        day = self._day(Board(found[0], playable(boards.shape)))
        if not needed_words(day):
            raise InputError(f"That board has no familiar word of {self.material.list_name} to find.")
        return day

    @override
    def followed(self, day: Day) -> Day:
        new = self._day(Board.of(day.puzzle), day.wishes.theme_words)
        return replace(day, words=new.words, bonus_words=new.bonus_words)

    @override
    def faults(self, before: Day, after: Day) -> list[str]:
        board = Board.of(before.puzzle)
        level = before.level or ANY
        return sorted(board.faults(needed_words(after), level) - board.faults(needed_words(before), level))

    def _day(self, board: Board, theme_words: frozenset[str] = frozenset()) -> Day:
        answers = self._solver(board.shape).solve(board.letters).answers
        held = {word for word in theme_words if any(board.paths(word))}
        words = sorted(
            word
            for word in {*held, *(one.word for one in answers)}
            if len(word) >= shortest_word(board.shape)
        )
        familiar = [word for word in words if word in self._familiar or word in held]
        needed = held.union(without_plurals(familiar, self.material.word_list.language))
        bonus_words = tuple(word for word in words if word not in needed)
        return Day(
            board.puzzle, tuple(words), bonus_words, theme_words=tuple(sorted(held.intersection(words)))
        )

    def _is_fit(self, board: Board) -> bool:
        blocked = blocked_words(self.material.word_list.language)
        return board.likeness not in self._used and not spells_in_a_line(board.tiles, board.shape, blocked)

    @cached_property
    def _used(self) -> set[str]:
        return {Board.of(puzzle).likeness for puzzle in self.material.taken.values()} | self.material.vetoed

    @cached_property
    def _familiar(self) -> frozenset[str]:
        """In a list without frequencies, every word is."""
        word_list = self.material.word_list
        known = self.material.frequencies
        least = needed_frequency(word_list.language)
        familiar = (word for word in word_list.words if not known or known.get(word, 0) >= least)
        return frozenset(familiar) - word_list.never_laid

    def _new_maker(self, shape: Shape, theme_words: frozenset[str] = frozenset()) -> "Maker":
        from archive.boggle.making import Maker

        needed = sorted(word for word in self._familiar | theme_words if len(word) >= shortest_word(shape))
        return Maker(replace(self.material.word_list, words=tuple(needed)), shape)

    def _new_solver(self, shape: Shape) -> "Solver":
        from archive.boggle.solver import Solver

        return Solver(self.material.word_list, shape, starts_uncompiled=False)


def _shape(wishes: Mapping[str, Any], usual: Shape) -> Shape:
    return playable(Shape.parse(str(wishes["shape"]))) if "shape" in wishes else usual


def _fitting(theme: Theme, shape: Shape) -> list[str]:
    """A q could be read as the Qu tile."""
    lengths = range(shortest_word(shape), shape.cell_count * 3 // 4 + 1)
    return [word for word in theme.words if len(word) in lengths and "q" not in word]


def needed_words(day: Day) -> list[str]:
    return sorted({*day.words} - {*day.bonus_words})
