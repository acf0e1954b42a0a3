"""A quadrant's counts, and the step that adds a column to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from archive.compiled import ZERO, kernel, lowest_bit
from archive.grids.sweep.lanes import (
    LANES,
    SATURATED,
    Lanes,
    Rows,
    add,
    empty_rows,
    is_any,
    load,
    masked,
    store,
    zeros,
)
from archive.grids.sweep.states import START, twos_of
from archive.grids.sweep.tables import Numbers, Tables
from archive.words.arrays import Ints

Feet = tuple[int, ...]
_WORD = 64


class Quadrant(NamedTuple):
    """For each state that can be reached, the number of ways in each lane."""

    states: Numbers
    """State numbers, rising."""
    counts: Rows


class Place(NamedTuple):
    """Where a step puts its column."""

    column: int = 0
    is_repeat: bool = False
    """Whether this is the left quadrant's step into the column that the right one has too."""


def start(weights: Sequence[int], kind: DTypeLike = np.uint64) -> Quadrant:
    counts = np.zeros((1, LANES), kind)
    counts[0, : len(weights)] = weights
    return Quadrant(np.array([START], np.int32), counts)


class Stepper:
    """The working memory of one thread's steps. Only the part that is used is ever backed by RAM."""

    def __init__(self, tables: Tables, kind: DTypeLike = np.uint64) -> None:
        self.tables = tables
        self._kind = kind
        self._slot = np.empty(len(tables.states), np.int32)
        self._reached = np.zeros(len(tables.states) // _WORD + 1, np.int64)  # a bit for each state
        self._sums = empty_rows(len(tables.states), kind)

    def start(self, weights: Sequence[int]) -> Quadrant:
        return start(weights, self._kind)

    def step(self, quadrant: Quadrant, feet_by_lane: Sequence[Feet], place: Place | None = None) -> Quadrant:
        """Add, in each lane, every column that has one of that lane's feet."""
        lanes_by_foot = np.zeros((self.tables.outlet_starts.shape[1] - 1, LANES), np.uint64)
        for lane, feet in enumerate(feet_by_lane):
            lanes_by_foot[feet, lane] = SATURATED
        twos = twos_of(self.tables.states[quadrant.states])
        count = _spread(self.tables, quadrant, twos, lanes_by_foot, self._slot, self._reached, self._sums)
        after = Quadrant(np.empty(count, np.int32), empty_rows(count, self._kind))
        _collect(self._slot, self._reached, self._sums, after)
        return after


@kernel
def sum_clear_of(counts: Rows, twos: Ints, first: int, last: int, rows: int) -> Lanes:
    """Add up the states from `first` to `last` that have no two-letter word in `rows`."""
    total = zeros()
    for state in range(first, last):
        total = add(counts, total, zeros() if twos[state] & rows else load(counts, state))
    return total


@kernel
def _spread(
    tables: Tables,
    quadrant: Quadrant,
    twos: Ints,
    lanes_by_foot: Rows,
    slot: Numbers,
    reached: Ints,
    sums: Rows,
) -> int:
    """Send each stem's counts through its outlets. A state gets a slot in `sums` when it is first reached."""
    states, counts = quadrant
    first = reached_count = ZERO
    while first < len(states):
        stem, last = tables.stem[states[first]], first + 1
        while last < len(states) and tables.stem[states[last]] == stem:
            last += 1
        for foot in range(len(lanes_by_foot)):
            lanes = load(lanes_by_foot, foot)
            if not is_any(lanes):
                continue
            for outlet in range(tables.outlet_starts[stem, foot], tables.outlet_starts[stem, foot + 1]):
                total = masked(sum_clear_of(counts, twos, first, last, tables.outlet_black[outlet]), lanes)
                if not is_any(total):
                    continue
                target = tables.outlet_state[outlet]
                if _reach(reached, target):
                    slot[target] = reached_count
                    store(sums, reached_count, total)
                    reached_count += 1
                else:
                    store(sums, slot[target], add(sums, load(sums, slot[target]), total))
        first = last
    return reached_count


@kernel
def _reach(reached: Ints, state: int) -> bool:
    """Set a state's bit. True the first time."""
    word, bit = state // _WORD, 1 << state % _WORD
    is_first = not reached[word] & bit
    reached[word] |= bit
    return is_first


@kernel
def _collect(slot: Numbers, reached: Ints, sums: Rows, after: Quadrant) -> None:
    """Put the reached states in order, and clear their bits."""
    states, counts = after
    place = 0
    for word in range(len(reached)):
        bits, reached[word] = reached[word], 0
        while bits:
            states[place] = word * _WORD + lowest_bit(bits)
            bits &= bits - 1
            place += 1
    for place in range(len(states)):
        store(counts, place, load(sums, slot[states[place]]))
