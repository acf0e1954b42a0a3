"""Count the words and points of boards with the tracer, which takes any board on any processor."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import kernel
from archive.tracing.tracer import TRAIL_FULL, Board, Trail, lay_out, trace
from archive.tracing.trie import NO_WORD, Trie
from archive.words.arrays import Ints

MOST_STEPS_AT_ONCE = 4_000_000
MOST_STEPS = 400_000_000
PAST_THE_LIMITS = -1
SMALL_BOARD = 32
"""Up to this many cells, all paths are traced at once. On a larger board, those from one cell."""


class Scorer(NamedTuple):
    """All that one thread needs to score boards."""

    trie: Trie
    points_of_word: NDArray[np.uint8]
    """The last is NO_WORD's."""
    board: Board
    trail: Trail
    last_seen_on: NDArray[np.int32]
    """By word, the number of the last board that had it. NO_WORD's counts the boards."""

    def score_all(self, boards: NDArray[np.uint8], totals: Ints) -> int:
        """Fill in word counts and points. Returns how many boards came before one past the limits."""
        return _score_all(self, boards, totals)


@kernel
def _score_all(scorer: Scorer, boards: NDArray[np.uint8], totals: Ints) -> int:
    for number in range(len(boards)):
        totals[0, number], totals[1, number] = score_board(scorer, boards[number])
        if totals[0, number] == PAST_THE_LIMITS:
            return number
    return len(boards)


@kernel
def score_board(scorer: Scorer, letters: NDArray[np.uint8]) -> tuple[int, int]:
    """The word count and the points, or PAST_THE_LIMITS for both."""
    trie, points_of_word, board, trail, last_seen_on = scorer
    lay_out(board, letters)
    last_seen_on[NO_WORD] += 1
    number, at_once = last_seen_on[NO_WORD], len(letters) if len(letters) <= SMALL_BOARD else 1
    word_count = points = step_total = 0
    for cell in range(0, len(letters), at_once):
        step_count = trace(trie, board, cell, cell + at_once, trail)
        step_total += step_count
        if step_count == TRAIL_FULL or step_total > MOST_STEPS:
            return PAST_THE_LIMITS, PAST_THE_LIMITS
        for step in range(step_count):
            word = trail[step]["word"]
            is_new = int(last_seen_on[word] != number)
            last_seen_on[word] = number
            word_count += is_new
            points += is_new * int(points_of_word[word])
    return word_count, points
