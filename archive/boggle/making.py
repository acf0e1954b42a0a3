"""Make a day's board: draw letters, and then change one tile at a time until the board is right."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from archive.boggle.daily import CUBE, Board, has_a_long_word, without_plurals
from archive.boggle.solver import Solver
from archive.tracing.shape import Shape
from archive.words import WordList

_BOARDS_A_STEP = 16
_STEPS_A_START = 60
_MISS_OF_A_DEAD_TILE = 3
"""As bad as so many words too few."""


class Made(NamedTuple):
    miss: int
    """0 if the board has all that was asked for."""
    board: Board


class Maker:
    """`needed` holds only the words that a board may ask for. Their letters are drawn as often as they
    occur."""

    def __init__(self, needed: WordList, shape: Shape) -> None:
        counts = Counter("".join(needed.words).replace("q", ""))  # a q could be read as the Qu tile
        self._letters = list(counts)
        self._weights = list(accumulate(counts.values()))
        self._solver = Solver(needed, shape, starts_uncompiled=False)
        self._shape = shape
        self._language = needed.language

    def make(
        self,
        counts: range,
        starts: int,
        rng: random.Random,
        is_fit: Callable[[Board], bool],
        laid: Callable[[], Mapping[int, str] | None] = dict,
    ) -> Made | None:
        """The first fit board that is right, or else the nearest. None if no fit one has a word.

        `laid` gives the tiles that one start must keep, or None to skip that start.
        """
        best = None
        every_cell = range(self._shape.cell_count)
        aims = counts[1:6] if self._shape == CUBE else counts[2:-2]  # a cube's long words are slow to find
        for _ in range(starts if self._letters else 0):
            if (kept := laid()) is None:
                continue
            free = [cell for cell in every_cell if cell not in kept]
            aim = rng.choice(aims)
            plural_count = 0
            choices = [self._around(kept, rng) for _ in range(_BOARDS_A_STEP)]
            for _ in range(_STEPS_A_START):
                scores = self._solver.score(choices)
                best_score = min(scores, key=lambda one: abs(one.word_count - plural_count - aim))
                letters = best_score.letters
                words, dead = self._words_and_dead_tiles(letters)
                plural_count = best_score.word_count - len(words)
                too_few_or_many = max(0, counts[0] - len(words), len(words) - counts[-1])
                miss = too_few_or_many + _MISS_OF_A_DEAD_TILE * (len(dead) + (not has_a_long_word(words)))
                if words and (not best or miss < best.miss) and is_fit(board := Board(letters, self._shape)):
                    best = Made(miss, board)
                    if not miss:
                        return best
                dead = [cell for cell in dead if cell not in kept]
                choices = self._changed(letters, dead if dead and rng.random() < 0.7 else free, rng)
        return best

    def _words_and_dead_tiles(self, letters: str) -> tuple[list[str], list[int]]:
        answers = self._solver.solve(letters).answers
        words = without_plurals([answer.word for answer in answers], self._language)
        used = {cell for answer in answers if answer.word in words for cell in answer.path}
        return words, sorted({*range(len(letters))} - used)

    def _around(self, kept: Mapping[int, str], rng: random.Random) -> str:
        drawn = self._drawn(rng, self._shape.cell_count)
        return "".join(kept.get(cell, letter) for cell, letter in enumerate(drawn))

    def _changed(self, letters: str, cells: Sequence[int], rng: random.Random) -> list[str]:
        changes = zip(rng.choices(cells, k=_BOARDS_A_STEP), self._drawn(rng, _BOARDS_A_STEP), strict=True)
        return [letters[:cell] + letter + letters[cell + 1 :] for cell, letter in changes]

    def _drawn(self, rng: random.Random, count: int) -> list[str]:
        return rng.choices(self._letters, cum_weights=self._weights, k=count)
