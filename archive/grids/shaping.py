"""Shape a large grid for filling, by moving its blocks about.

A uniform draw of such a grid takes minutes, and nearly always has a corner that no words fit. Annealing takes
a second, and evens out the lengths of the entries.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from archive.errors import ArchiveError
from archive.grids.check import Cell, cells, check
from archive.grids.drawing import ADVICE, Wanted
from archive.grids.grid import BLACK, FREE, NO_CHEATERS, SHORTEST_WORD, WHITE, Grid, Size, opposite
from archive.grids.template import settle

_LARGEST_AREA_TO_DRAW = 17 * 17
_MOST_FRUITLESS_TRIES = 30
_STEPS_A_CELL = 100
_FIRST_HEAT = 60
_LAST_HEAT = 3
_COST_OF_A_MISS = 70
_COST_OF_A_BLOCK = 10
"""An entry costs the square of its length."""
_MISSES_OF_A_SHORT_ENTRY = 3
_STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Lines(NamedTuple):
    rows: list[str]
    columns: list[str]

    def flipped(self, some: set[Cell]) -> "Lines":
        rows = self.rows.copy()
        columns = self.columns.copy()
        for row, column in some:
            colour = BLACK if rows[row - 1][column - 1] == WHITE else WHITE
            rows[row - 1] = _with(rows[row - 1], column, colour)
            columns[column - 1] = _with(columns[column - 1], row, colour)
        return Lines(rows, columns)


def is_needed(size: Size, wanted: Wanted) -> bool:
    """It cannot keep clear of cheaters."""
    return size.height * size.width > _LARGEST_AREA_TO_DRAW and wanted.kind != NO_CHEATERS


def batches(size: Size, wanted: Wanted, seed: int | str | None = None) -> Iterator[list[Grid]]:
    """A batch is empty if its grid missed a wish. They go on until too many in a row are."""
    wanted.check(size)
    shaper = _Shaper(size, wanted, random.Random(seed))
    fruitless = 0
    while fruitless < _MOST_FRUITLESS_TRIES:
        grid = shaper.shape()
        whites = np.array([[[cell == WHITE for cell in row] for row in grid]])
        is_right = wanted.kind in check(grid, wanted.symmetry).kinds and wanted.passes(whites)[0]
        fruitless = 0 if is_right else fruitless + 1
        yield [grid] if is_right else []
    raise ArchiveError(f"None of the random grids passed, though there may be one that does. {ADVICE}")


class _Shaper:
    def __init__(self, size: Size, wanted: Wanted, rng: random.Random) -> None:
        given = (FREE * size.width,) * size.height
        if wanted.template:
            given = settle(wanted.template, size, wanted.kind, wanted.symmetry)
        rows = [row.replace(FREE, WHITE) for row in given]
        self._start = Lines(rows, list(map("".join, zip(*rows, strict=True))))
        self._partners = {cell: opposite(*cell, size, wanted.symmetry) for cell in sorted(cells(given, FREE))}
        self._free = list(self._partners)
        self._wanted = wanted
        self._rng = rng
        if wanted.min_blocks is wanted.max_blocks is None:  # or it would shorten every entry with blocks
            wanted = replace(wanted, max_blocks=Wanted().as_papers_print(size).max_blocks)
        self._bounds = np.transpose(wanted.bounds()).tolist()

    def shape(self) -> Grid:
        lines = self._start
        cost = self._cost(self._start)
        steps = _STEPS_A_CELL * len(self._free)
        for step in range(steps):
            heat = _FIRST_HEAT * (_LAST_HEAT / _FIRST_HEAT) ** (step / steps)
            tried = lines.flipped(self._some_cells())
            if (new_cost := self._cost(tried)) - cost < heat * self._rng.expovariate(1):
                lines = tried
                cost = new_cost
        return tuple(lines.rows)

    def _some_cells(self) -> set[Cell]:
        """The free ones of a short walk, and their partners."""
        walk = [self._rng.choice(self._free)]
        while self._rng.random() < 0.5:
            (row, column), (down, right) = walk[-1], self._rng.choice(_STEPS)
            walk.append((row + down, column + right))
        free = self._partners.keys() & walk
        return free | {self._partners[cell] for cell in free}

    def _cost(self, lines: Lines) -> float:
        wanted = self._wanted
        tallies = [_tally(line, wanted.max_length or math.inf) for line in (*lines.rows, *lines.columns)]
        words, threes, misses, squares = map(sum, zip(*tallies, strict=True))
        blocks = "".join(lines.rows).count(BLACK)
        for count, (least, most) in zip((words, blocks), self._bounds, strict=True):
            misses += max(least - count, 0, count - most)
        if wanted.max_threes is not None:
            misses += max(threes - wanted.max_threes, 0)
        return float(squares + _COST_OF_A_BLOCK * blocks + _COST_OF_A_MISS * misses)


@lru_cache(maxsize=100_000)
def _tally(line: str, longest: float) -> tuple[int, int, float, int]:
    """Its entries, those of three letters, its misses, and the sum of its entries' squares."""
    lengths = [len(run) for run in line.split(BLACK) if run]
    misses = sum(_MISSES_OF_A_SHORT_ENTRY if n < SHORTEST_WORD else max(n - longest, 0) for n in lengths)
    return len(lengths), lengths.count(3), misses, sum(n * n for n in lengths)


def _with(line: str, place: int, colour: str) -> str:
    return line[: place - 1] + colour + line[place:]
