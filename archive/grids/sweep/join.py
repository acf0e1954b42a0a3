"""Count the grids made of a left and a right quadrant that share their last column.

An across word through that column is too short only if its two parts have the lengths (1, 1), (1, 2) or
(2, 1). So for each two sets of `ones` that do not overlap, each side sums over the `twos` that are clear of
the other's `ones`, and the sums of stems that make one region are multiplied.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import ZERO, kernel
from archive.errors import LimitError
from archive.grids.sweep.lanes import (
    LANES,
    SATURATED,
    Lanes,
    Rows,
    add,
    empty_rows,
    is_any,
    load,
    store,
    zeros,
)
from archive.grids.sweep.quadrant import Quadrant, sum_clear_of
from archive.grids.sweep.states import group_of, ones_of, seam_of, stem_of, twos_of
from archive.grids.sweep.tables import Tables, bounds_of
from archive.words.arrays import Ints

_FACTORS_AT_ONCE = 256

Limbs = NDArray[np.uint64]
"""A total in base 2**32, and then a note of any factor that had overflowed."""
LIMB_COUNT = 5


class Side(NamedTuple):
    """A quadrant cut into stems, and those into *groups* with the same seam and `ones`."""

    counts: Rows
    twos: Ints
    stem_bounds: Ints
    stem_place: Ints
    """The stem's row or column in the table of pairs."""
    group_bounds: Ints
    group_seam: Ints
    group_ones: Ints


class _Work(NamedTuple):
    right_sums: Rows
    """One for each stem of the right group in hand."""
    left_factors: Rows
    right_factors: Rows
    """Pairs wait here, to be multiplied many at a time."""
    left_doubles: Rows
    right_doubles: Rows
    """The same memory."""
    limbs: Limbs
    weights: NDArray[np.float64]
    """If not empty, the factors are doubles, and their products are added up here by lane."""


def join(tables: Tables, left: Quadrant, right: Quadrant) -> int:
    """The number of grids, summed over the lanes."""
    return from_limbs(_joined(tables, left, right, np.zeros(0)).limbs)


def weigh(tables: Tables, left: Quadrant, right: Quadrant) -> list[float]:
    """For quadrants of doubles, the weight of each lane's grids."""
    weights: list[float] = _joined(tables, left, right, np.zeros(LANES)).weights.tolist()
    return weights


def from_limbs(limbs: Limbs) -> int:
    *digits, has_overflowed = limbs.tolist()
    if has_overflowed:
        raise LimitError("A partial count passed 64 bits, so this size cannot be counted exactly.")
    return sum(int(digit) << 32 * place for place, digit in enumerate(digits))


def _joined(tables: Tables, left: Quadrant, right: Quadrant, weights: NDArray[np.float64]) -> _Work:
    sides = cut(tables, left, tables.pair_row), cut(tables, right, tables.pair_column)
    sums = empty_rows(int(np.diff(sides[1].group_bounds).max(initial=0)), right.counts.dtype)
    factors = empty_rows(_FACTORS_AT_ONCE), empty_rows(_FACTORS_AT_ONCE)
    doubles = factors[0].view(np.float64), factors[1].view(np.float64)
    work = _Work(sums, *factors, *doubles, np.zeros(LIMB_COUNT, np.uint64), weights)
    _join(tables.is_one_region, *sides, work)
    return work


def cut(tables: Tables, quadrant: Quadrant, places: Ints) -> Side:
    states = tables.states[quadrant.states]
    stem_bounds = bounds_of(stem_of(states))
    stems = states[stem_bounds[:-1]]
    stem_place = places[tables.stem[quadrant.states[stem_bounds[:-1]]]]
    group_bounds = bounds_of(group_of(stems))
    groups = stems[group_bounds[:-1]]
    return Side(
        quadrant.counts,
        twos_of(states),
        stem_bounds,
        stem_place,
        group_bounds,
        seam_of(groups),
        ones_of(groups),
    )


@kernel
def _join(is_one_region: NDArray[np.bool_], left: Side, right: Side, work: _Work) -> None:
    """Both sides are sorted, so a group's partners with the same seam lie together."""
    waiting = ZERO
    for group, seam in enumerate(left.group_seam):
        first_partner, last_partner = stretch_of(right.group_seam, seam)
        for partner in range(first_partner, last_partner):
            left_ones, right_ones = left.group_ones[group], right.group_ones[partner]
            if left_ones & right_ones:
                continue
            first, last = right.group_bounds[partner], right.group_bounds[partner + 1]
            for stem in range(first, last):
                store(work.right_sums, stem - first, _sum_stem(right, stem, left_ones))
            for stem in range(left.group_bounds[group], left.group_bounds[group + 1]):
                row = left.stem_place[stem]
                partners = _sum_connected(is_one_region, row, right.stem_place, first, last, work.right_sums)
                if is_any(partners):
                    store(work.left_factors, waiting, _sum_stem(left, stem, right_ones))
                    store(work.right_factors, waiting, partners)
                    waiting += 1
                if waiting == _FACTORS_AT_ONCE:
                    _add_products(work, waiting)
                    waiting = ZERO
    _add_products(work, waiting)


@kernel
def stretch_of(ordered: Ints, value: int) -> tuple[int, int]:
    return _count_below(ordered, value), _count_below(ordered, value + 1)


@kernel
def _count_below(ordered: Ints, value: int) -> int:
    """`np.searchsorted` takes a second to compile."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < value else (low, middle)
    return low


@kernel
def _sum_stem(side: Side, stem: int, other_ones: int) -> Lanes:
    return sum_clear_of(
        side.counts, side.twos, side.stem_bounds[stem], side.stem_bounds[stem + 1], other_ones
    )


@kernel
def _sum_connected(
    is_one_region: NDArray[np.bool_], row: int, columns: Ints, first: int, last: int, sums: Rows
) -> Lanes:
    total = zeros()
    for stem in range(first, last):
        total = add(sums, total, load(sums, stem - first) if is_one_region[row + columns[stem]] else zeros())
    return total


@kernel
def _add_products(work: _Work, count: int) -> None:
    if not len(work.weights):
        add_exact_products(work.left_factors, work.right_factors, count, work.limbs)
        return
    for pair in range(count):
        for lane in range(LANES):
            work.weights[lane] += work.left_doubles[pair, lane] * work.right_doubles[pair, lane]


@kernel
def add_exact_products(left_factors: Rows, right_factors: Rows, count: int, limbs: Limbs) -> None:
    """Long multiplication, as there is no integer of 128 bits."""
    half, low = np.uint64(32), np.uint64(2**32 - 1)
    first = second = third = fourth = largest = np.uint64(0)
    for place in range(count * LANES):
        a, b = left_factors.flat[place], right_factors.flat[place]
        lowest, highest = (a & low) * (b & low), (a >> half) * (b >> half)
        crossed, crossed_back = (a & low) * (b >> half), (a >> half) * (b & low)
        first += lowest & low
        second += (lowest >> half) + (crossed & low) + (crossed_back & low)
        third += (crossed >> half) + (crossed_back >> half) + (highest & low)
        fourth += highest >> half
        largest = max(largest, max(a, b))
    first += limbs[0]
    second += limbs[1] + (first >> half)
    third += limbs[2] + (second >> half)
    limbs[0], limbs[1], limbs[2] = first & low, second & low, third & low
    limbs[3] += fourth + (third >> half)
    limbs[4] |= np.uint64(largest == SATURATED or limbs[3] >> np.uint64(63))
