"""An *aim* is what a day's crossword is asked to be. A search tries the highest first."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from archive.crossword.patterns import open_patterns, patterns
from archive.grids.grid import Grid
from archive.levels import ANY, EASY, HARD, MEDIUM

LEAST_FREQUENCIES = {EASY: 3.5, MEDIUM: 3.3, HARD: 3.0, ANY: 3.0}
_BLOCK_COUNTS = {EASY: range(4, 7), MEDIUM: range(4, 5), HARD: range(4, 5), ANY: range(2, 7)}
_FEWEST_BLOCKS = range(2, 4)
_MORE_BLOCKS = range(4, 9)
_DAYS_A_CLUE_RESTS = {"en": 731}
_DAYS_A_CLUE_USUALLY_RESTS = 184


class Aim(NamedTuple):
    level: str
    """It chooses the clues."""
    least_frequency: float
    patterns: Sequence[Grid]
    days_a_clue_rests: int
    is_a_wish: bool = False
    """It asks for more than the level does, and gets only a short search."""
    is_eased: bool = False
    """It asks for less than the level does."""


def aims(level: str, language: str, *, is_dense: bool) -> Iterator[Aim]:
    """A clue that readers have seen lately is the last thing to be allowed."""
    rest = _DAYS_A_CLUE_RESTS.get(language, _DAYS_A_CLUE_USUALLY_RESTS)
    aim = Aim(
        level, LEAST_FREQUENCIES[level], patterns(_BLOCK_COUNTS[level]) if is_dense else open_patterns(), rest
    )
    if is_dense and level == HARD:
        yield aim._replace(is_a_wish=True, patterns=patterns(_FEWEST_BLOCKS))
    yield aim
    if is_dense:
        aim = aim._replace(patterns=patterns(_MORE_BLOCKS))
        yield aim
    if level == EASY:
        yield aim._replace(least_frequency=LEAST_FREQUENCIES[MEDIUM], is_eased=True)
    aim = aim._replace(least_frequency=0, is_eased=True)
    yield aim
    other_kind = open_patterns() if is_dense else patterns(_MORE_BLOCKS)
    for days, some in product((rest, 0), (aim.patterns, other_kind)):
        yield aim._replace(level=MEDIUM, days_a_clue_rests=days, patterns=some)


def themed_aim(level: str, language: str, *, is_dense: bool) -> Aim:
    """A theme counts for more than the level's words and blocks do."""
    rest = _DAYS_A_CLUE_RESTS.get(language, _DAYS_A_CLUE_USUALLY_RESTS)
    return Aim(level, 0, patterns(_MORE_BLOCKS) if is_dense else open_patterns(), rest)
