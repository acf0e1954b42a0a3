"""Trace every path whose letters start a word. The games read their words off the result.

The search is breadth first, so the work queue is also the result: a *trail* of *steps*, each a path that is
one cell longer than its parent step's.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import ZERO, kernel, lowest_bit, overlapping
from archive.tracing.shape import Shape
from archive.tracing.trie import ROOT, Trie, child, node_type
from archive.words import Alphabet
from archive.words.arrays import NO_LETTER, Ints, mask_type

ROW_LENGTH = 32
"""Room for the 26 neighbours of a cell in a cube."""
NO_STEP = -1
TRAIL_FULL = -1
FEW_STEPS = 40_000
"""Up to about here, tracing uncompiled is faster than loading the compiled code."""

Trail = NDArray[np.void]
"""An array of steps."""


class Board(NamedTuple):
    """Each cell has a row of *slots*, one for each neighbour. `lay_out` fills in the letters, as bits."""

    neighbour_count: Ints
    neighbour: NDArray[np.uint32]
    letter: NDArray[np.integer]
    letter_in_slot: NDArray[np.integer]


def empty_board(shape: Shape, alphabet: Alphabet) -> Board:
    neighbours = shape.neighbours()
    return Board(
        neighbour_count=np.array([len(cells) for cells in neighbours], np.int64),
        neighbour=np.array([cells + [0] * (ROW_LENGTH - len(cells)) for cells in neighbours], np.uint32),
        letter=np.zeros(len(neighbours), mask_type(alphabet)),
        letter_in_slot=np.zeros((len(neighbours), ROW_LENGTH), mask_type(alphabet)),
    )


def empty_trail(most_steps: int, alphabet: Alphabet) -> Trail:
    """A step holds a copy of its trie node, which is thus fetched long before it is needed. `used` has the
    path's cells as bits, modulo 64, so on a larger board a set bit is only a reason to look. `slots` has the
    neighbours whose letters go on with a word, and a step that has any is *open*."""
    path = [("cell", np.uint32), ("used", np.int64), ("parent", np.int32)]
    return np.empty(
        most_steps, [*node_type(alphabet).descr, *path, ("slots", np.uint32), ("next_open", np.int32)]
    )


def path_of(trail: Trail, step: int) -> tuple[int, ...]:
    cells = trail["cell"]
    parents = trail["parent"]
    path = []
    while step != NO_STEP:
        path.append(cells.item(step))
        step = parents.item(step)
    return tuple(reversed(path))


@kernel
def lay_out(board: Board, letters: NDArray[np.uint8]) -> None:
    for cell in range(len(letters)):
        board.letter[cell] = 0 if letters[cell] == NO_LETTER else 1 << int(letters[cell])
    for cell in range(len(letters)):
        for slot in range(board.neighbour_count[cell]):
            board.letter_in_slot[cell, slot] = board.letter[board.neighbour[cell, slot]]


@kernel
def trace(trie: Trie, board: Board, first_cell: int, last_cell: int, trail: Trail) -> int:
    """Fill the trail with the paths that start in a range of cells. Returns their number, or TRAIL_FULL.

    Steps come in order of length, and paths of one length in order of their cells.
    """
    next_letters, first_child = trie[ROOT]["next_letters"], trie[ROOT]["first_child"]
    count = extended = ZERO
    for cell in range(first_cell, last_cell):
        if next_letters & board.letter[cell]:
            _put(trail[count], trie[child(next_letters, first_child, board.letter[cell])], cell, NO_STEP, 0)
            count += 1
    while extended < count:  # a round for each length; TRAIL_FULL ends it too
        first_open = _find_ways_on(board, trail, extended, count)
        extended, count = count, _extend(trie, board, trail, first_open, count)
    return count


@kernel
def _find_ways_on(board: Board, trail: Trail, first_step: int, last_step: int) -> int:
    """Give a range of steps their slots, and chain the open ones. Returns the first of those, or NO_STEP."""
    next_open = NO_STEP
    for step in range(last_step - 1, first_step - 1, -1):
        slots = overlapping(
            board.letter_in_slot, ROW_LENGTH, trail[step]["cell"], trail[step]["next_letters"]
        )
        trail[step]["slots"], trail[step]["next_open"] = slots, next_open
        next_open = step if slots else next_open
    return next_open


@kernel
def _extend(trie: Trie, board: Board, trail: Trail, step: int, count: int) -> int:
    """Add a step for each slot along a chain of open steps. Returns the new count, or TRAIL_FULL.

    It is one flat loop, since the processor could predict neither a step's slots nor whether a cell is used.
    """
    is_large = len(board.letter) > 64
    slots: Any = np.int64(trail[step]["slots"])  # for NO_STEP, here and below, a read that goes unused
    while step != NO_STEP:
        if count == len(trail):
            return TRAIL_FULL
        parent = trail[step]
        onward = np.int64(board.neighbour[parent["cell"], lowest_bit(slots)])
        is_used = parent["used"] >> (onward & 63) & 1
        if is_large and is_used:
            is_used = _visits(trail, step, onward)
        node = trie[child(parent["next_letters"], parent["first_child"], board.letter[onward])]
        _put(trail[count], node, onward, step, parent["used"])
        count += not is_used
        slots &= slots - 1
        step = step if slots else parent["next_open"]
        slots = slots if slots else np.int64(trail[step]["slots"])
    return count


@kernel
def _put(step: np.void, node: np.void, cell: Any, parent: int, used_before: int) -> None:
    step["next_letters"] = node["next_letters"]
    step["first_child"] = node["first_child"]
    step["word"] = node["word"]
    step["cell"], step["parent"], step["used"] = cell, parent, used_before | np.int64(1) << (cell & 63)


@kernel
def _visits(trail: Trail, step: int, cell: Any) -> int:
    while step != NO_STEP and trail[step]["cell"] != cell:
        step = trail[step]["parent"]
    return int(step != NO_STEP)
