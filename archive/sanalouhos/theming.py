"""Choose a board's theme, and those of its words that fill the board."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import permutations
from typing import NamedTuple

from archive.days.themes import SLY, Shipped
from archive.days.values import Theme, Words
from archive.levels import ANY, EASY, HARD, MEDIUM
from archive.sanalouhos.board import SHAPE, SHORTEST_WORD
from archive.sanalouhos.laying import lengths_that_fill

LONGEST_WORD = 15
DAYS_OF_REST = 366
_COMMON = 3.2
_FEWEST_WORDS = 10
"""A theme of the bank is used only if the list has so many of its words."""
_DRAWS = 60


class Choice(NamedTuple):
    title: str
    words: Words
    is_sly: bool = False


def themed_level(words: Iterable[str], frequencies: Mapping[str, float], *, is_sly: bool) -> str:
    """A sly title makes a board one level harder, and so does a word that is not common."""
    has_a_rare_word = any(frequencies.get(word, 0) < _COMMON for word in words)
    return (EASY, MEDIUM, HARD)[is_sly + has_a_rare_word]


def can_fill(words: Iterable[str]) -> bool:
    return bool(_plans(_supply(words)))


class Chooser:
    """It remembers the themes and the words of the calendar's other days."""

    def __init__(
        self,
        bank: Iterable[Shipped],
        layable: Collection[str],
        frequencies: Mapping[str, float],
        used: Mapping[date, tuple[str, Words]],
    ) -> None:
        self._frequencies = frequencies
        everyday = [_as_the_list_has_it(one, layable) for one in bank if one.is_everyday]
        self._bank = [theme for theme in everyday if len(theme.words) >= _FEWEST_WORDS]
        self._levels = cache(self._levels_within_reach)
        self._dates: dict[str, list[date]] = defaultdict(list)
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)
        self._sets: set[Words] = set()
        for when, (title, words) in used.items():
            self.note(when, Choice(title, words))

    def note(self, when: date, choice: Choice) -> None:
        self._dates[choice.title].append(when)
        self._uses[choice.title].update(choice.words)
        self._sets.add(choice.words)

    def from_the_bank(self, when: date, level: str, rng: random.Random) -> Iterator[Choice]:
        """Give rested themes with words that they have not had, first those that meet the level."""
        rested = [
            theme
            for theme in self._bank
            if all(abs((when - other).days) > DAYS_OF_REST for other in self._dates[theme.title])
        ]
        rng.shuffle(rested)
        if level == MEDIUM:  # so that neither the easy days nor the hard ones run out of themes
            supply = Counter(map(self._levels, rested))
            rested.sort(key=lambda theme: (len(self._levels(theme)), -supply[self._levels(theme)]))
        for wanted in dict.fromkeys((level, ANY)):
            for theme in rested:
                if wanted == ANY or wanted in self._levels(theme):
                    yield from self._drawn(theme, wanted, rng)

    def from_a_theme(self, theme: Theme, rng: random.Random) -> Iterator[Choice]:
        """A small theme may have to use the same words again."""
        whole = Choice(theme.title, tuple(theme.words))
        yield from self._drawn(whole, ANY, rng)
        for _ in range(_DRAWS):
            if words := self._some_of(whole, whole.words, rng):
                yield whole._replace(words=words)

    def _drawn(self, theme: Choice, level: str, rng: random.Random) -> Iterator[Choice]:
        """Give at most one new choice of its words."""
        wants_common_words = level == (MEDIUM if theme.is_sly else EASY)
        pool = self._common(theme) if wants_common_words else theme.words
        for _ in range(_DRAWS):
            words = self._some_of(theme, pool, rng)
            is_met = level in (ANY, themed_level(words, self._frequencies, is_sly=theme.is_sly))
            if words and is_met and words not in self._sets:
                yield theme._replace(words=words)
                return

    def _some_of(self, theme: Choice, pool: Sequence[str], rng: random.Random) -> Words:
        """Prefer the words that the theme has used least. Give none if one of them holds another."""
        if not (plans := _plans(_supply(pool))):
            return ()
        uses = self._uses[theme.title]
        in_turn = sorted(pool, key=lambda word: uses[word] + 1.5 * rng.random())
        words = [
            word
            for length, count in Counter(rng.choice(plans)).items()
            for word in [word for word in in_turn if len(word) == length][:count]
        ]
        return () if any(one in other for one, other in permutations(words, 2)) else tuple(sorted(words))

    def _common(self, theme: Choice) -> list[str]:
        return [word for word in theme.words if self._frequencies.get(word, 0) >= _COMMON]

    def _levels_within_reach(self, theme: Choice) -> tuple[str, ...]:
        common = self._common(theme)
        easier, harder = (MEDIUM, HARD) if theme.is_sly else (EASY, MEDIUM)
        reach = {easier: can_fill(common), harder: len(common) < len(theme.words)}
        return tuple(level for level, is_reached in reach.items() if is_reached)


def _as_the_list_has_it(one: Shipped, layable: Collection[str]) -> Choice:
    return Choice(
        one.theme.title, tuple(word for word in one.theme.words if word in layable), one.kind == SLY
    )


def _supply(words: Iterable[str]) -> tuple[tuple[int, int], ...]:
    counts = Counter(len(word) for word in words if SHORTEST_WORD <= len(word) <= LONGEST_WORD)
    return tuple(sorted((length, min(count, SHAPE.cell_count // length)) for length, count in counts.items()))


@cache
def _plans(supply: tuple[tuple[int, int], ...]) -> list[tuple[int, ...]]:
    """Give the lengths that fill a board, and only the well mixed ones if there are any."""

    def is_good(plan: tuple[int, ...]) -> bool:
        return 4 <= len(plan) <= 7 and len(set(plan)) >= 3 and plan.count(SHORTEST_WORD) <= 1

    plans = list(lengths_that_fill(SHAPE.cell_count, LONGEST_WORD, dict(supply)))
    return list(filter(is_good, plans)) or plans
