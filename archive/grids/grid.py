"""Grids, their sizes and their kinds."""

import re
from collections import Counter
from typing import NamedTuple

from archive.errors import InputError, LimitError

WHITE, BLACK = ".", "#"
SHORTEST_WORD = 3
SIDES = range(SHORTEST_WORD, 24)

ALL, FULL_SIZE, NO_CHEATERS = "all", "full-size", "no-cheaters"
KINDS = (ALL, FULL_SIZE, NO_CHEATERS)

Grid = tuple[str, ...]
"""Rows of WHITE and BLACK."""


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


def full_size_terms(size: Size) -> dict[Size, int]:
    """`full-size` as a sum of multiples of `all`: a grid with a black edge is a smaller grid in a frame."""
    terms = Counter[Size]()
    for fewer_rows, fewer_columns, sign in ((2, 2, 1), (2, 0, -1), (0, 2, -1), (0, 0, 1)):
        inner = Size(size.height - fewer_rows, size.width - fewer_columns).landscape()
        if inner.height >= SHORTEST_WORD:
            terms[inner] += sign
    return dict(terms)
