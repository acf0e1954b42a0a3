"""Solve a day's board with the words that the day has, whatever has become of its list."""

import sys
import time
from functools import lru_cache
from typing import TYPE_CHECKING

from archive.days.values import Words
from archive.words import Alphabet, Recipe, WordList

if TYPE_CHECKING:
    from archive.sanalouhos.solver import SolvedBoard

_SECONDS_TO_LOAD_NUMBA = 0.6
_seconds_spent = 0.0


@lru_cache(maxsize=4)
def solve_with(letters: str, words: Words) -> "SolvedBoard":
    """Boards are solved uncompiled until that has taken as long as loading Numba would."""
    from archive.sanalouhos.solver import Solver

    global _seconds_spent
    alphabet = Alphabet.of(letters)
    on_board = WordList("on the board", tuple(sorted(filter(alphabet.spells, words))), Recipe(alphabet))
    is_early = "numba" not in sys.modules and _seconds_spent < _SECONDS_TO_LOAD_NUMBA
    started = time.thread_time()
    solved = Solver(on_board, starts_uncompiled=is_early).solve(letters)
    _seconds_spent += time.thread_time() - started
    return solved
