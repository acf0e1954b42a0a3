"""Pick a day's puzzle: one like the real ones while there are any, and never with a blocked word."""

import random
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import Enum
from functools import cache
from itertools import groupby
from typing import NamedTuple

from archive.bee.judging import BEYOND_HARD, Judge
from archive.bee.puzzle import Puzzle
from archive.levels import ANY, EASY, HARD, MEDIUM

FAIR = "easy, medium or hard"
"""The level of a pick that is for no day."""

REST = timedelta(days=1096)
"""After three years, letters may come back."""
_MOST_WITH_BONUS = 2
_MOST_ENDINGS = 0.4
_NEAREST: dict[str, list[tuple[str, ...]]] = {
    EASY: [(EASY,), (MEDIUM,), (HARD,), (BEYOND_HARD,)],
    MEDIUM: [(MEDIUM,), (EASY,), (HARD,), (BEYOND_HARD,)],
    HARD: [(HARD,), (MEDIUM,), (EASY,), (BEYOND_HARD,)],
    FAIR: [(EASY, MEDIUM, HARD), (BEYOND_HARD,)],
    ANY: [],
}


@dataclass(frozen=True)
class Filter:
    """Bounds on a puzzle, each inclusive."""

    min_answers: int | None = None
    max_answers: int | None = None
    min_points: int | None = None
    max_points: int | None = None
    without: str = ""

    def admits(self, puzzle: Puzzle) -> bool:
        """Tell whether a puzzle is within the four bounds."""
        return _is_between(self.min_answers, puzzle.answer_count, self.max_answers) and _is_between(
            self.min_points, puzzle.points, self.max_points
        )


def _is_between(least: int | None, value: int, most: int | None) -> bool:
    return (least is None or value >= least) and (most is None or value <= most)


DAILY = Filter(min_answers=20, max_answers=70, min_points=50, max_points=350, without="s")


class Standard(NamedTuple):
    wanted: Filter
    allows_e_with_r: bool
    concession: str
    """What it gives up, in words."""


def standards(bounds: Filter | None = None, without: str | None = None) -> Iterator[Standard]:
    """Give them from the strictest down. What the user has asked for is never given up."""
    wanted = replace(bounds or DAILY, without=DAILY.without if without is None else without)
    yield Standard(wanted, False, "")
    yield Standard(wanted, True, "may have both e and r")
    given_up = []
    if without is None:
        wanted = replace(wanted, without="")
        given_up.append("may have an s")
        yield Standard(wanted, True, " and ".join(given_up))
    if bounds is None:
        given_up.append("may have any number of answers and points")
        yield Standard(Filter(without=wanted.without), True, " and ".join(given_up))


class Letters(Enum):
    """A pick may have letters of these kinds. Each value says it in words."""

    NEW = "has new letters"
    RESTED = "has letters of three years before, with another centre"
    SAME_PUZZLE = "may be a puzzle of three years before"
    RECENT = "has the letters of another day"


class Step(NamedTuple):
    """One place to look for a puzzle."""

    standard: Standard
    grades: tuple[str, ...]
    """Empty takes any."""
    letters: Letters


class Pick(NamedTuple):
    name: str
    concessions: list[str]
    """What had to be given up for it."""


@cache
def steps(by_standard: tuple[Standard, ...], level: str) -> tuple[Step, ...]:
    """Give the places to look in, the best first. A familiar pangram is given up last."""
    grade_choices = _NEAREST[level] or [()]
    by_bounds = [list(group) for _, group in groupby(by_standard, _bounds_of)]
    rested = [
        Step(standard, grades, letters)
        for group in by_bounds
        for grades in grade_choices
        for kinds in ((Letters.NEW, Letters.RESTED), (Letters.SAME_PUZZLE,))
        for standard in group
        for letters in kinds
    ]
    recent = [
        Step(standard, grades, Letters.RECENT)
        for group in by_bounds
        for grades in grade_choices
        for standard in group
    ]
    ungraded = [
        Step(standard, (), letters) for letters in (Letters.NEW, Letters.RECENT) for standard in by_standard
    ]
    return tuple(dict.fromkeys([*rested, *recent, *ungraded]))


def _bounds_of(standard: Standard) -> Filter:
    return replace(standard.wanted, without="")


class Picker:
    """A pick depends on its seed, and on what is used."""

    def __init__(
        self,
        judge: Judge,
        names_passing: Callable[[Filter], list[str]],
        used: Mapping[date, str] | None = None,
        vetoed: Iterable[str] = (),
        real: Iterable[str] = (),
        *,
        is_for_a_day: bool = False,
    ) -> None:
        """`real` are the names of the real game's days, whose letters a pick with a level avoids.

        For a day, the bounds hold for the answers as a reader gets them.
        """
        self._is_for_a_day = is_for_a_day
        self._judge = judge
        self._is_fit = cache(self._find_if_fit)
        self._names_passing = cache(names_passing)
        self._vetoed = set(map(frozenset, vetoed))
        self._dates_by_name: dict[str, list[date]] = {}
        self._dates_by_letters: dict[frozenset[str], list[date]] = {}
        for when, name in (used or {}).items():
            self._note(name, when)
        self._real = set(map(frozenset, real))
        self._left: dict[tuple[Step, bool], list[str]] = {}

    def pick(
        self, seed: str | None, by_standard: Iterable[Standard], level: str, when: date = date.min
    ) -> Pick | None:
        for step in steps(tuple(by_standard), level):
            if name := self._draw(seed, step, level, when):
                self._note(name, when)
                return Pick(name, list(_concessions(step, level)))
        return None

    def _note(self, name: str, when: date) -> None:
        self._dates_by_name.setdefault(name, []).append(when)
        self._dates_by_letters.setdefault(frozenset(name), []).append(when)

    def _draw(self, seed: str | None, step: Step, level: str, when: date) -> str | None:
        """A name that is not free never becomes so, and each step looks at it only once. Others must rest."""
        needs_rest = step.letters in (Letters.RESTED, Letters.SAME_PUZZLE)
        if needs_rest and not any(_have_rested(dates, when) for dates in self._dates_by_letters.values()):
            return None
        if (key := (step, level == ANY)) not in self._left:
            self._left[key] = list(self._names_passing(self._widened(step.standard.wanted)))
        left = self._left[key]
        rng = random.Random(seed)
        resting = []
        found = None
        while left and not found:
            place = rng.randrange(len(left))
            left[place], left[-1] = left[-1], left[place]
            name = left.pop()
            if not self._is_free(step, level, name):
                continue
            if needs_rest:
                resting.append(name)
            if not needs_rest or _have_rested(self._dates_by_letters.get(frozenset(name), ()), when):
                found = name
        left += resting
        return found

    def _is_free(self, step: Step, level: str, name: str) -> bool:
        letters = frozenset(name)
        if letters in self._vetoed or (name in self._dates_by_name and step.letters != Letters.SAME_PUZZLE):
            return False
        if letters in self._dates_by_letters and step.letters == Letters.NEW:
            return False
        if letters in self._real and level != ANY and step.letters != Letters.RECENT:
            return False
        if {"e", "r"} <= letters and not step.standard.allows_e_with_r:
            return False
        if step.grades and self._judge.grade(name) not in step.grades:
            return False
        return self._is_fit(step.standard, name)

    def _find_if_fit(self, standard: Standard, name: str) -> bool:
        if not self._judge.is_printable(name):
            return False
        if not self._is_for_a_day:
            return True
        played = self._judge.as_played(name)
        is_thinned = not standard.allows_e_with_r and _is_thinned(played)
        return played.is_valid and standard.wanted.admits(played) and not is_thinned

    def _widened(self, wanted: Filter) -> Filter:
        """The stored totals count the bonus words too, so for a day they may be higher."""
        if not self._is_for_a_day:
            return wanted
        return replace(
            wanted,
            max_answers=wanted.max_answers and _MOST_WITH_BONUS * wanted.max_answers,
            max_points=wanted.max_points and _MOST_WITH_BONUS * wanted.max_points,
        )


def _have_rested(dates: Iterable[date], when: date) -> bool:
    return all(abs(when - other) >= REST for other in dates)


def _is_thinned(puzzle: Puzzle) -> bool:
    """Of the puzzles that are mostly -ING and -ED, only those with one set of letters in three are taken."""
    endings = sum(answer.word.endswith(("ing", "ed")) for answer in puzzle.answers)
    return endings > _MOST_ENDINGS * puzzle.answer_count and zlib.crc32(puzzle.letters.encode()) % 3 > 0


def _concessions(step: Step, level: str) -> Iterator[str]:
    if level != ANY and not step.grades:
        yield "has no familiar pangram"
    elif level != ANY and step.grades != _NEAREST[level][0]:
        yield f"is {step.grades[0]} instead of {level}"
    if step.standard.concession:
        yield step.standard.concession
    if step.letters in (Letters.SAME_PUZZLE, Letters.RECENT):
        yield step.letters.value
