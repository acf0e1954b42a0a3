"""Pick a day's puzzle: one like the real ones while there are any, and never with a blocked word."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from archive.bee.judging import BEYOND_HARD, Judge
from archive.levels import ANY, EASY, HARD, MEDIUM

FAIR = "easy, medium or hard"
"""The level of a pick that is for no day."""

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


DAILY = Filter(min_answers=20, max_answers=70, min_points=50, max_points=350, without="s")


class Standard(NamedTuple):
    wanted: Filter
    allows_e_with_r: bool
    concession: str
    """What it gives up, in words."""


def standards(bounds: Filter | None = None, without: str | None = None) -> Iterator[Standard]:
    """From the strictest down. What the user has asked for is never given up."""
    wanted = replace(bounds or DAILY, without=DAILY.without if without is None else without)
    yield Standard(wanted, False, "")
    yield Standard(wanted, True, "may have both e and r")
    if bounds is None:
        wanted = Filter(without=wanted.without)
        yield Standard(wanted, True, "may have any number of answers and points")
    if without is None:
        yield Standard(replace(wanted, without=""), True, "may have an s")


class Step(NamedTuple):
    """One place to look for a puzzle."""

    standard: Standard
    grades: tuple[str, ...]
    """Empty takes any."""
    repeats_letters: bool


class Pick(NamedTuple):
    name: str
    concessions: list[str]
    """What had to be given up for it."""


@cache
def steps(by_standard: tuple[Standard, ...], level: str) -> tuple[Step, ...]:
    """From the best place down. The nearest levels are tried before the bounds are given up, and a familiar
    pangram goes last. Another centre in used letters has the same pangrams, so new letters go first."""
    by_bounds = [list(group) for _, group in groupby(by_standard, lambda standard: standard.wanted)]
    fair = [
        Step(standard, grades, repeats)
        for repeats in (False, True)
        for group in by_bounds
        for grades in _NEAREST[level]
        for standard in group
    ]
    return (*fair, *(Step(standard, (), repeats) for repeats in (False, True) for standard in by_standard))


class Picker:
    """A pick depends on its seed, and on what is used."""

    def __init__(
        self,
        judge: Judge,
        names_passing: Callable[[Filter], list[str]],
        used: Iterable[str] = (),
        vetoed: Iterable[str] = (),
        real: Iterable[str] = (),
    ) -> None:
        """`real` are the names of the real game's days, whose letters a pick with a level avoids."""
        self._judge = judge
        self._names_passing = cache(names_passing)
        self._used = set(used)
        self._vetoed = set(map(frozenset, vetoed))
        self._seen = set(map(frozenset, self._used))
        self._real = set(map(frozenset, real))
        self._left: dict[tuple[Step, bool], list[str]] = {}

    def pick(self, seed: str | None, by_standard: Iterable[Standard], level: str) -> Pick | None:
        for step in steps(tuple(by_standard), level):
            if name := self._draw(seed, step, level):
                self._used.add(name)
                self._seen.add(frozenset(name))
                return Pick(name, list(_concessions(step, level)))
        return None

    def _draw(self, seed: str | None, step: Step, level: str) -> str | None:
        """A name that is drawn never becomes free again, so each step looks at it only once."""
        if (key := (step, level == ANY)) not in self._left:
            self._left[key] = list(self._names_passing(step.standard.wanted))
        left = self._left[key]
        rng = random.Random(seed)
        while left:
            place = rng.randrange(len(left))
            left[place], left[-1] = left[-1], left[place]
            if self._is_free(step, level, name := left.pop()):
                return name
        return None

    def _is_free(self, step: Step, level: str, name: str) -> bool:
        letters = frozenset(name)
        is_repeated = letters in self._seen or (level != ANY and letters in self._real)
        if name in self._used or letters in self._vetoed or (is_repeated and not step.repeats_letters):
            return False
        if {"e", "r"} <= letters and not step.standard.allows_e_with_r:
            return False
        is_of_grade = not step.grades or self._judge.grade(name) in step.grades
        return is_of_grade and self._judge.is_printable(name)


def _concessions(step: Step, level: str) -> Iterator[str]:
    if level != ANY and not step.grades:
        yield "has no familiar pangram"
    elif level != ANY and step.grades != _NEAREST[level][0]:
        yield f"is {step.grades[0]} instead of {level}"
    if step.standard.concession:
        yield step.standard.concession
    if step.repeats_letters:
        yield "has the letters of another day"
