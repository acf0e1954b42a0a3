"""Trace every path whose letters start a word. Boggle and Sanalouhos both read their words off the result.

The search is breadth first, so the work queue is also the result: a *trail* of *steps*, each a path that is
one cell longer than its parent step's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.boggle.shape import Shape
from archive.compiled import kernel, lowest_bit
from archive.words.arrays import Ints
from archive.words.trie import ROOT, Trie, child

NO_STEP = -1
TRAIL_FULL = -1


class Board(NamedTuple):
    """Each cell has a row of *slots*, one for each neighbour. `lay_out` fills in the letters."""

    neighbour_count: Ints
    neighbour: Ints
    letter_bit: Ints
    letters_around: Ints
    slots_with_letter: NDArray[np.uint32]
    """By cell and letter, a mask of slots. Only right for the letters that are around the cell."""


class Trail(NamedTuple):
    node: NDArray[np.int32]
    cell: NDArray[np.int32]
    parent: NDArray[np.int32]
    used: Ints
    """The path's cells as bits, modulo 64. On a larger board a set bit is only a reason to look."""


def empty_board(shape: Shape) -> Board:
    neighbours = shape.neighbours()
    width = max(map(len, neighbours))
    return Board(
        neighbour_count=np.array([len(cells) for cells in neighbours], np.int64),
        neighbour=np.array([cells + [0] * (width - len(cells)) for cells in neighbours], np.int64),
        letter_bit=np.zeros(len(neighbours), np.int64),
        letters_around=np.zeros(len(neighbours), np.int64),
        slots_with_letter=np.zeros((len(neighbours), 32), np.uint32),
    )


def empty_trail(most_steps: int) -> Trail:
    node, cell, parent = np.empty((3, most_steps), np.int32)
    return Trail(node, cell, parent, np.empty(most_steps, np.int64))


def path_of(trail: Trail, step: int) -> tuple[int, ...]:
    cells = []
    while step != NO_STEP:
        cells.append(trail.cell.item(step))
        step = trail.parent.item(step)
    return tuple(reversed(cells))


@kernel
def lay_out(board: Board, letters: NDArray[np.uint8]) -> None:
    board.slots_with_letter[:] = 0
    for cell in range(len(letters)):
        around = 0
        for slot in range(board.neighbour_count[cell]):
            letter = letters[board.neighbour[cell, slot]]
            board.slots_with_letter[cell, letter] |= 1 << slot
            around |= 1 << letter
        board.letters_around[cell] = around
        board.letter_bit[cell] = 1 << letters[cell]


@kernel
def trace(trie: Trie, board: Board, first_cell: int, last_cell: int, trail: Trail) -> int:
    """Fill the trail with the paths that start in a range of cells. Returns their number, or TRAIL_FULL.

    Steps come in order of length, and paths of one length in order of their cells.
    """
    count = 0
    for cell in range(first_cell, last_cell):
        if trie.next_letters[ROOT] & board.letter_bit[cell]:
            _put(trail, count, child(trie, ROOT, board.letter_bit[cell]), cell, NO_STEP, 0)
            count += 1
    is_large = len(board.letter_bit) > 64
    step = 0
    while step < count:
        if count + board.neighbour.shape[1] >= len(trail.node):
            return TRAIL_FULL
        node, cell, used = trail.node[step], trail.cell[step], trail.used[step]
        letters, slots = trie.next_letters[node] & board.letters_around[cell], 0
        while letters:
            slots |= board.slots_with_letter[cell, lowest_bit(letters)]
            letters &= letters - 1
        while slots:
            onward = board.neighbour[cell, lowest_bit(slots)]
            slots &= slots - 1
            is_used = used >> (onward & 63) & 1
            if is_large and is_used:
                is_used = _visits(trail, step, onward)
            _put(trail, count, child(trie, node, board.letter_bit[onward]), onward, step, used)
            count += 1 - is_used  # no branch, as none could be predicted
        step += 1
    return count


@kernel
def _put(trail: Trail, step: int, node: int, cell: int, parent: int, used_before: int) -> None:
    trail.node[step] = node
    trail.cell[step] = cell
    trail.parent[step] = parent
    trail.used[step] = used_before | 1 << (cell & 63)


@kernel
def _visits(trail: Trail, step: int, cell: int) -> int:
    while step != NO_STEP and trail.cell[step] != cell:
        step = trail.parent[step]
    return int(step != NO_STEP)
