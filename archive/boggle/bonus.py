"""Find a wide dictionary's words on a day's board."""

from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from archive.boggle.daily import Board, shortest_word
from archive.boggle.rules import rules_for
from archive.boggle.tiles import BLANK, letters_of
from archive.days.values import Day
from archive.tracing.shape import Shape
from archive.words import WordList

if TYPE_CHECKING:
    from archive.boggle.solver import Solver


class BonusFinder:
    def __init__(self, word_list: WordList) -> None:
        self._alphabet = word_list.alphabet
        self._solver_for = cache(partial(_solver, word_list))

    def __call__(self, day: Day) -> list[str]:
        """The day's own list may have letters that this one lacks. Their tiles are as blanks."""
        board = Board.of(day.puzzle)
        tiles = [tile if self._alphabet.spells(tile) else BLANK for tile in board.tiles]
        return self._solver_for(board.shape).words(letters_of(tiles, rules_for(board.shape)))


def _solver(word_list: WordList, shape: Shape) -> "Solver":
    from archive.boggle.solver import Solver

    shortest = shortest_word(shape)
    words = tuple(word for word in word_list.words if len(word) >= shortest)
    return Solver(replace(word_list, words=words), shape)
