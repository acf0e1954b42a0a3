"""Grids, their sizes and their kinds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from archive.errors import InputError, LimitError

WHITE = "."
BLACK = "#"
FREE = "?"
"""In a template, a cell that may be either."""
SHORTEST_WORD = 3
SIDES = range(SHORTEST_WORD, 24)
LONGEST_READ_SIDE = 100

ALL = "all"
FULL_SIZE = "full-size"
NO_CHEATERS = "no-cheaters"
KINDS = (ALL, FULL_SIZE, NO_CHEATERS)
ROTATIONAL, MIRROR = SYMMETRIES = ("rotational", "mirror")
NO_SYMMETRY = "none"
"""Such grids can be checked and filled, but not counted or drawn."""

_TALLY_BITS = 160

Grid = tuple[str, ...]
"""Rows of WHITE and BLACK."""
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""The built-in `map`, or a thread pool's."""


class Size(NamedTuple):
    height: int
    width: int

    @classmethod
    def parse(cls, typed: str) -> "Size":
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×]\s*([0-9]{1,9})\s*)?", typed)
        if match is None:
            raise InputError(f"{typed!r} is not a size. Write it like 15 or 15x16.")
        return cls(int(match[1]), int(match[2] or match[1])).checked()

    def checked(self) -> "Size":
        if self.height not in SIDES or self.width not in SIDES:
            raise LimitError(f"A side has {SIDES[0]} to {SIDES[-1]} cells, so {self} is out of range.")
        return self

    def landscape(self) -> "Size":
        """With the short side as the height, which has as many grids and is the cheaper to sweep."""
        return Size(min(self), max(self))

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"


def check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise InputError(f"There is no kind of grid called {kind!r}. Choose from {', '.join(KINDS)}.")


def check_symmetry(symmetry: str, choices: Sequence[str] = SYMMETRIES) -> None:
    if symmetry not in choices:
        raise InputError(f"The symmetry cannot be {symmetry!r}. Choose from {', '.join(choices)}.")


def check_rectangle(rows: Sequence[Sequence[str]], name: str) -> None:
    if not rows or not rows[0]:
        raise InputError(f"{name} is empty. Type {WHITE} for a white cell and {BLACK} for a black one.")
    if max(len(rows), len(rows[0])) > LONGEST_READ_SIDE:
        raise LimitError(
            f"{name} is {len(rows)}x{len(rows[0])}; the limit is {LONGEST_READ_SIDE} cells a side."
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{name}: row {number} has {len(row)} cells, but row 1 has {len(rows[0])}.")


def blocks_of(rows: Iterable[Iterable[str]]) -> Grid:
    """The blocks alone: a letter is a white cell."""
    return tuple("".join(BLACK if cell == BLACK else WHITE for cell in row) for row in rows)


def in_rows(cells: Sequence[str], height: int, width: int, name: str) -> list[Sequence[str]]:
    if len(cells) != height * width or width < 1:
        raise InputError(f"{name} gives its size as {height}x{width}, but has {len(cells)} cells.")
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def opposite(row: int, column: int, size: Size, symmetry: str) -> tuple[int, int]:
    """The cell that must have the same colour. Rows and columns count from 1."""
    return row if symmetry == MIRROR else size.height + 1 - row, size.width + 1 - column


def full_size_terms(size: Size, symmetry: str = ROTATIONAL) -> dict[Size, int]:
    """`full-size` as a sum of multiples of `all`: a grid with a black edge is a smaller grid in a frame.
    Under a mirror, the top and the bottom edge are each black or not on their own."""
    terms = Counter[Size]()
    for fewer_rows, factor in ((2, 1), (1, -2), (0, 1)) if symmetry == MIRROR else ((2, -1), (0, 1)):
        for fewer_columns, sign in ((2, -1), (0, 1)):
            inner = Size(size.height - fewer_rows, size.width - fewer_columns)
            if min(inner) >= SHORTEST_WORD:
                terms[inner if symmetry == MIRROR else inner.landscape()] += factor * sign
    return dict(terms)


def pack_tally(by_words: Mapping[int, int]) -> int:
    """Counts by number of words as one integer, so that they add and subtract as a plain count does."""
    return sum(count << words * _TALLY_BITS for words, count in by_words.items())


def unpack_tally(packed: int) -> dict[int, int]:
    numbers = range(packed.bit_length() // _TALLY_BITS + 1)
    return {
        words: count for words in numbers if (count := packed >> words * _TALLY_BITS & (1 << _TALLY_BITS) - 1)
    }
