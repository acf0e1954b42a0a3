"""Pick a day's puzzle: one like the real ones while there are any, and never with a blocked word."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

_TRIES = 200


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


class Picker:
    """Another centre in the same letters has the same pangrams, so every standard is tried with new letters
    before any is tried with used ones. A pick depends on its seed and on what is used."""

    def __init__(
        self,
        by_standard: Sequence[Standard],
        names_passing: Callable[[Filter], list[str]],
        is_clean: Callable[[str], bool],
        used: Iterable[str],
        vetoed: Iterable[str],
    ) -> None:
        self._steps = [(standard, repeats) for repeats in (False, True) for standard in by_standard]
        self._names_passing, self._is_clean = cache(names_passing), cache(is_clean)
        self._used, self._vetoed = set(used), set(map(frozenset, vetoed))
        self._seen = set(map(frozenset, self._used))

    def pick(self, seed: str) -> tuple[str, str] | None:
        """A name, and what had to be given up for it. None if there is no puzzle left."""
        while self._steps:
            (standard, repeats), rng = self._steps[0], random.Random(seed)
            names = self._names_passing(standard.wanted)
            tried = (rng.choice(names) for _ in range(_TRIES if names else 0))
            name = next(filter(self._is_free, tried), None)
            if name is None and (left := list(filter(self._is_free, names))):
                name = rng.choice(left)
            if name:
                self._used.add(name)
                self._seen.add(frozenset(name))
                concessions = (standard.concession, "has the letters of another day" if repeats else "")
                return name, " and ".join(filter(None, concessions))
            del self._steps[0]
        return None

    def _is_free(self, name: str) -> bool:
        (standard, repeats), letters = self._steps[0], frozenset(name)
        if name in self._used or letters in self._vetoed or (letters in self._seen and not repeats):
            return False
        return (standard.allows_e_with_r or not {"e", "r"} <= letters) and self._is_clean(name)
