"""Make a day's crossword: choose a pattern, fill it with words that have clues, and give each its clue."""

import random
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from threading import Event
from typing import NamedTuple

from archive.crossword.clues import Clues, given_away
from archive.crossword.daily import as_word
from archive.crossword.patterns import patterns
from archive.grids.crossword import Crossword
from archive.grids.fill.filler import Filler, NoFillError
from archive.grids.fill.lexicon import Lexicon
from archive.grids.grid import Grid
from archive.words import WordList

DAYS_OF_REST = 60
DAYS_A_CLUE_IS_REMEMBERED = 365

_DAYS_BETWEEN_LIKE_PATTERNS = 3
_FILLS_A_PATTERN = 4
_ROUNDS_A_FILL = 8
_ROUNDS_FOR_A_WISH = 3
_PATTERNS_FOR_A_WISH = 8


class Aim(NamedTuple):
    level: str
    """It chooses the clues."""
    least_frequency: float
    block_counts: range
    is_a_wish: bool = False
    """It asks for more than the level does, and gets only a short search."""
    is_eased: bool = False
    """It asks for less than the level does. Clues need not take turns, for one."""


class Use(NamedTuple):
    day_number: int
    clue: str


class Maker:
    """It remembers the answers and the patterns of the calendar's other days."""

    def __init__(
        self, word_list: WordList, frequencies: Mapping[str, float], clues: Mapping[str, Clues]
    ) -> None:
        """Each word of the list has clues."""
        self._recipe = word_list.recipe
        self._frequencies = frequencies
        self._clues = clues
        self._lexicon = Lexicon(word_list)
        self._familiar: dict[float, Lexicon] = {}
        self._uses: dict[str, list[Use]] = defaultdict(list)
        self._days: dict[int, tuple[Grid, list[str]]] = {}

    def note(self, when: date, crossword: Crossword) -> None:
        words = [as_word(crossword.answer(entry), self._recipe) for entry in crossword.entries]
        self._days[when.toordinal()] = crossword.grid, words
        for entry, word in zip(crossword.entries, words, strict=True):
            insort(self._uses[word], Use(when.toordinal(), crossword.clues[entry]))

    def make(
        self, when: date, aim: Aim, rng: random.Random, is_new: Callable[[Crossword], bool]
    ) -> Crossword | None:
        number = when.toordinal()
        resting = {word for _, words in self._near(number, DAYS_OF_REST) for word in words}
        recent = {word for _, words in self._near(number, DAYS_A_CLUE_IS_REMEMBERED) for word in words}
        spent = {
            word for word in recent - resting if word in self._clues and not self._due(word, number, aim)
        }
        lexicon = self._at_least(aim.least_frequency).without(resting | spent)
        beside = [grid for grid, _ in self._near(number, _DAYS_BETWEEN_LIKE_PATTERNS)]
        shuffled = rng.sample(patterns(aim.block_counts), len(patterns(aim.block_counts)))
        shuffled.sort(key=beside.__contains__)
        for pattern in shuffled[:_PATTERNS_FOR_A_WISH] if aim.is_a_wish else shuffled:
            for crossword in self._clued_fills(pattern, lexicon, number, aim, rng):
                if is_new(crossword):
                    return crossword
        return None

    def _near(self, number: int, reach: int) -> list[tuple[Grid, list[str]]]:
        return [
            self._days[other] for other in range(number - reach, number + reach + 1) if other in self._days
        ]

    def _clued_fills(
        self, pattern: Grid, lexicon: Lexicon, number: int, aim: Aim, rng: random.Random
    ) -> Iterator[Crossword]:
        """A word that can get no clue is left out of the next fill."""
        empty = Crossword(tuple(map(tuple, pattern)))
        rounds = _ROUNDS_FOR_A_WISH if aim.is_a_wish else _ROUNDS_A_FILL
        with suppress(NoFillError):
            for _ in range(_FILLS_A_PATTERN):
                filled = Filler(empty, lexicon, rng.getrandbits(64), Event()).quick_fill(rounds)
                if not filled:
                    return
                words = {entry: as_word(filled.answer(entry), self._recipe) for entry in filled.entries}
                answers = list(words.values())
                clues = {entry: self._clue(word, answers, number, aim) for entry, word in words.items()}
                if not (unclued := [words[entry] for entry, clue in clues.items() if not clue]):
                    yield replace(filled, clues=clues)
                lexicon = lexicon.without(unclued or [rng.choice(answers)])

    def _clue(self, word: str, answers: Sequence[str], number: int, aim: Aim) -> str:
        """The longest unused one that gives no answer away, or "" if there is none."""
        last_used = {use.clue: use.day_number for use in self._uses[word] if use.day_number < number}
        in_turn = sorted(self._due(word, number, aim), key=lambda clue: last_used.get(clue, 0))
        return next((clue for clue in in_turn if not given_away(clue, answers, self._recipe)), "")

    def _due(self, word: str, number: int, aim: Aim) -> list[str]:
        """The level's clues, but not those that the word has just before this day and just after it."""
        uses = self._uses[word]
        clues = self._clues[word]
        place = bisect_left(uses, (number,))
        nearest = uses[max(place - 1, 0) : place + 1] if clues.total > 1 and not aim.is_eased else []
        had = [use.clue for use in nearest if abs(use.day_number - number) <= DAYS_A_CLUE_IS_REMEMBERED]
        return [clue for clue in clues.for_level(aim.level) if clue not in had]

    def _at_least(self, frequency: float) -> Lexicon:
        """In a list without frequencies, every word is familiar enough."""
        if frequency not in self._familiar:
            words = self._lexicon.word_list.words
            known = self._frequencies
            rarer = (word for word in words if known and known.get(word, 0) < frequency)
            self._familiar[frequency] = self._lexicon.without(rarer)
        return self._familiar[frequency]
