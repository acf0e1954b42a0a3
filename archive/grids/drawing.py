"""List grids, or sample them uniformly.

The sweep meets the grids of a size in a fixed order, so each has a *rank*. To find the grid of a rank, go to
its band, then to its pair of final states, and from each walk back to the edge. A uniform rank gives a
uniform grid, and drawing again until one passes a filter keeps it uniform.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from archive.compiled import kernel
from archive.errors import ArchiveError, LimitError
from archive.grids.grid import ALL, BLACK, FULL_SIZE, WHITE, Grid, Size, check_kind
from archive.grids.sweep.bands import Stage, Sweep
from archive.grids.sweep.join import join, stretch_of
from archive.grids.sweep.quadrant import Quadrant, Stepper, start
from archive.grids.sweep.states import column_of, seam_of, twos_of, words_are_long_enough
from archive.grids.sweep.tables import Tables
from archive.words.arrays import Ints

LONGEST_SIDE = 15
MOST_GRIDS = 1_000_000
"""The most that are listed, and the most that are tried for one sample."""

Whites = NDArray[np.bool_]
"""Grids by row and column, True for a white cell."""


@dataclass(frozen=True)
class Wanted:
    kind: str = ALL
    max_words: int | None = None
    max_blocks: int | None = None

    def passes(self, whites: Whites) -> NDArray[np.bool_]:
        passes = np.ones(len(whites), np.bool_)
        if self.kind == FULL_SIZE:
            passes &= whites[:, 0].any(axis=1) & whites[:, :, 0].any(axis=1)
        if self.max_blocks is not None:
            passes &= (~whites).sum(axis=(1, 2)) <= self.max_blocks
        if self.max_words is not None:
            passes &= _across_words(whites) + _across_words(whites.transpose(0, 2, 1)) <= self.max_words
        return passes


def every_grid(size: Size, wanted: Wanted) -> list[Grid]:
    ranking = _Ranking(size, wanted)
    if ranking.total > MOST_GRIDS:
        raise LimitError(
            f"That means going through {ranking.total:,} grids; the limit is {MOST_GRIDS:,}. Use --count."
        )
    return sorted(ranking.grids(np.arange(ranking.total)).values(), reverse=True)


def sample(size: Size, wanted: Wanted, count: int, seed: int | str | None = None) -> list[Grid]:
    """Independent, uniform draws, so a small size may give the same grid twice."""
    if count > MOST_GRIDS // 10:
        raise LimitError(f"A sample has at most {MOST_GRIDS // 10:,} grids.")
    ranking, rng = _Ranking(size, wanted), random.Random(seed)
    found: list[Grid] = []
    tried = 0
    while len(found) < count and tried < MOST_GRIDS:
        expected = (count - len(found)) * (tried + 1) // (len(found) + 1)
        batch = min(2 * expected + (5000 if tried else 0) + 100, MOST_GRIDS - tried)
        ranks = [rng.randrange(ranking.total) for _ in range(batch)]
        passing = ranking.grids(np.unique(ranks))
        found += [passing[rank] for rank in ranks if rank in passing]
        tried += batch
    if len(found) < count:
        raise ArchiveError(
            f"Only {len(found):,} of {tried:,} random grids passed. Raise --max-words or --max-blocks."
        )
    return found[:count]


class _Ranking:
    def __init__(self, size: Size, wanted: Wanted) -> None:
        check_kind(wanted.kind)
        if max(size) > LONGEST_SIDE:
            raise LimitError(f"Grids can be drawn up to {LONGEST_SIDE}x{LONGEST_SIDE}.")
        self._size, self._wanted = size, wanted
        self._sweep = replace(Sweep.of(size, wanted.kind), is_paired=True)
        self._tables = self._sweep.tables()
        self._first_ranks = np.cumsum(
            [0, *(join(self._tables, left.quadrant, right.quadrant) for left, right in self._bands())]
        )
        self.total = int(self._first_ranks[-1])

    def grids(self, ranks: Ints) -> dict[int, Grid]:
        """For those of the rising `ranks` that pass, their grids."""
        found: dict[int, Grid] = {}
        parts = np.split(ranks, np.searchsorted(ranks, self._first_ranks[1:-1]))
        for part, first_rank, (left, right) in zip(parts, self._first_ranks, self._bands(), strict=False):
            if len(part):
                whites = self._whites(left, right, part - first_rank)
                passes = self._wanted.passes(whites)
                found.update(zip(part[passes].tolist(), _as_grids(whites[passes]), strict=True))
        return found

    def _bands(self) -> Iterator[tuple[Stage, Stage]]:
        return self._sweep.endings(Stepper(self._tables), [()], Stage(start([1])), Stage(start([1])))

    def _whites(self, left: Stage, right: Stage, ranks: Ints) -> Whites:
        left_states, left_ranks, right_states, right_ranks = _split_ranks(
            self._tables, left.quadrant, right.quadrant, ranks
        )
        left_columns, right_columns = (
            self._walk_back(left, left_states, left_ranks),
            self._walk_back(right, right_states, right_ranks),
        )
        columns = np.stack([*reversed(left_columns), *right_columns[1:]], axis=1)
        top = (columns[:, None, :] >> np.arange(self._sweep.middle.depth)[::-1, None] & 1).astype(np.bool_)
        whites = np.concatenate([top, top[:, : self._sweep.size.height // 2][:, ::-1, ::-1]], axis=1)
        return whites if self._size == self._sweep.size else whites.transpose(0, 2, 1)

    def _walk_back(self, stage: Stage, states: Ints, ranks: Ints) -> list[Ints]:
        """The columns from the last to the first."""
        columns = []
        while stage.before:
            columns.append(self._tables.columns.white[column_of(self._tables.states[states])])
            _step_back(
                self._tables,
                stage.before.quadrant,
                np.array(stage.feet),
                np.lexsort([ranks, states]),
                states,
                ranks,
            )
            stage = stage.before
        return columns


def _across_words(whites: Whites) -> Ints:
    counts: Ints = whites[:, :, 0].sum(axis=1) + (whites[:, :, 1:] > whites[:, :, :-1]).sum(axis=(1, 2))
    return counts


def _as_grids(whites: Whites) -> list[Grid]:
    rows = np.ascontiguousarray(np.where(whites, WHITE, BLACK)).view(f"U{whites.shape[2]}")[:, :, 0]
    return list(map(tuple, rows.tolist()))


@kernel
def _split_ranks(tables: Tables, left: Quadrant, right: Quadrant, ranks: Ints) -> Ints:
    """Turn a band's rising ranks into four rows: left states and ranks in them, and the same on the right."""
    found, done, passed = np.empty((4, len(ranks)), np.int64), 0, np.int64(0)
    others, pair_columns = tables.states[right.states], tables.pair_column[tables.stem[right.states]]
    seams = seam_of(others)
    for i, number in enumerate(left.states):
        state, pair_row = tables.states[number], tables.pair_row[tables.stem[number]]
        for j in range(*stretch_of(seams, seam_of(state))):
            if not (
                words_are_long_enough(state, others[j]) and tables.is_one_region[pair_row + pair_columns[j]]
            ):
                continue
            right_count = np.int64(right.counts[j, 0])
            end = passed + np.int64(left.counts[i, 0]) * right_count
            while done < len(ranks) and ranks[done] < end:
                found[0, done], found[2, done] = number, right.states[j]
                found[1, done], found[3, done] = divmod(ranks[done] - passed, right_count)
                done += 1
            passed = end
    return found


@kernel
def _step_back(tables: Tables, before: Quadrant, feet: Ints, order: Ints, states: Ints, ranks: Ints) -> None:
    """Replace each state, and rank in it, with the one that it came from. `order` sorts them."""
    targets, passed = states[order], np.zeros(len(tables.states), np.int64)
    waiting = np.full(len(tables.states), len(order))
    for place in range(len(order) - 1, -1, -1):
        waiting[targets[place]] = place
    for i, source in enumerate(before.states):
        stem, count = tables.stem[source], np.int64(before.counts[i, 0])
        for foot in feet:
            for outlet in range(tables.outlet_starts[stem, foot], tables.outlet_starts[stem, foot + 1]):
                if twos_of(tables.states[source]) & tables.outlet_black[outlet]:
                    continue
                target = tables.outlet_state[outlet]
                place = waiting[target]
                while (
                    place < len(order)
                    and targets[place] == target
                    and ranks[order[place]] < passed[target] + count
                ):
                    states[order[place]] = source
                    ranks[order[place]] -= passed[target]
                    place += 1
                waiting[target] = place
                passed[target] += count
