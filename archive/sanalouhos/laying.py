"""Lay words end to end, along a random path through all cells."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise

from archive.sanalouhos.board import COLUMNS, SHAPE, SHORTEST_WORD

_TWISTS = 120
_NEIGHBOURS = SHAPE.neighbours()


class Snake:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._path = sorted(range(SHAPE.cell_count), key=_along_the_rows)

    def lay(self, words: list[str]) -> list[list[int]]:
        """Shuffle the words, and give each its cells."""
        while True:
            self._rng.shuffle(words)
            self._twist()
            ends = accumulate(map(len, words), initial=0)
            paths = [self._path[start:end][:: self._rng.choice((1, -1))] for start, end in pairwise(ends)]
            if all(map(_bends, paths)):
                return paths

    def _twist(self) -> None:
        """Join an end of the path to a neighbour and cut the loop. The path still goes through every cell."""
        path = self._path
        rng = self._rng
        for _ in range(_TWISTS):
            if rng.random() < 0.5:
                path.reverse()
            after = path.index(rng.choice(_NEIGHBOURS[path[-1]])) + 1
            path[after:] = path[after:][::-1]


def letters_of(words: Sequence[str], paths: Sequence[Sequence[int]]) -> str:
    at = dict(zip(chain(*paths), "".join(words), strict=True))
    return "".join(at[cell] for cell in range(SHAPE.cell_count))


def lengths_that_fill(total: int, longest: int, supply: dict[int, int]) -> Iterator[tuple[int, ...]]:
    """`supply` has the number of words of each length."""
    if total == 0:
        yield ()
    elif longest >= SHORTEST_WORD:
        for count in range(min(supply.get(longest, 0), total // longest) + 1):
            yield from (
                (longest,) * count + rest
                for rest in lengths_that_fill(total - count * longest, longest - 1, supply)
            )


def _along_the_rows(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, COLUMNS)
    return row, -column if row % 2 else column


def _bends(path: Sequence[int]) -> bool:
    return len(path) == SHORTEST_WORD or len({after - before for before, after in pairwise(path)}) > 1
