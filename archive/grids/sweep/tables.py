"""Number the states of a quadrant, and tabulate the steps between them.

States that differ only in their `twos` share a *stem*. A stem has an *outlet* for each column that can come
next, and all its states whose `twos` that column continues go through the outlet to the same state. So the
tables list outlets, which are far fewer than steps.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import kernel
from archive.grids.grid import Map
from archive.grids.sweep.columns import Columns
from archive.grids.sweep.regions import (
    MOST_REGIONS,
    SCRATCH_SIZE,
    SEALED,
    anchor_bit,
    extend,
    is_one_region,
    members_of,
    unpack,
)
from archive.grids.sweep.states import (
    START,
    anchor_count_of,
    column_of,
    labels_of,
    ones_of,
    pack,
    seam_of,
    stem_of,
    twos_of,
)
from archive.words.arrays import Ints

_STEMS_AT_ONCE = 1 << 12

Numbers = NDArray[np.int32]


class Tables(NamedTuple):
    columns: Columns
    states: Ints
    """Sorted, so that the states of a stem lie together, as do those with the same column and `ones`."""
    stem: Numbers
    outlet_starts: Numbers
    """By stem, where each foot's outlets start, and where the last foot's end."""
    outlet_black: NDArray[np.int16]
    outlet_state: Numbers
    pair_row: Ints
    pair_column: Ints
    is_one_region: NDArray[np.bool_]
    """For two stems with the same seam, at `pair_row[left] + pair_column[right]`."""


def build_tables(columns: Columns, step_count: int, map_: Map = map) -> Tables:
    """The tables for all states within `step_count` columns of the edge."""
    states = newest = np.array([START], np.int64)
    for _ in range(step_count):
        reached = _distinct(
            np.concatenate(list(map_(lambda part: _distinct(_outlets(columns, part)[0]), _parts(newest))))
        )
        newest = reached[states[np.searchsorted(states, reached, "right") - 1] != reached]
        states = np.concatenate([states, newest])
        states.sort(kind="stable")  # merges the two sorted stretches

    def tabulate(part: Ints) -> tuple[Numbers, NDArray[np.int16], Numbers]:
        targets, counts = _outlets(columns, part)
        return _number(states, targets), (~columns.white[column_of(targets)]).astype(np.int16), counts

    outlet_state, outlet_black, counts = map(
        np.concatenate, zip(*map_(tabulate, _parts(states)), strict=True)
    )
    ends = np.cumsum(counts, dtype=np.int32).reshape(counts.shape)
    starts_stem = _starts(stem_of(states))
    return Tables(
        columns,
        states,
        np.cumsum(starts_stem, dtype=np.int32) - 1,
        np.column_stack([ends[:, 0] - counts[:, 0], ends]),
        outlet_black,
        outlet_state,
        *_pair_table(columns, states[starts_stem]),
    )


def bounds_of(ordered: Ints) -> Ints:
    """Where each stretch of equal values starts, and where the last one ends."""
    return np.append(np.flatnonzero(_starts(ordered)), len(ordered))


def _starts(ordered: Ints) -> NDArray[np.bool_]:
    """Where a sorted array has a new value."""
    starts = np.ones(len(ordered), np.bool_)
    starts[1:] = ordered[1:] != ordered[:-1]
    return starts


def _distinct(values: Ints) -> Ints:
    values.sort()
    return values[_starts(values)]


def _parts(states: Ints) -> list[Ints]:
    return np.split(states, np.flatnonzero(_starts(stem_of(states)))[_STEMS_AT_ONCE::_STEMS_AT_ONCE])


def _number(states: Ints, targets: Ints) -> Numbers:
    """A target past the last step gets some number, which no sweep reaches."""
    order = np.argsort(targets)  # searching in order spares the cache
    numbers = np.empty(len(targets), np.int32)
    numbers[order] = np.searchsorted(states, targets[order], "right") - 1
    return numbers


def _pair_table(columns: Columns, stems: Ints) -> tuple[Ints, Ints, NDArray[np.bool_]]:
    """A square for each seam, with a row and a column for each of its labellings."""
    labellings, labelling = np.unique(
        pack(column_of(stems), anchor_count_of(stems), 0, labels_of(stems), 0), return_inverse=True
    )
    _, first, square, side = np.unique(
        seam_of(labellings), return_index=True, return_inverse=True, return_counts=True
    )
    place = np.arange(len(labellings)) - first[square]
    row = (np.cumsum(side**2) - side**2)[square] + place * side[square]
    verdicts = np.empty((side * side).sum(), np.bool_)
    _judge_pairs(columns, labellings, first, side, verdicts)
    return row[labelling], place[labelling], verdicts


@kernel
def _judge_pairs(
    columns: Columns, labellings: Ints, first: Ints, side: Ints, verdicts: NDArray[np.bool_]
) -> None:
    scratch, pair = np.empty(SCRATCH_SIZE, np.int64), 0
    for square in range(len(side)):
        alike = labellings[first[square] : first[square] + side[square]]
        members = members_of(anchor_count_of(alike[0]), columns.white[column_of(alike[0])])
        for left in alike:
            for right in alike:
                verdicts[pair] = is_one_region(members, labels_of(left), labels_of(right), scratch)
                pair += 1


def _outlets(columns: Columns, states: Ints) -> tuple[Ints, Numbers]:
    """The states that the stems' outlets lead to, and how many outlets each stem has for each foot."""
    bounds = bounds_of(stem_of(states))
    targets = np.empty((len(bounds) - 1) * len(columns.by_foot), np.int64)
    counts = np.zeros((len(bounds) - 1, len(columns.foot_starts) - 1), np.int32)
    _find_outlets(columns, states, bounds, targets, counts)
    return targets[: counts.sum()], counts


@kernel
def _find_outlets(columns: Columns, states: Ints, bounds: Ints, targets: Ints, counts: Numbers) -> None:
    """Try every column after every stem, foot by foot."""
    regions, scratch, found = np.empty(MOST_REGIONS, np.int64), np.empty(SCRATCH_SIZE, np.int64), 0
    for stem in range(len(bounds) - 1):
        state = states[bounds[stem]]
        last, anchor_count, ones = column_of(state), anchor_count_of(state), ones_of(state)
        region_count = unpack(members_of(anchor_count, columns.white[last]), labels_of(state), regions)
        for foot in range(counts.shape[1]):
            for column in columns.by_foot[columns.foot_starts[foot] : columns.foot_starts[foot + 1]]:
                white = columns.white[column]
                if ones & ~white or _makes_a_cheater(columns, last, column):
                    continue
                if not _continues_any(states, bounds[stem], bounds[stem + 1], white):
                    continue
                opens = columns.crosses[column] & ~columns.crosses[last]
                members = members_of(anchor_count + opens, white)
                new_anchor = opens * anchor_bit(anchor_count)
                labels = extend(regions, region_count, members, new_anchor, scratch)
                if labels != SEALED:
                    new_ones = white & ~columns.white[last]
                    targets[found] = pack(column, anchor_count + opens, new_ones, labels, ones)
                    counts[stem, foot] += 1
                    found += 1


@kernel
def _makes_a_cheater(columns: Columns, last: int, column: int) -> bool:
    black_in_both = ~columns.white[last] & ~columns.white[column]
    return bool(black_in_both & (columns.stacked[last] | columns.stacked[column]))


@kernel
def _continues_any(states: Ints, first: int, last: int, white: int) -> bool:
    while first < last and twos_of(states[first]) & ~white:
        first += 1
    return first < last
