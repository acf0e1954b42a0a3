"""How many words and blocks a step adds to the whole grid. Both follow from the state that it reaches."""

import numpy as np

from archive.grids.sweep.columns import Middle
from archive.grids.sweep.quadrant import Place
from archive.grids.sweep.states import column_of, ones_of
from archive.words.arrays import Ints


def words_added(middle: Middle, states: Ints, place: Place) -> Ints:
    """A word is counted where it starts. The half turn or the mirror doubles all that is off the middle line.

    A word through the shared column has a start in both quadrants, so the repeat takes one of them back.
    """
    columns = middle.columns
    column = column_of(states)
    starts = _cells(middle, ones_of(states))
    if place.is_repeat:
        starts -= _cells(middle, columns.white)[column]
        return starts
    runs = np.bitwise_count(columns.white & ~(columns.white << 1)).astype(np.int64)
    starts += (2 * runs - columns.crosses)[column]
    return starts


def blocks_added(middle: Middle, states: Ints, place: Place) -> Ints:
    black = _cells(middle, ~middle.columns.white & (1 << middle.depth) - 1)
    return np.zeros_like(states) if place.is_repeat else black[column_of(states)]


def _cells(middle: Middle, rows: Ints) -> Ints:
    """Each row stands for two, but for the middle row of an odd height."""
    cells: Ints = 2 * np.bitwise_count(rows).astype(np.int64) - (rows & 1 if middle.is_odd else 0)
    return cells
