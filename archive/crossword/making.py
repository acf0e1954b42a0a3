"""Make a day's crossword: choose a pattern, fill it with words that have clues, and give each its clue."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import permutations
from threading import Event
from typing import NamedTuple

from archive.crossword.aims import Aim
from archive.crossword.cluing import Cluer
from archive.crossword.daily import as_word
from archive.days.values import Day
from archive.grids.clues import Clues
from archive.grids.crossword import Crossword
from archive.grids.fill.filler import Filler, NoFillError
from archive.grids.fill.lexicon import Lexicon
from archive.grids.grid import BLACK, WHITE, Grid
from archive.translation import capitals
from archive.words import WordList

DAYS_OF_REST = 60
FEWEST_WITH_LIFE = 3
_MOST_PHRASES = 3
_DAYS_BETWEEN_LIKE_PATTERNS = 3
_FILLS_A_PATTERN = 4
_ROUNDS_A_FILL = 8
_ROUNDS_FOR_A_WISH = 3
_PATTERNS_FOR_A_WISH = 8
_MOST_PATTERNS = 40
_TRIES_FOR_A_THEME = 600


class Seeds(NamedTuple):
    """A themed grid begins with some of these words."""

    clues: Mapping[str, str]
    """Each word has the clue that it will get."""
    size: int


class Noted(NamedTuple):
    pattern: Grid
    words: Sequence[str]
    clues: Sequence[str]


class Maker:
    """It remembers the answers, the clues and the patterns of the calendar's other days."""

    def __init__(
        self,
        word_list: WordList,
        frequencies: Mapping[str, float],
        clues: Mapping[str, Clues],
        phrases: Collection[str],
    ) -> None:
        """Each word of the list has clues. The phrases are among them, and count as familiar."""
        self._recipe = word_list.recipe
        self._frequencies = frequencies
        self._clues = clues
        self._phrases = frozenset(phrases)
        self._lexicon = Lexicon(word_list)
        self._at_least = cache(self._familiar_words)
        self._days: dict[int, Noted] = {}
        self._days_by_clue: dict[str, list[int]] = defaultdict(list)

    def note(self, when: date, day: Day) -> None:
        pattern = tuple(
            "".join(BLACK if cell == BLACK else WHITE for cell in row) for row in day.puzzle.split("/")
        )
        self._days[when.toordinal()] = Noted(pattern, day.words, day.content["clues"])
        for clue in day.content["clues"]:
            self._days_by_clue[clue].append(when.toordinal())

    def age_of(self, clue: str, when: date) -> float:
        """Count the days to the clue's nearest use."""
        return min(
            (abs(when.toordinal() - other) for other in self._days_by_clue.get(clue, ())), default=math.inf
        )

    def resting_words(self, when: date, reach: int = DAYS_OF_REST) -> set[str]:
        return {word for day in self._near(when, reach) for word in day.words}

    def make(
        self,
        when: date,
        aim: Aim,
        rng: random.Random,
        is_new: Callable[[Crossword], bool],
        seeds: Seeds | None = None,
    ) -> Crossword | None:
        reach = aim.days_a_clue_rests
        seen = (
            frozenset().union(*(day.clues for day in self._near(when, reach))) if reach else frozenset[str]()
        )
        cluer = Cluer(self._clues, aim.level, seen, lambda clue: self.age_of(clue, when))
        spent = filter(cluer.is_spent, self.resting_words(when, reach) & self._clues.keys())
        lexicon = self._at_least(aim.least_frequency).without(self.resting_words(when).union(spent))
        templates = self._seeded(aim, seeds, rng) if seeds else self._empty(when, aim, rng)
        for template in templates:
            for crossword in self._clued_fills(template, lexicon, cluer, aim, seeds, rng):
                if is_new(crossword):
                    return crossword
        return None

    def _near(self, when: date, reach: int) -> list[Noted]:
        numbers = range(when.toordinal() - reach, when.toordinal() + reach + 1)
        return [self._days[number] for number in numbers if number in self._days]

    def _empty(self, when: date, aim: Aim, rng: random.Random) -> list[Crossword]:
        beside = [day.pattern for day in self._near(when, _DAYS_BETWEEN_LIKE_PATTERNS)]
        shuffled = sorted(rng.sample(aim.patterns, len(aim.patterns)), key=beside.__contains__)
        count = _PATTERNS_FOR_A_WISH if aim.is_a_wish else _MOST_PATTERNS
        return [Crossword(tuple(map(tuple, pattern))) for pattern in shuffled[:count]]

    def _seeded(self, aim: Aim, seeds: Seeds, rng: random.Random) -> Iterator[Crossword]:
        for _ in range(_TRIES_FOR_A_THEME):
            template = Crossword(tuple(map(tuple, rng.choice(aim.patterns))))
            for word in rng.sample(sorted(seeds.clues), seeds.size):
                letters = capitals(word, self._recipe.language)
                fitting = [entry for entry in template.entries if _fits(letters, template.answer(entry))]
                if not fitting:
                    break
                template = template.with_cells(dict(zip(rng.choice(fitting).cells, letters, strict=True)))
            else:
                yield template

    def _clued_fills(
        self,
        template: Crossword,
        lexicon: Lexicon,
        cluer: Cluer,
        aim: Aim,
        seeds: Seeds | None,
        rng: random.Random,
    ) -> Iterator[Crossword]:
        """A word that stands in the way is left out of the next fill."""
        fixed = seeds.clues if seeds else {}
        rounds = _ROUNDS_FOR_A_WISH if aim.is_a_wish or seeds else _ROUNDS_A_FILL
        fewest_with_life = FEWEST_WITH_LIFE if aim.days_a_clue_rests else 0
        with suppress(NoFillError):
            for _ in range(_FILLS_A_PATTERN):
                filled = Filler(template, lexicon, rng.getrandbits(64), Event()).quick_fill(rounds)
                if not filled:
                    return
                words = {entry: as_word(filled.answer(entry), self._recipe) for entry in filled.entries}
                answers = rng.sample(list(words.values()), len(words))
                if not all(word in self._clues or word in fixed for word in answers):
                    return
                chosen = cluer.clue_each(answers, self._recipe, fixed)
                in_the_way = [word for word in answers if word not in chosen] + self._too_many(answers)
                if not in_the_way and cluer.count_with_life(chosen) >= fewest_with_life:
                    yield replace(filled, clues={entry: chosen[word] for entry, word in words.items()})
                lexicon = lexicon.without(in_the_way or [rng.choice(answers)])

    def _too_many(self, answers: Sequence[str]) -> list[str]:
        """Give the phrases past the limit, and the answers that begin or end with another."""
        phrases = [word for word in answers if word in self._phrases]
        longer = [
            one for one, other in permutations(answers, 2) if one.startswith(other) or one.endswith(other)
        ]
        return phrases[_MOST_PHRASES:] + longer

    def _familiar_words(self, frequency: float) -> Lexicon:
        """In a list without frequencies, every word is familiar enough."""
        known = self._frequencies
        words: Iterable[str] = self._lexicon.word_list.words if known else ()
        return self._lexicon.without(
            word for word in words if known.get(word, 0) < frequency and word not in self._phrases
        )


def _fits(letters: str, pattern: str) -> bool:
    is_open = WHITE in pattern and len(letters) == len(pattern)
    return is_open and all(own in (WHITE, letter) for own, letter in zip(pattern, letters, strict=True))
