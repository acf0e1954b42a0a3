"""Trace every path whose letters start a word. Boggle and Sanalouhos both read their words off the result.

The search is breadth first, so the work queue is also the result: a *trail* of *steps*, each a path that is
one cell longer than its parent step's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.boggle.shape import Shape
from archive.compiled import ROW_LENGTH, kernel, lowest_bit, overlapping
from archive.words.arrays import Ints
from archive.words.trie import NODE, ROOT, Trie, child

NO_STEP = -1
TRAIL_FULL = -1

STEP = np.dtype([*NODE.descr, ("cell", np.uint32), ("parent", np.int64), ("used", np.int64)])
"""A step holds a copy of its trie node, which is thus fetched long before it is needed. `used` has the
path's cells as bits, modulo 64, so on a larger board a set bit is only a reason to look."""

Trail = NDArray[np.void]
"""An array of STEP."""


class Board(NamedTuple):
    """Each cell has a row of *slots*, one for each neighbour. `lay_out` fills in the letters, as bits."""

    neighbour_count: Ints
    neighbour: NDArray[np.uint32]
    letter: NDArray[np.uint32]
    letter_in_slot: NDArray[np.uint32]


def empty_board(shape: Shape) -> Board:
    neighbours = shape.neighbours()
    return Board(
        neighbour_count=np.array([len(cells) for cells in neighbours], np.int64),
        neighbour=np.array([cells + [0] * (ROW_LENGTH - len(cells)) for cells in neighbours], np.uint32),
        letter=np.zeros(len(neighbours), np.uint32),
        letter_in_slot=np.zeros((len(neighbours), ROW_LENGTH), np.uint32),
    )


def empty_trail(most_steps: int) -> Trail:
    return np.empty(most_steps, STEP)


def path_of(trail: Trail, step: int) -> tuple[int, ...]:
    cells, parents, path = trail["cell"], trail["parent"], []
    while step != NO_STEP:
        path.append(cells.item(step))
        step = parents.item(step)
    return tuple(reversed(path))


@kernel
def lay_out(board: Board, letters: NDArray[np.uint8]) -> None:
    for cell in range(len(letters)):
        board.letter[cell] = 1 << letters[cell]
    for cell in range(len(letters)):
        for slot in range(board.neighbour_count[cell]):
            board.letter_in_slot[cell, slot] = board.letter[board.neighbour[cell, slot]]


@kernel
def trace(trie: Trie, board: Board, first_cell: int, last_cell: int, trail: Trail) -> int:
    """Fill the trail with the paths that start in a range of cells. Returns their number, or TRAIL_FULL.

    Steps come in order of length, and paths of one length in order of their cells.
    """
    count, next_letters, first_child = 0, trie[ROOT]["next_letters"], trie[ROOT]["first_child"]
    for cell in range(first_cell, last_cell):
        if next_letters & board.letter[cell]:
            _put(trail[count], trie[child(next_letters, first_child, board.letter[cell])], cell, NO_STEP, 0)
            count += 1
    is_large = len(board.letter) > 64
    step = 0
    while step < count:
        if count + ROW_LENGTH >= len(trail):
            return TRAIL_FULL
        next_letters, first_child = trail[step]["next_letters"], trail[step]["first_child"]
        cell, used = trail[step]["cell"], trail[step]["used"]
        slots = overlapping(board.letter_in_slot, cell, next_letters)
        while slots:
            onward = board.neighbour[cell, lowest_bit(slots)]
            slots &= slots - 1
            is_used = used >> (onward & 63) & 1
            if is_large and is_used:
                is_used = _visits(trail, step, onward)
            _put(
                trail[count], trie[child(next_letters, first_child, board.letter[onward])], onward, step, used
            )
            count += not is_used  # no branch, as none could be predicted
        step += 1
    return count


@kernel
def _put(step: np.void, node: np.void, cell: int, parent: int, used_before: int) -> None:
    step["next_letters"], step["first_child"], step["word"] = (
        node["next_letters"],
        node["first_child"],
        node["word"],
    )
    step["cell"], step["parent"], step["used"] = cell, parent, used_before | 1 << (cell & 63)


@kernel
def _visits(trail: Trail, step: int, cell: int) -> int:
    while step != NO_STEP and trail[step]["cell"] != cell:
        step = trail[step]["parent"]
    return int(step != NO_STEP)
