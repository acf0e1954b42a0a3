"""Score boards and list their words. A word counts once, however many paths spell it."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from archive import compiled
from archive.boggle.results import Answer, Score, Solved
from archive.boggle.rules import rules_for
from archive.compiled import kernel
from archive.errors import InputError, LimitError
from archive.tracing.shape import Shape
from archive.tracing.tracer import (
    FEW_STEPS,
    TRAIL_FULL,
    Board,
    Trail,
    empty_board,
    empty_trail,
    lay_out,
    path_of,
    trace,
)
from archive.tracing.trie import NO_WORD, Trie, trie_of
from archive.words import WordList
from archive.words.arrays import Ints, letter_numbers, word_lengths

MOST_STEPS_AT_ONCE = 4_000_000
MOST_STEPS = 400_000_000
PAST_THE_LIMITS = -1
_SMALL_BOARD = 32
"""Up to this many cells, all paths are traced at once. On a larger board, those from one cell."""

Result = TypeVar("Result")


class Scorer(NamedTuple):
    """All that one thread needs to score boards."""

    trie: Trie
    points_of_word: NDArray[np.uint8]
    """The last is NO_WORD's."""
    board: Board
    trail: Trail
    last_seen_on: NDArray[np.int32]
    """By word, the number of the last board that had it. NO_WORD's counts the boards."""


class Solver:
    """Holds a list's trie, for boards of one shape. Threads may share it."""

    def __init__(
        self, word_list: WordList, shape: Shape, rules: str | None = None, *, starts_uncompiled: bool = True
    ) -> None:
        """With `starts_uncompiled`, a first call for one small board does not wait for Numba to load."""
        self.shape, self.rules, self.alphabet = shape, rules_for(shape, rules), word_list.alphabet
        self._words = word_list.words
        self._trie = trie_of(self._words, self.alphabet, self.rules.tiles, self.rules.name)
        by_length = np.array(self.rules.points_by_length, np.uint8)
        self._points = by_length.take(np.append(word_lengths(self._words), 0), mode="clip")
        self._own, self._starts_uncompiled = threading.local(), starts_uncompiled

    def score(self, boards: Sequence[str]) -> list[Score]:
        """Each board has one letter for each cell."""
        return list(map(Score, boards, *self._totals(boards).tolist()))

    def points(self, boards: Sequence[str]) -> list[int]:
        """Only the points, which spares the quarter of the time that making a Score takes."""
        points: list[int] = self._totals(boards)[1].tolist()
        return points

    def solve(self, letters: str) -> Solved:
        return self._run(1, lambda scorer: self._solve(scorer, letters))

    def scorer(self, most_steps: int = MOST_STEPS_AT_ONCE) -> Scorer:
        board, trail = empty_board(self.shape, self.alphabet), empty_trail(most_steps, self.alphabet)
        return Scorer(self._trie, self._points, board, trail, np.zeros(len(self._points), np.int32))

    def _run(self, board_count: int, work: Callable[[Scorer], Result]) -> Result:
        is_uncompiled, self._starts_uncompiled = self._starts_uncompiled, False
        if is_uncompiled and board_count == 1 and self.shape.cell_count <= _SMALL_BOARD:
            with suppress(LimitError), compiled.uncompiled():
                return work(self.scorer(FEW_STEPS))
        if not hasattr(self._own, "scorer"):
            self._own.scorer = self.scorer()
        return work(self._own.scorer)

    def _solve(self, scorer: Scorer, letters: str) -> Solved:
        lay_out(scorer.board, self._numbers([letters])[0])
        paths: dict[int, tuple[int, ...]] = {}
        step_total, at_once = 0, len(letters) if len(letters) <= _SMALL_BOARD else 1
        for cell in range(0, len(letters), at_once):
            step_count = trace(self._trie, scorer.board, cell, cell + at_once, scorer.trail)
            step_total += step_count
            if step_count == TRAIL_FULL or step_total > MOST_STEPS:
                raise _too_many_paths(letters)
            words, steps = np.unique(scorer.trail["word"][:step_count], return_index=True)
            for word, step in zip(words.tolist(), steps.tolist(), strict=True):
                if word != NO_WORD and word not in paths:
                    paths[word] = path_of(scorer.trail, step)
        answers = [Answer(self._words[word], self._points.item(word), paths[word]) for word in sorted(paths)]
        return Solved(letters, len(answers), sum(answer.points for answer in answers), answers)

    def _totals(self, boards: Sequence[str]) -> Ints:
        totals, numbers = np.zeros((2, len(boards)), np.int64), self._numbers(boards)

        def work(scorer: Scorer) -> None:
            if (scored := _score_all(scorer, numbers, totals)) < len(boards):
                raise _too_many_paths(boards[scored])

        if boards:
            self._run(len(boards), work)
        return totals

    def _numbers(self, boards: Sequence[str]) -> NDArray[np.uint8]:
        letters, cell_count = "".join(boards), self.shape.cell_count
        if set(map(len, boards)) - {cell_count} or not self.alphabet.spells(letters):
            raise InputError(f"A {self.shape} board is {cell_count} letters of the alphabet {self.alphabet}.")
        return letter_numbers(letters, self.alphabet).reshape(-1, cell_count)


def _too_many_paths(letters: str) -> LimitError:
    return LimitError(f"The board {letters[:64]} has more word paths than the limit. Do its letters repeat?")


@kernel
def _score_all(scorer: Scorer, boards: NDArray[np.uint8], totals: Ints) -> int:
    """Fill in word counts and points. Returns how many boards were scored before one passed the limits."""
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
    number, at_once = last_seen_on[NO_WORD], len(letters) if len(letters) <= _SMALL_BOARD else 1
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
