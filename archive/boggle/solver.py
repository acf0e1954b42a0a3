"""Score boards and list their words. A word counts once, however many paths spell it."""

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from archive.boggle.results import Answer, Score, Solved
from archive.boggle.rules import rules_for
from archive.compiled import kernel
from archive.errors import InputError, LimitError
from archive.tracing.shape import Shape
from archive.tracing.tracer import TRAIL_FULL, Board, Trail, empty_board, empty_trail, lay_out, path_of, trace
from archive.tracing.trie import NO_WORD, Trie, build_trie
from archive.words import WordList
from archive.words.arrays import Ints, letter_numbers

MOST_STEPS_AT_ONCE = 4_000_000
MOST_STEPS = 400_000_000
_SMALL_BOARD = 32
"""Up to this many cells, all paths are traced at once. On a larger board, those from one cell."""


class Solver:
    """Holds a list's trie, for boards of one shape. Threads may share it."""

    def __init__(self, word_list: WordList, shape: Shape, rules: str | None = None) -> None:
        self.shape, self.rules = shape, rules_for(shape, rules)
        self._alphabet = word_list.alphabet
        by_tiles = {tiles: word for word in word_list.words if (tiles := self.rules.tiles(word))}
        self._words = list(by_tiles.values())  # writing qu as q keeps them in order
        self._trie = build_trie(list(by_tiles), self._alphabet)
        self._points = np.array([*map(self.rules.points, self._words), 0], np.uint8)  # the last is NO_WORD's
        self._cells_at_once = shape.cell_count if shape.cell_count <= _SMALL_BOARD else 1
        self._own = threading.local()

    def score(self, boards: Sequence[str]) -> list[Score]:
        """Each board has one letter for each cell."""
        return list(map(Score, boards, *self._totals(boards).tolist()))

    def points(self, boards: Sequence[str]) -> list[int]:
        """Only the points, which spares the quarter of the time that making a Score takes."""
        points: list[int] = self._totals(boards)[1].tolist()
        return points

    def solve(self, letters: str) -> Solved:
        board, trail = self._memory()
        lay_out(board, self._numbers([letters])[0])
        paths: dict[int, tuple[int, ...]] = {}
        step_total = 0
        for cell in range(0, len(letters), self._cells_at_once):
            step_count = trace(self._trie, board, cell, cell + self._cells_at_once, trail)
            step_total += step_count
            if step_count == TRAIL_FULL or step_total > MOST_STEPS:
                raise _too_many_paths(letters)
            words, steps = np.unique(trail["word"][:step_count], return_index=True)
            for word, step in zip(words.tolist(), steps.tolist(), strict=True):
                if word != NO_WORD and word not in paths:
                    paths[word] = path_of(trail, step)
        answers = [Answer(self._words[word], self._points.item(word), paths[word]) for word in sorted(paths)]
        return Solved(letters, len(answers), sum(answer.points for answer in answers), answers)

    def _totals(self, boards: Sequence[str]) -> Ints:
        totals = np.zeros((2, len(boards)), np.int64)
        scored = _score(
            self._trie, self._points, self._numbers(boards), self._cells_at_once, *self._memory(), totals
        )
        if scored < len(boards):
            raise _too_many_paths(boards[scored])
        return totals

    def _numbers(self, boards: Sequence[str]) -> NDArray[np.uint8]:
        letters, cell_count = "".join(boards), self.shape.cell_count
        if set(map(len, boards)) - {cell_count} or not self._alphabet.spells(letters):
            raise InputError(
                f"A {self.shape} board is {cell_count} letters of the alphabet {self._alphabet}."
            )
        return letter_numbers(letters, self._alphabet).reshape(-1, cell_count)

    def _memory(self) -> tuple[Board, Trail]:
        if not hasattr(self._own, "board"):
            self._own.board = empty_board(self.shape, self._alphabet)
            self._own.trail = empty_trail(MOST_STEPS_AT_ONCE, self._alphabet)
        return self._own.board, self._own.trail


def _too_many_paths(letters: str) -> LimitError:
    return LimitError(f"The board {letters[:64]} has more word paths than the limit. Do its letters repeat?")


@kernel
def _score(
    trie: Trie,
    points_of_word: NDArray[np.uint8],
    boards: NDArray[np.uint8],
    cells_at_once: int,
    board: Board,
    trail: Trail,
    totals: Ints,
) -> int:
    """Fill in word counts and points. Returns how many boards were scored before one passed the limits."""
    last_seen_on = np.full(len(points_of_word), -1, np.int32)
    for number, letters in enumerate(boards):
        lay_out(board, letters)
        last_seen_on[NO_WORD] = number
        word_count = points = step_total = 0
        for cell in range(0, len(letters), cells_at_once):
            step_count = trace(trie, board, cell, cell + cells_at_once, trail)
            step_total += step_count
            if step_count == TRAIL_FULL or step_total > MOST_STEPS:
                return number
            for step in range(step_count):
                word = trail[step]["word"]
                is_new = last_seen_on[word] != number
                last_seen_on[word] = number
                word_count += is_new
                points += is_new * points_of_word[word]
        totals[0, number], totals[1, number] = word_count, points
    return len(boards)
