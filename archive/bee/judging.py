"""Judge how fair a puzzle is: whether its pangram is known, and how many of its points known words give."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from archive.bee import STANDARD_SIZE
from archive.bee.puzzle import Lexicon, Puzzle, solve
from archive.bee.rules import rules_named
from archive.days.values import Day
from archive.levels import ANY, EASY, FAMILIAR, HARD, MEDIUM
from archive.words import WordList
from archive.words.blocklist import blocked_words, quiet_words, unfit_words

BEYOND_HARD = "beyond hard"
"""It has a familiar pangram, but too many rare words for any level."""


class Scale(NamedTuple):
    """A language's Bees are graded by this."""

    known: float
    """A rarer word is a bonus word."""
    familiar: float
    """A word of this frequency counts toward the familiar share."""
    least_shares: Mapping[str, float]
    spares_unfit_words: bool = False
    """They are then bonus words too."""


_USUAL_SCALE = Scale(1.5, FAMILIAR, {EASY: 0.78, MEDIUM: 0.68, HARD: 0.5})
_SCALES = {"fi": Scale(1.8, 3.0, {EASY: 0.68, MEDIUM: 0.57, HARD: 0.4}, spares_unfit_words=True)}
"""A Finnish word is counted with its inflected forms, and so seems commoner. Most unfit ones are frozen."""


class Judgement(NamedTuple):
    pangrams: list[str]
    """The best known comes first."""
    level: str
    """It is `any` if the puzzle meets no level."""
    familiar_share: float | None
    """It is None if the list has no frequencies."""
    rare_words: list[str]
    """The rarest comes first."""


def answers_of(day: Day) -> Puzzle:
    """Give a day's puzzle without its bonus words."""
    return solve(day.puzzle, {*day.words} - {*day.bonus_words}, day.rules)


def judged(puzzle: Puzzle, frequencies: Mapping[str, float], language: str) -> Judgement:
    scale = _SCALES.get(language, _USUAL_SCALE)
    frequency = {answer.word: frequencies.get(answer.word, 0) for answer in puzzle.answers}
    pangrams = [answer.word for answer in puzzle.answers if answer.is_pangram]
    pangrams.sort(key=frequency.__getitem__, reverse=True)
    if not frequencies or not puzzle.points:
        return Judgement(pangrams, ANY, None, [])
    familiar = [answer for answer in puzzle.answers if frequency[answer.word] >= scale.familiar]
    share = sum(answer.points for answer in familiar) / puzzle.points
    met = [level for level, least in scale.least_shares.items() if share >= least]
    has_a_familiar_pangram = bool(pangrams) and frequency[pangrams[0]] >= FAMILIAR
    level = met[0] if met and has_a_familiar_pangram else ANY
    rare = sorted((word for word in frequency if frequency[word] < scale.familiar), key=frequency.__getitem__)
    return Judgement(pangrams, level, share, rare)


def without_quiet_words(day: Day, language: str) -> Day:
    return replace(day, words=tuple(word for word in day.words if word not in quiet_words(language)))


def letter_sets_in(name: str) -> list[str]:
    """Give each set of letters that an answer may have, in alphabetical order."""
    sets = [""]
    for letter in sorted(name):
        with_it = [letters + letter for letters in sets]
        sets = with_it if letter == name[0] else sets + with_it
    return sets


class Judge:
    """It solves and grades the puzzles of one list."""

    def __init__(self, word_list: WordList, frequencies: Mapping[str, float], rules: str) -> None:
        self._word_list = word_list
        self._frequencies = frequencies
        self._rules = rules
        self._scale = _SCALES.get(word_list.language, _USUAL_SCALE)
        self._lexicon = Lexicon(word_list.words)
        self.solve = cache(self._solve)
        self.as_played = cache(self._as_played)
        self.grade = cache(self._grade)

    def day_of(self, name: str) -> Day:
        """The words that nobody knows are bonus words, unless the puzzle would be invalid without them."""
        whole = self.solve(name)
        known = [answer for answer in whole.answers if answer.word not in self._unknown]
        if not any(answer.is_pangram for answer in known):
            known += [answer for answer in whole.answers if answer.is_pangram]
        if not Puzzle.with_answers(name, rules_named(self._rules), known).is_valid:
            known = list(whole.answers)
        words = tuple(answer.word for answer in whole.answers)
        bonus_words = tuple(sorted({*words} - {answer.word for answer in known}))
        return Day(whole.name, words, bonus_words, rules=self._rules)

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

    def _as_played(self, name: str) -> Puzzle:
        return answers_of(without_quiet_words(self.day_of(name), self._word_list.language))

    def _grade(self, name: str) -> str:
        """It gives the level of `judged` without solving the puzzle, as a pick may grade thousands."""
        if not self.has_familiar_pangram(name):
            return ANY
        points = 0
        familiar_points = 0
        for letters in letter_sets_in(name):
            own, familiar = self._points_by_letters.get(letters, (0, 0))
            points += own
            familiar_points += familiar
        shares = self._scale.least_shares.items()
        return next(
            (level for level, least in shares if points and familiar_points / points >= least), BEYOND_HARD
        )

    @cached_property
    def _points_by_letters(self) -> dict[str, tuple[int, int]]:
        """By their sorted letters, these are the answers' points, and those of the familiar ones."""
        rules = rules_named(self._rules)
        found: dict[str, tuple[int, int]] = {}
        for word in {*self._word_list.words} - self._unknown - quiet_words(self._word_list.language):
            letters = "".join(sorted(set(word)))
            if len(letters) <= STANDARD_SIZE:
                points = rules.points(len(word), len(letters) == STANDARD_SIZE)
                own, familiar = found.get(letters, (0, 0))
                is_familiar = self._frequencies.get(word, 0) >= self._scale.familiar
                found[letters] = own + points, familiar + points * is_familiar
        return found

    @cached_property
    def _unknown(self) -> set[str]:
        """A word that the owner added by name is known to their readers."""
        scale = self._scale
        rare = {word for word, frequency in self._frequencies.items() if frequency < scale.known}
        if scale.spares_unfit_words:
            rare |= self._word_list.unfit | unfit_words(self._word_list.language)
        return rare.difference(self._word_list.recipe.named)

    @cached_property
    def _familiar_letters(self) -> set[frozenset[str]]:
        familiar = {word for word, frequency in self._frequencies.items() if frequency >= FAMILIAR}
        return set(map(frozenset, familiar - self._word_list.never_laid))
