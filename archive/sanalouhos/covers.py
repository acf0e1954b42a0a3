"""Count the exact covers of a board without listing them.

A *state* is the mask of covered cells. A *move* adds a placement that fills the lowest free cell, so each
solution is exactly one chain of moves from the empty state to the full one. Moves are kept in an order where
all those into a state come before all those out of it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import kernel, lowest_bit
from archive.errors import LimitError
from archive.words.arrays import Ints

EMPTY = 0
FULL = 1
"""The numbers of the first and the last state."""

MOST_MOVES = 20_000_000
MOST_TRIES = 2_000_000_000
FEW_TRIES = 3_000_000
"""Up to about here, searching uncompiled is faster than loading the compiled code."""

_TARGET = 2
_EARLIER = 3
"""Columns of a move's row, after its source and its placement."""
_SCATTER = 1_640_531_527

Numbers = NDArray[np.int32]


class Moves(NamedTuple):
    source: Numbers
    placement: Numbers
    target: Numbers


class Covers(NamedTuple):
    moves: Moves
    """Only those that lead to a solution."""
    ways: Ints
    """By state and number of words, the ways to finish from there."""


def find_covers(masks: Ints, cell_count: int, most_words: int, most_tries: int) -> Covers:
    """`masks` are the placements' cells, in order of lowest cell."""
    first_at = np.searchsorted(masks & -masks, 1 << np.arange(cell_count + 1))
    room = np.empty((min(MOST_MOVES, most_tries) + len(masks) + 1, 4), np.int32)  # only used rows take memory
    move_count, state_count = _find_moves(masks, first_at, most_tries, room)
    if state_count < 0:
        raise too_large()
    moves, state_count = _leading_to_full(room[1:move_count], state_count)
    ways = np.zeros((state_count, most_words + 1), np.int64)
    _count_ways(moves, ways)
    if ways.min() < 0 or sum(ways[EMPTY].tolist()) >> 63:
        raise too_large()
    return Covers(moves, ways)


def solutions_with_each(covers: Covers, word_of_move: Ints, words: Ints, most_tries: int) -> Ints:
    """For each word, the solutions that hold it: all but those without it, as one may hold a word twice."""
    if len(words) * len(word_of_move) > most_tries:
        raise too_large()
    total = int(covers.ways[EMPTY].sum())
    without = np.empty(len(words), np.int64)
    _count_without_each(covers.moves, word_of_move, words, np.empty(len(covers.ways), np.int64), without)
    return total - without


def too_large() -> LimitError:
    return LimitError("This board and word list give a search past the limits. Try a smaller list.")


@kernel
def _find_moves(masks: Ints, first_at: Ints, most_tries: int, moves: Numbers) -> tuple[int, int]:
    """Fill in the moves, of which the first only leads to the empty state. Returns how many moves and states
    there are, or -1 past the limits.

    The moves whose targets have the same lowest free cell form a chain. Until that cell's turn, a move holds
    its target's mask, and not its number.
    """
    cell_count = len(first_at) - 1
    latest, waiting = [-1] * (cell_count + 1), [0] * (cell_count + 1)
    latest[0], waiting[0], moves[0, _TARGET], moves[0, _EARLIER] = 0, 1, 0, -1
    move_count, state_count, tries = 1, 0, 0
    for cell in range(cell_count):
        first = int(first_at[cell])
        choices = [int(masks[number]) for number in range(first, first_at[cell + 1])]
        size = 2 * waiting[cell] + 1
        mask_in, state_in = [-1] * size, [0] * size  # a hash table, as Numba's dict takes seconds to compile
        move = latest[cell]
        while move >= 0:
            before = int(moves[move, _TARGET]) << cell | (1 << cell) - 1
            slot = (before * _SCATTER >> 16) % size
            while mask_in[slot] != -1 and mask_in[slot] != before:
                slot = (slot + 1) % size
            if mask_in[slot] == -1:
                mask_in[slot] = before
                state = state_in[slot] = state_count
                state_count, tries = max(state_count, FULL) + 1, tries + len(choices)
                if move_count > MOST_MOVES or tries > most_tries:
                    return -1, -1
                for choice, mask in enumerate(choices):
                    if not mask & before:
                        free, new = lowest_bit(~(before | mask)), moves[move_count]
                        new[0], new[1] = state, first + choice
                        new[_TARGET] = FULL if free == cell_count else (before | mask) >> free
                        new[_EARLIER], latest[free] = latest[free], move_count
                        waiting[free] += 1
                        move_count += 1
            moves[move, _TARGET], move = state_in[slot], int(moves[move, _EARLIER])
    return move_count, state_count


def _leading_to_full(found: NDArray[np.int32], state_count: int) -> tuple[Moves, int]:
    """Drop the dead ends, which are nearly everything, and number the states anew."""
    is_alive = np.arange(state_count) <= FULL
    _find_alive(found, is_alive)
    number = (np.cumsum(is_alive) - 1).astype(np.int32)
    source, placement, target = found[is_alive[found[:, _TARGET]], :_EARLIER].T
    return Moves(number[source], placement.copy(), number[target]), int(number[-1]) + 1


@kernel
def _find_alive(found: Numbers, is_alive: NDArray[np.bool_]) -> None:
    for move in range(len(found) - 1, -1, -1):
        is_alive[found[move, 0]] |= is_alive[found[move, _TARGET]]


@kernel
def _count_ways(moves: Moves, ways: Ints) -> None:
    """Stops at the first overflow, which leaves a negative count."""
    ways[FULL, 0] = 1
    for move in range(len(moves.source) - 1, -1, -1):
        for words in range(ways.shape[1] - 1):
            ways[moves.source[move], words + 1] += ways[moves.target[move], words]
            if ways[moves.source[move], words + 1] < 0:
                return


@kernel
def _count_without_each(moves: Moves, word_of_move: Ints, words: Ints, ways: Ints, counts: Ints) -> None:
    for place, word in enumerate(words):
        ways[:] = 0
        ways[FULL] = 1
        for move in range(len(moves.source) - 1, -1, -1):
            if word_of_move[move] != word:
                ways[moves.source[move]] += ways[moves.target[move]]
        counts[place] = ways[EMPTY]
