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

EMPTY, FULL = 0, 1
"""The numbers of the first and the last state."""

MOST_MOVES = 20_000_000
MOST_TRIES = 2_000_000_000
FEW_TRIES = 3_000_000
"""Up to about here, searching uncompiled is faster than loading the compiled code."""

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
    found, state_count = _find_moves(masks, first_at, most_tries)
    if state_count < 0:
        raise too_large()
    moves, state_count = _leading_to_full(found, state_count)
    ways = _count_ways(moves, state_count, most_words)
    if ways.min() < 0 or sum(ways[EMPTY].tolist()) >> 63:
        raise too_large()
    return Covers(moves, ways)


def solutions_with_each(covers: Covers, word_of_move: Ints, words: Ints, most_tries: int) -> Ints:
    """For each word, the solutions that hold it: all but those without it, as one may hold a word twice."""
    if len(words) * len(word_of_move) > most_tries:
        raise too_large()
    total = int(covers.ways[EMPTY].sum())
    return total - _count_without_each(covers.moves, len(covers.ways), word_of_move, words)


def too_large() -> LimitError:
    return LimitError("This board and word list give a search past the limits. Try a smaller list.")


@kernel
def _find_moves(masks: Ints, first_at: Ints, most_tries: int) -> tuple[NDArray[np.int32], int]:
    """Every move as a row of (source, placement, target), and the number of states, or -1 past the limits."""
    cell_count = len(first_at) - 1
    covered = [0, (1 << cell_count) - 1]
    numbers = {covered[EMPTY]: EMPTY, covered[FULL]: FULL}
    waiting_at = [[EMPTY] for _ in range(cell_count)]  # Numba needs an item to tell a list's type
    for waiting in waiting_at[1:]:
        waiting.clear()
    moves = np.empty((min(MOST_MOVES, most_tries) + len(masks), 3), np.int32)  # only used rows take memory
    move_count = tries = 0
    for cell in range(cell_count):
        first = int(first_at[cell])
        choices = [int(mask) for mask in masks[first : first_at[cell + 1]]]
        tries += len(waiting_at[cell]) * len(choices)
        for state in waiting_at[cell]:
            if move_count > MOST_MOVES or tries > most_tries:
                return moves[:0], -1
            before = covered[state]
            for choice, mask in enumerate(choices):
                if not mask & before:
                    target = numbers.setdefault(before | mask, len(covered))
                    if target == len(covered):
                        covered.append(before | mask)
                        waiting_at[lowest_bit(~(before | mask))].append(target)
                    move = moves[move_count]
                    move[0], move[1], move[2] = state, first + choice, target
                    move_count += 1
    return moves[:move_count], len(covered)


def _leading_to_full(found: NDArray[np.int32], state_count: int) -> tuple[Moves, int]:
    """Drop the dead ends, which are nearly everything, and number the states anew."""
    is_alive = _find_alive(found, state_count)
    number = (np.cumsum(is_alive) - 1).astype(np.int32)
    source, placement, target = found[is_alive[found[:, 2]]].T
    return Moves(number[source], placement.copy(), number[target]), int(number[-1]) + 1


@kernel
def _find_alive(found: NDArray[np.int32], state_count: int) -> NDArray[np.bool_]:
    is_alive = np.zeros(state_count, np.bool_)
    is_alive[EMPTY] = is_alive[FULL] = True
    for move in range(len(found) - 1, -1, -1):
        is_alive[found[move, 0]] |= is_alive[found[move, 2]]
    return is_alive


@kernel
def _count_ways(moves: Moves, state_count: int, most_words: int) -> Ints:
    """Stops at the first overflow, which leaves a negative count."""
    ways = np.zeros((state_count, most_words + 1), np.int64)
    ways[FULL, 0] = 1
    for move in range(len(moves.source) - 1, -1, -1):
        for words in range(most_words):
            ways[moves.source[move], words + 1] += ways[moves.target[move], words]
            if ways[moves.source[move], words + 1] < 0:
                return ways
    return ways


@kernel
def _count_without_each(moves: Moves, state_count: int, word_of_move: Ints, words: Ints) -> Ints:
    counts = np.zeros(len(words), np.int64)
    for place, word in enumerate(words):
        ways = np.zeros(state_count, np.int64)
        ways[FULL] = 1
        for move in range(len(moves.source) - 1, -1, -1):
            if word_of_move[move] != word:
                ways[moves.source[move]] += ways[moves.target[move]]
        counts[place] = ways[EMPTY]
    return counts
