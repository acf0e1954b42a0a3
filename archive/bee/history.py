"""The real game's days: how near a list comes to them, and the list that they teach."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from archive.bee.puzzle import Lexicon
from archive.bee.rules import RULES

REAL_RULES = RULES["online"]


class RealDay(NamedTuple):
    name: str
    words: set[str]


@dataclass(frozen=True)
class Miss:
    word: str
    day_count: int


@dataclass(frozen=True)
class Comparison:
    day_count: int
    exact_day_count: int
    precision: float
    """The share of the list's answers that the game accepted, over all days together."""
    recall: float
    """The share of the game's answers that the list has."""
    missing: list[Miss]
    extra: list[Miss]
    """Both with the most frequent first."""


def compare(words: Iterable[str], days: Sequence[RealDay]) -> Comparison:
    lexicon = Lexicon(words)
    missing = Counter[str]()
    extra = Counter[str]()
    shared = exact = 0
    for name, accepted in days:
        ours = _answers(lexicon, name)
        missing.update(accepted - ours)
        extra.update(ours - accepted)
        shared += len(ours & accepted)
        exact += ours == accepted
    precision, recall = (shared / max(shared + wrong.total(), 1) for wrong in (extra, missing))
    return Comparison(len(days), exact, precision, recall, _ranked(missing), _ranked(extra))


def learn(words: Iterable[str], days: Iterable[RealDay]) -> list[str]:
    """Day by day, add what was accepted and drop what fitted but was not. So the editor's last word
    stands."""
    lexicon = Lexicon(words)
    for name, accepted in days:
        ours = _answers(lexicon, name)
        for word in ours - accepted:
            lexicon.remove(word)
        for word in accepted - ours:
            lexicon.add(word)
    return lexicon.words()


def _answers(lexicon: Lexicon, name: str) -> set[str]:
    return {word for word in lexicon.fitting(name) if len(word) >= REAL_RULES.shortest_word}


def _ranked(counts: Counter[str]) -> list[Miss]:
    return [Miss(word, counts[word]) for word in sorted(counts, key=lambda word: (-counts[word], word))]
