"""Half columns, and the symbols that say how they meet the middle. `README.md` tells the whole method.

A *column* here is the top half of one, with the middle cell if the height is odd. Bit 0 is its bottom cell,
and a set bit is white. The rest of a whole column is the *mirror* column, upside down.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from archive.grids.grid import SHORTEST_WORD, SIDES
from archive.words.arrays import Ints


class Foot(NamedTuple):
    """A class of columns, by their bottom."""

    run: range
    """How many white cells the bottom run has."""
    is_white_below: bool
    """Whether the cell under the middle line is white. With an odd height, that is the middle cell itself."""


class Symbol(NamedTuple):
    """The feet that a column on the left and its mirror on the right may have."""

    left: tuple[int, ...]
    right: tuple[int, ...]

    def mirrored(self) -> "Symbol":
        return Symbol(self.right, self.left)


Band = tuple[Symbol, ...]
"""A symbol for each column from the edge inward. It fixes the colours around the middle line."""

_MANY = SIDES.stop
_EVERY_ROW = -1
_ODD_FEET = (
    Foot(range(1), False),
    Foot(range(1, 2), True),
    Foot(range(2, 3), True),
    Foot(range(3, _MANY), True),
)
_EVEN_FEET = (
    Foot(range(1), False),
    Foot(range(1), True),
    Foot(range(3, _MANY), False),
    Foot(range(1, 2), True),
    Foot(range(2, _MANY), True),
)


def _symbols(text: str) -> tuple[Symbol, ...]:
    return tuple(Symbol(*(tuple(map(int, feet)) for feet in pair.split("|"))) for pair in text.split())


# Each legal way for a down word to meet the middle falls under exactly one symbol of a set. The digits number
# the feet above. A *paired* set holds the mirror image of each symbol, and a *merged* one is the smallest.
_ODD_PAIRED = _symbols("0|0 1|3 3|1 23|23")
_ODD_MERGED = _symbols("0|0 1|3 2|23 3|123")
_EVEN_PAIRED = _symbols("0|0 1|2 2|1 3|4 4|3 4|4")
_EVEN_MERGED = _symbols("0|0 1|2 2|1 3|4 4|34")
_EVEN_MERGED_WITH_CHEATERS = _symbols("1|02 2|1 3|4 4|34")
"""Only the cheater rule tells feet 0 and 1 apart."""


class Columns(NamedTuple):
    """Every column, numbered. Number 0 is the black outside of the grid."""

    white: Ints
    crosses: Ints
    """1 where the column is white on both sides of the middle line."""
    stacked: Ints
    """Black cells that a black cell beside them would make cheaters. 0 where cheaters are allowed."""
    by_foot: Ints
    """Column numbers; those of foot `f` are from `foot_starts[f]` to `foot_starts[f + 1]`."""
    foot_starts: Ints


class Middle:
    """The feet, symbols and columns of one height."""

    def __init__(self, height: int, *, allows_cheaters: bool, is_paired: bool) -> None:
        self.depth = (height + 1) // 2
        self.is_odd = height % 2 == 1
        self._allows_cheaters = allows_cheaters
        self.feet: Sequence[Foot] = _ODD_FEET if self.is_odd else _EVEN_FEET
        paired = _ODD_PAIRED if self.is_odd else _EVEN_PAIRED
        even_merged = _EVEN_MERGED_WITH_CHEATERS if allows_cheaters else _EVEN_MERGED
        self.symbols = paired if is_paired else _ODD_MERGED if self.is_odd else even_merged
        self.centre_feet = tuple(foot for left, right in paired if left == right for foot in left)
        """The centre column is its own mirror."""

    @cached_property
    def columns(self) -> Columns:
        numbers = {(0, 0, 0): 0}
        groups = [
            [numbers.setdefault(column, len(numbers)) for column in self._columns_of(foot)]
            for foot in self.feet
        ]
        white, crosses, stacked = np.array(list(numbers), np.int64).T.copy()
        by_foot = np.array([number for group in groups for number in group], np.int64)
        return Columns(white, crosses, stacked, by_foot, np.cumsum([0, *map(len, groups)]))

    def bands(self, length: int) -> list[Band]:
        bands: list[Band] = [()]
        for _ in range(length):
            bands = [
                (*band, symbol) for band in bands for symbol in self.symbols if self.may_follow(band, symbol)
            ]
        return bands

    def may_follow(self, band: Band, symbol: Symbol) -> bool:
        """False if the symbol would end a short across word in the cells that the band fixes."""
        for side in zip(*band[-SHORTEST_WORD:], symbol, strict=True):
            outside = [_EVERY_ROW] * SHORTEST_WORD
            *_, third_last, second_last, _, new = outside + [self._surely_black(feet) for feet in side]
            last = self._surely_white(side[-2]) if band else 0
            if new & last & (second_last | third_last):
                return False
        return True

    def crosses(self, symbol: Symbol) -> bool:
        """Whether its columns are white on both sides of the middle line."""
        return all(self._surely_white(feet) for feet in symbol)

    def _surely_white(self, feet: tuple[int, ...]) -> int:
        return (1 << self.feet[feet[0]].run[0]) - 1

    def _surely_black(self, feet: tuple[int, ...]) -> int:
        shortest = self.feet[feet[0]].run[0]
        longest = self.feet[feet[-1]].run[-1]
        return 1 << shortest if shortest == longest else 0

    def _columns_of(self, foot: Foot) -> Iterator[tuple[int, int, int]]:
        for white in range(1 << self.depth):
            *upper_runs, bottom_run = map(len, f"{white:b}".split("0"))
            if bottom_run in foot.run and all(run == 0 or run >= SHORTEST_WORD for run in upper_runs):
                yield white, int(bottom_run > 0 and foot.is_white_below), self._stacked(white, foot)

    def _stacked(self, white: int, foot: Foot) -> int:
        """A middle cell's lower neighbour is the mirror's upper one, and so is looked at from there."""
        if self._allows_cheaters:
            return 0
        black = ~white & (1 << self.depth) - 1
        black_above = ~white >> 1
        black_below = black << 1 | (not self.is_odd and not foot.is_white_below)
        return black & (black_above | black_below)
