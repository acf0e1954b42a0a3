"""Count the words and points of boards as `scoring` does, within the same limits, but by sets of cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.boggle.cell_sets import MOST_CELLS, CellSets, empty_sets, find_words, lay_out
from archive.boggle.scoring import MOST_STEPS_AT_ONCE, PAST_THE_LIMITS, SMALL_BOARD
from archive.boggle.vectors import has_vectors
from archive.compiled import ZERO, kernel
from archive.tracing.shape import Shape
from archive.tracing.tracer import TRAIL_FULL
from archive.tracing.trie import NO_WORD, Trie
from archive.words import Alphabet
from archive.words.arrays import Ints


class SetScorer(NamedTuple):
    """A `Scorer` that has sets in place of a board and a trail."""

    trie: Trie
    points_of_word: NDArray[np.uint8]
    sets: CellSets
    last_seen_on: NDArray[np.int32]

    def score_all(self, boards: NDArray[np.uint8], totals: Ints) -> int:
        return _score_all(self, boards, totals)


def can_score(shape: Shape) -> bool:
    return shape.cell_count <= MOST_CELLS and has_vectors()


def new_scorer(trie: Trie, points_of_word: NDArray[np.uint8], shape: Shape, alphabet: Alphabet) -> SetScorer:
    sets = empty_sets(shape, alphabet, MOST_STEPS_AT_ONCE)
    return SetScorer(trie, points_of_word, sets, np.zeros(len(points_of_word), np.int32))


@kernel
def _score_all(scorer: SetScorer, boards: NDArray[np.uint8], totals: Ints) -> int:
    for number in range(len(boards)):
        totals[0, number], totals[1, number] = score_by_sets(scorer, boards[number])
        if totals[0, number] == PAST_THE_LIMITS:
            return number
    return len(boards)


@kernel
def score_by_sets(scorer: SetScorer, letters: NDArray[np.uint8]) -> tuple[int, int]:
    """The word count and the points, or PAST_THE_LIMITS for both.

    Starting from all cells at once keeps the vectors full, so even a large board is tried that way first.
    """
    trie, points_of_word, sets, last_seen_on = scorer
    lay_out(sets, letters)
    last_seen_on[NO_WORD] += 1
    number = last_seen_on[NO_WORD]
    at_once = len(letters)
    cell = word_count = points = ZERO
    while cell < len(letters):
        found_count = find_words(trie, sets, cell, cell + at_once)
        if found_count == TRAIL_FULL:
            if at_once <= SMALL_BOARD:
                return PAST_THE_LIMITS, PAST_THE_LIMITS
            at_once = 1
            continue
        for place in range(found_count):
            word = np.uint32(sets["word"][place])
            is_new = int(last_seen_on[word] != number)
            last_seen_on[word] = number
            word_count += is_new
            points += is_new * int(points_of_word[word])
        cell += at_once
    return word_count, points
