"""How fair a puzzle is: whether its pangram is known, and how many of its points known words give."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from archive.bee.puzzle import Lexicon, Puzzle
from archive.levels import ANY, EASY, FAMILIAR, HARD, MEDIUM
from archive.words import WordList
from archive.words.blocklist import blocked_words

BEYOND_HARD = "beyond hard"
"""It has a familiar pangram, but too many rare words for any level."""

_LEAST_SHARES = {EASY: 0.7, MEDIUM: 0.6, HARD: 0.45}


class Judgement(NamedTuple):
    pangrams: list[str]
    """The best known first."""
    level: str
    """`any` if it meets no level."""
    familiar_share: float | None
    """None if its list has no frequencies."""
    rare_words: list[str]
    """The rarest first."""


def judged(puzzle: Puzzle, frequencies: Mapping[str, float]) -> Judgement:
    frequency = {answer.word: frequencies.get(answer.word, 0) for answer in puzzle.answers}
    pangrams = [answer.word for answer in puzzle.answers if answer.is_pangram]
    pangrams.sort(key=frequency.__getitem__, reverse=True)
    if not frequencies or not puzzle.points:
        return Judgement(pangrams, ANY, None, [])
    share = (
        sum(answer.points for answer in puzzle.answers if frequency[answer.word] >= FAMILIAR) / puzzle.points
    )
    met = [level for level, least in _LEAST_SHARES.items() if share >= least]
    level = met[0] if met and pangrams and frequency[pangrams[0]] >= FAMILIAR else ANY
    rare = sorted((word for word in frequency if frequency[word] < FAMILIAR), key=frequency.__getitem__)
    return Judgement(pangrams, level, share, rare)


class Judge:
    """Solves and grades the puzzles of one list."""

    def __init__(self, word_list: WordList, frequencies: Mapping[str, float], rules: str) -> None:
        self._word_list = word_list
        self._frequencies = frequencies
        self._rules = rules
        self._lexicon = Lexicon(word_list.words)
        self.solve = cache(self._solve)
        self.grade = cache(self._grade)

    def is_printable(self, name: str) -> bool:
        """It has no blocked word, and it is not built around a word that is never laid."""
        answers = self.solve(name).answers
        if self.blocked(answer.word for answer in answers):
            return False
        return self._word_list.never_laid.isdisjoint(answer.word for answer in answers if answer.is_pangram)

    def blocked(self, words: Iterable[str]) -> list[str]:
        return sorted(blocked_words(self._word_list.language).intersection(words))

    def has_familiar_pangram(self, name: str) -> bool:
        return frozenset(name) in self._familiar_letters

    def _solve(self, name: str) -> Puzzle:
        return self._lexicon.solve(name, self._rules)

    def _grade(self, name: str) -> str:
        if not self.has_familiar_pangram(name):
            return ANY
        level = judged(self.solve(name), self._frequencies).level
        return BEYOND_HARD if level == ANY else level

    @cached_property
    def _familiar_letters(self) -> set[frozenset[str]]:
        familiar = {word for word, frequency in self._frequencies.items() if frequency >= FAMILIAR}
        return set(map(frozenset, familiar - self._word_list.never_laid))
