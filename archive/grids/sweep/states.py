"""A *state* is what the swept columns mean to the rest of the grid, packed into one integer.

From the top it holds: the last column's number; how many anchors lie behind it; the `ones`, which are the
rows whose across word has one letter so far; the labels of its regions; and the `twos`. States sort in that
order, so those that share their first fields lie together. Each function also takes an array of states.
"""

from typing import Any

from archive.compiler import helper

State = Any
"""An integer, or an array of them."""

START = 0
"""The state outside the grid, and also its number."""

_COLUMN = 54
_ANCHORS = 51
_ONES = 39
_LABELS = 12
ALL_ROWS = (1 << _LABELS) - 1
_ALL_LABELS = (1 << _ONES - _LABELS) - 1
_MOST_ANCHORS = (1 << _COLUMN - _ANCHORS) - 1


@helper
def pack(column: State, anchor_count: State, ones: State, labels: State, twos: State) -> State:
    return column << _COLUMN | anchor_count << _ANCHORS | ones << _ONES | labels << _LABELS | twos


@helper
def column_of(state: State) -> State:
    return state >> _COLUMN


@helper
def anchor_count_of(state: State) -> State:
    return state >> _ANCHORS & _MOST_ANCHORS


@helper
def ones_of(state: State) -> State:
    return state >> _ONES & ALL_ROWS


@helper
def labels_of(state: State) -> State:
    return state >> _LABELS & _ALL_LABELS


@helper
def twos_of(state: State) -> State:
    return state & ALL_ROWS


@helper
def stem_of(state: State) -> State:
    """All but the `twos`."""
    return state >> _LABELS


@helper
def group_of(state: State) -> State:
    """The column, the anchor count and the `ones`."""
    return state >> _ONES


@helper
def seam_of(state: State) -> State:
    """The column and the anchor count: what a left and a right state must share to be joined."""
    return state >> _ANCHORS


@helper
def words_are_long_enough(left: State, right: State) -> State:
    """Whether no across word through the shared column has parts of (1, 1), (1, 2) or (2, 1) letters."""
    return not (ones_of(left) & (ones_of(right) | twos_of(right)) or twos_of(left) & ones_of(right))
