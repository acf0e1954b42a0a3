"""Find the grid at a point among all grids.

The sweep meets the grids in a fixed order, each with a weight. To find the grid at a point, go to its
*branch*, then to its last states, and from each walk back to the edge. With weights of 1 and fewer than 2**53
grids, a point is a grid's exact *rank*. Otherwise a double cannot tell all grids apart, and the point is
drawn anew at each step back.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from archive.compiled import kernel
from archive.grids.grid import Map
from archive.grids.sweep.bands import Stage, Sweep, mirrored
from archive.grids.sweep.columns import Band
from archive.grids.sweep.join import stretch_of, weigh
from archive.grids.sweep.mirror import MirrorSweep
from archive.grids.sweep.quadrant import Feet, Place, Quadrant, Stepper
from archive.grids.sweep.states import START, column_of, seam_of, twos_of, words_are_long_enough
from archive.grids.sweep.tables import Tables
from archive.words.arrays import Doubles, Ints

Whites = NDArray[np.bool_]
"""Grids by row and column, True for a white cell."""

Factor = Callable[[Ints, Place], Doubles]
"""What a step into each of these states multiplies a grid's weight by. 0 forbids it."""

_JUST_UNDER_ONE = 1 - 1e-12
"""Sums in another order may differ in their last bits, and a point must lie under both."""


class _WeighingStepper(Stepper):
    def __init__(self, tables: Tables, factor: Factor | None) -> None:
        super().__init__(tables, np.float64)
        self._factor = factor

    def step(self, quadrant: Quadrant, feet_by_lane: Sequence[Feet], place: Place | None = None) -> Quadrant:
        after = super().step(quadrant, feet_by_lane)
        if self._factor is None or place is None:
            return after
        factors = self._factor(self.tables.states[after.states], place)
        np.multiply(after.counts, factors[:, None], out=after.counts)
        return after if factors.all() else Quadrant(after.states[factors > 0], after.counts[factors > 0])


class Ranking(ABC):
    total: float
    """The weight of all grids."""
    is_empty: bool

    def __init__(
        self, sweep: Any, tables: Tables, factor: Factor | None, map_: Map, *, is_even_handed: bool
    ) -> None:
        """`is_even_handed` promises that a grid weighs as much as its mirror image."""
        self._sweep = sweep
        self._tables = tables
        self._factor = factor
        self._map = map_
        self._own = threading.local()
        self._is_even_handed = is_even_handed
        self._weights = self._weigh_branches()
        self._starts = np.cumsum([0.0, *self._weights.values()])
        self.total = float(self._starts[-1])

    def grids(self, points: Doubles, rng: np.random.Generator | None = None) -> Iterator[tuple[Ints, Whites]]:
        """Some places among the points at a time, with their grids. With `rng`, points are not exact
        ranks."""
        order = np.argsort(points, kind="stable")
        parts = np.split(order, np.searchsorted(points[order], self._starts[1:-1]))
        wanted = {
            branch: (part, (points[part] - first) * (_JUST_UNDER_ONE if rng else 1))
            for branch, part, first in zip(self._weights, parts, self._starts, strict=False)
            if len(part)
        }
        return self._find(wanted, rng)

    @abstractmethod
    def _weigh_branches(self) -> dict[Any, float]: ...

    @abstractmethod
    def _find(
        self, wanted: dict[Any, tuple[Ints, Doubles]], rng: np.random.Generator | None
    ) -> Iterator[tuple[Ints, Whites]]: ...

    def _stepper(self) -> _WeighingStepper:
        if not hasattr(self._own, "stepper"):
            self._own.stepper = _WeighingStepper(self._tables, self._factor)
        stepper: _WeighingStepper = self._own.stepper
        return stepper

    def _walk_back(
        self, stage: Stage, states: Ints, points: Doubles, rng: np.random.Generator | None
    ) -> list[Ints]:
        """The columns from the last to the first."""
        columns = []
        tables = self._tables
        while stage.before:
            columns.append(tables.columns.white[column_of(tables.states[states])])
            if rng:
                weights = stage.quadrant.counts[np.searchsorted(stage.quadrant.states, states), 0]
                factors = self._factor(tables.states[states], stage.place) if self._factor else 1
                points = rng.random(len(states)) * _JUST_UNDER_ONE * weights / factors
            _step_back(
                tables,
                stage.before.quadrant,
                np.array(stage.feet),
                np.lexsort([points, states]),
                states,
                points,
            )
            stage = stage.before
        return columns

    def _halves(self, columns: Sequence[Ints]) -> Whites:
        bits = np.arange(self._sweep.middle.depth)[::-1, None]
        halves: Whites = (np.stack(columns, axis=1)[:, None, :] >> bits & 1).astype(np.bool_)
        return halves


class BandRanking(Ranking):
    """Under a half turn. A branch is a band."""

    _sweep: Sweep

    def _weigh_branches(self) -> dict[Band, float]:
        sweep = self._sweep
        weights = {}
        halves = sweep.is_paired and self._is_even_handed

        def weigh_shard(bands: list[Band]) -> list[tuple[Band, float]]:
            endings = sweep.walk(self._stepper(), bands, [1] * len(bands))
            by_lane = (
                (left.bands, weigh(self._tables, left.quadrant, right.quadrant)) for left, right in endings
            )
            return [pair for lanes in by_lane for pair in zip(*lanes, strict=False) if pair[1]]

        for shard in self._map(weigh_shard, sweep.cut(halves=halves)):
            weights.update(shard)
            weights.update((mirrored(band), weight) for band, weight in shard if halves)
        self.is_empty = not weights
        places = {symbol: place for place, symbol in enumerate(sweep.middle.symbols)}
        return dict(sorted(weights.items(), key=lambda item: [places[symbol] for symbol in item[0]]))

    def _find(
        self, wanted: dict[Band, tuple[Ints, Doubles]], rng: np.random.Generator | None
    ) -> Iterator[tuple[Ints, Whites]]:
        stepper = self._stepper()
        beginnings = {band[:length] for band in wanted for length in range(len(band) + 1)}
        edge = Stage(stepper.start([1]))
        for left, right in self._sweep.endings(stepper, [()], edge, edge, beginnings):
            places, points = wanted[left.bands[0]]
            states, rests = _split_points(self._tables, left.quadrant, right.quadrant, points)
            lefts, rights = (
                self._walk_back(stage, states[side], rests[side], rng)
                for side, stage in enumerate((left, right))
            )
            top = self._halves([*reversed(lefts), *rights[1:]])
            yield places, np.concatenate([top, top[:, : self._sweep.size.height // 2][:, ::-1, ::-1]], axis=1)


class MirrorRanking(Ranking):
    """Under a mirror. A branch is the last row with a white cell. Some of its grids keep off the axis, and
    are not legal."""

    _sweep: MirrorSweep

    def _weigh_branches(self) -> dict[int, float]:
        stepper = self._stepper()
        height = self._sweep.size.height
        black_rows = [
            self._factor(np.array([START]), Place(row))[0] if self._factor else 1 for row in range(height)
        ]
        stage = Stage(stepper.start([1, 1]))
        self._ends = {}
        self.is_empty = True
        for row in range(height):
            half = stepper.step(stage.quadrant, self._sweep.feet, Place(row))
            stage = Stage(half, self._sweep.feet[0], Place(row), stage)
            weights = (
                half.counts[:, :2]
                * self._sweep.may_end(self._tables, half, row)[:, None]
                * np.prod(black_rows[row + 1 :])
            )
            self.is_empty &= bool((weights[:, 0] == weights[:, 1]).all())
            self._ends[row] = stage, np.cumsum(np.append(0, weights[:, 0]))
        return {row: starts[-1] for row, (_, starts) in self._ends.items() if starts[-1]}

    def _find(
        self, wanted: dict[int, tuple[Ints, Doubles]], rng: np.random.Generator | None
    ) -> Iterator[tuple[Ints, Whites]]:
        for row, (places, points) in wanted.items():
            stage, starts = self._ends[row]
            ends = np.searchsorted(starts, points, "right") - 1
            rows = self._walk_back(
                stage, stage.quadrant.states[ends].astype(np.int64), points - starts[ends], rng
            )
            below = [np.zeros_like(rows[0])] * (self._sweep.size.height - 1 - row)
            left = self._halves([*reversed(rows), *below]).transpose(0, 2, 1)
            yield (
                places,
                np.concatenate([left, left[:, :, : self._sweep.size.width // 2][:, :, ::-1]], axis=2),
            )


def _split_points(tables: Tables, left: Quadrant, right: Quadrant, points: Doubles) -> tuple[Ints, Doubles]:
    """Turn a band's rising points into left and right states, and the points within those."""
    states = np.zeros((2, len(points)), np.int64)
    rests = np.zeros((2, len(points)))
    seams = seam_of(tables.states[right.states])
    if not _find_pairs(tables, left, right, seams, points, states, rests):
        raise ArithmeticError("A point lies past its band.")
    return states, rests


@kernel
def _find_pairs(
    tables: Tables,
    left: Quadrant,
    right: Quadrant,
    seams: Ints,
    points: Doubles,
    states: Ints,
    rests: Doubles,
) -> bool:
    done, passed = 0, 0.0
    for i, number in enumerate(left.states):
        state, pair_row = tables.states[number], tables.pair_row[tables.stem[number]]
        for j in range(*stretch_of(seams, seam_of(state))):
            other = right.states[j]
            is_one_region = tables.is_one_region[pair_row + tables.pair_column[tables.stem[other]]]
            if is_one_region and words_are_long_enough(state, tables.states[other]):
                end = passed + left.counts[i, 0] * right.counts[j, 0]
                while points[done] < end:
                    states[0, done], states[1, done] = number, other
                    rests[0, done], rests[1, done] = divmod(points[done] - passed, right.counts[j, 0])
                    done += 1
                    if done == len(points):
                        return True
                passed = end
    return False


def _step_back(
    tables: Tables, before: Quadrant, feet: Ints, order: Ints, states: Ints, points: Doubles
) -> None:
    """Replace each state, and point in it, with the one that it came from. `order` sorts them."""
    passed = np.zeros(len(tables.states))
    waiting = np.full(len(tables.states), len(order))
    _find_sources(tables, before, feet, order, states, points, states[order], passed, waiting)


@kernel
def _find_sources(
    tables: Tables,
    before: Quadrant,
    feet: Ints,
    order: Ints,
    states: Ints,
    points: Doubles,
    targets: Ints,
    passed: Doubles,
    waiting: Ints,
) -> None:
    for place in range(len(order) - 1, -1, -1):
        waiting[targets[place]] = place
    for i, source in enumerate(before.states):
        stem, count = tables.stem[source], before.counts[i, 0]
        for foot in feet:
            for outlet in range(tables.outlet_starts[stem, foot], tables.outlet_starts[stem, foot + 1]):
                if twos_of(tables.states[source]) & tables.outlet_black[outlet]:
                    continue
                target = tables.outlet_state[outlet]
                place = waiting[target]
                while (
                    place < len(order)
                    and targets[place] == target
                    and points[order[place]] < passed[target] + count
                ):
                    states[order[place]] = source
                    points[order[place]] -= passed[target]
                    place += 1
                waiting[target] = place
                passed[target] += count
