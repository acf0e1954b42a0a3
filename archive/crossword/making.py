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
from archive.levels import EASY, HARD
from archive.words import WordList

DAYS_OF_REST = 60

_DAYS_BETWEEN_LIKE_PATTERNS = 3
_ROUNDS_A_FILL = 8
_FILLS_A_PATTERN = 4


class Aim(NamedTuple):
    level: str
    """It chooses the clues."""
    least_frequency: float
    block_counts: range
    clues_take_turns: bool = True


class Use(NamedTuple):
    day_number: int
    clue: str


class Maker:
    """It remembers the answers and the patterns of the calendar's other days."""

    def __init__(
        self, word_list: WordList, frequencies: Mapping[str, float], clues: Mapping[str, Clues]
    ) -> None:
        """Each word of the list has clues."""
        self._recipe, self._frequencies, self._clues = word_list.recipe, frequencies, clues
        self._lexicon = Lexicon(word_list)
        self._familiar: dict[float, Lexicon] = {}
        self._uses: dict[str, list[Use]] = defaultdict(list)
        self._days: dict[int, tuple[Grid, list[str]]] = {}
        self._spent: dict[str, set[str]] = defaultdict(set)
        """By level, the words whose only clue for it is the one that they had last."""

    def note(self, when: date, crossword: Crossword) -> None:
        words = [as_word(crossword.answer(entry), self._recipe) for entry in crossword.entries]
        self._days[when.toordinal()] = crossword.grid, words
        for entry, word in zip(crossword.entries, words, strict=True):
            insort(self._uses[word], Use(when.toordinal(), crossword.clues[entry]))
            clues, last = self._clues.get(word, Clues()), self._uses[word][-1].clue
            for level in (EASY, HARD):
                is_spent = clues.total > 1 and clues.for_level(level) == (last,)
                (self._spent[level].add if is_spent else self._spent[level].discard)(word)

    def make(
        self, when: date, aim: Aim, rng: random.Random, is_new: Callable[[Crossword], bool]
    ) -> Crossword | None:
        number, days = when.toordinal(), self._days
        near = [other for other in range(number - DAYS_OF_REST, number + DAYS_OF_REST + 1) if other in days]
        resting = {word for other in near for word in days[other][1]}
        spent = self._spent[aim.level] if aim.clues_take_turns else set()
        lexicon = self._at_least(aim.least_frequency).without(resting | spent)
        beside = [days[other][0] for other in near if abs(other - number) <= _DAYS_BETWEEN_LIKE_PATTERNS]
        shuffled = rng.sample(patterns(aim.block_counts), len(patterns(aim.block_counts)))
        for pattern in sorted(shuffled, key=beside.__contains__):
            for crossword in self._clued_fills(pattern, lexicon, number, aim, rng):
                if is_new(crossword):
                    return crossword
        return None

    def _clued_fills(
        self, pattern: Grid, lexicon: Lexicon, number: int, aim: Aim, rng: random.Random
    ) -> Iterator[Crossword]:
        """A word that can get no clue is left out of the next fill."""
        empty = Crossword(tuple(map(tuple, pattern)))
        with suppress(NoFillError):
            for _ in range(_FILLS_A_PATTERN):
                filled = Filler(empty, lexicon, rng.getrandbits(64), Event()).quick_fill(_ROUNDS_A_FILL)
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
        uses, clues = self._uses[word], self._clues[word]
        place = bisect_left(uses, (number,))
        last_used = {use.clue: use.day_number for use in uses[:place]}
        takes_turns = aim.clues_take_turns and clues.total > 1
        nearest = [use.clue for use in uses[max(place - 1, 0) : place + 1]] if takes_turns else []
        for clue in sorted(clues.for_level(aim.level), key=lambda clue: last_used.get(clue, 0)):
            if clue not in nearest and not given_away(clue, answers, self._recipe):
                return clue
        return ""

    def _at_least(self, frequency: float) -> Lexicon:
        """In a list without frequencies, every word is familiar enough."""
        if frequency not in self._familiar:
            words, known = self._lexicon.word_list.words, self._frequencies
            rarer = (word for word in words if known and known.get(word, 0) < frequency)
            self._familiar[frequency] = self._lexicon.without(rarer)
        return self._familiar[frequency]
