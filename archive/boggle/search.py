"""Look for a high-scoring board by simulated annealing.

A *chain* starts from a random board. Each step changes a letter or swaps two, and keeps the result if it is
better, or by a chance that falls as the chain cools. A chain depends on its seed and its length alone.
"""

import math
import random
from collections import Counter
from typing import Any

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from archive.boggle.results import Score
from archive.boggle.scoring import Scorer, score_board
from archive.boggle.set_scoring import SetScorer, score_by_sets
from archive.boggle.solver import Solver
from archive.compiled import kernel
from archive.words import WordList
from archive.words.arrays import Ints, letter_numbers

_HOT = 0.07
_COLD = 0.015
"""Temperatures on the logarithm of the score, for 16 cells. On a larger board one letter matters less."""
_IN_A_CUBE = 0.35
"""It matters less again where a word has more ways round it."""
_STEPS_A_SQUARED_CELL = 150
_DRAWS_A_STEP = 4

Letters = NDArray[np.uint8]


def usual_length(solver: Solver) -> int:
    return _STEPS_A_SQUARED_CELL * solver.shape.cell_count**2


def letter_bag(word_list: WordList) -> Letters:
    """Every letter of the list, the common ones more often."""
    uses = Counter("".join(word_list.words))
    bag = "".join(letter * math.ceil(200 * uses[letter] / uses.total()) for letter in sorted(uses))
    return letter_numbers(bag, word_list.alphabet)


class Chain:
    def __init__(self, solver: Solver, scorer: Scorer | SetScorer, bag: Letters, seed: str) -> None:
        self._solver = solver
        self._scorer = scorer
        self._bag = bag
        self._rng = np.random.default_rng(random.Random(seed).getrandbits(128))
        start = self._rng.choice(bag, solver.shape.cell_count)
        self._boards = np.stack([start, start])
        self._totals = np.array([_score(scorer, start)] * 2)

    def advance(self, progress: NDArray[np.float64]) -> None:
        """Take a step at each of these points of the cooling, from 0 to 1."""
        shape = self._solver.shape
        scale = min(16 / shape.cell_count, 1) * (_IN_A_CUBE if len(shape.sides) == 3 else 1)
        temperatures = _HOT * (_COLD / _HOT) ** progress * scale
        draws = self._rng.random((len(progress), _DRAWS_A_STEP))
        _anneal(self._scorer, self._bag, temperatures, draws, self._boards, self._totals)

    def best(self) -> Score:
        letters = "".join(self._solver.alphabet.letters[number] for number in self._boards[1])
        return Score(letters, *self._totals[1].tolist())


def _score(scorer: Scorer | SetScorer, letters: Letters) -> tuple[int, int]:
    return score_by_sets(scorer, letters) if isinstance(scorer, SetScorer) else score_board(scorer, letters)


@overload(_score, inline="always")
def _score_in_a_kernel(scorer, letters):  # type: ignore[no-untyped-def]
    """Numba would compile both of `_score`'s branches for either scorer, so here it chooses by type."""
    score: Any = score_by_sets if scorer.instance_class is SetScorer else score_board
    return lambda scorer, letters: score(scorer, letters)


@kernel
def _anneal(
    scorer: Scorer | SetScorer,
    bag: Letters,
    temperatures: NDArray[np.float64],
    draws: NDArray[np.float64],
    boards: Letters,
    totals: Ints,
) -> None:
    """Row 0 of `boards` and `totals` is the chain's board, with its word count and points. Row 1 is its
    best."""
    cell_count = boards.shape[1]
    for step in range(len(draws)):
        kind, place, choice, chance = draws[step]
        tried, cell = boards[0].copy(), int(place * cell_count)
        if kind < 0.5:
            tried[cell] = bag[int(choice * len(bag))]
        else:
            other = int(choice * cell_count)
            tried[cell], tried[other] = tried[other], tried[cell]
        if tried[cell] == boards[0, cell]:
            continue
        word_count, points = _score(scorer, tried)
        if points + 1 >= (totals[0, 1] + 1) * chance ** temperatures[step]:
            for row in range(2 if points > totals[1, 1] else 1):
                totals[row, 0], totals[row, 1] = word_count, points
                for cell in range(cell_count):
                    boards[row, cell] = tried[cell]
