"""A day's board, and what makes one good. Its *needed* words must be found, and the others are *bonus*
words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations, product

from archive.boggle.boards import USUAL_SHAPES, written
from archive.boggle.rules import rules_for
from archive.boggle.tiles import split, tiles_of
from archive.errors import InputError
from archive.levels import ANY, EASY, HARD, MEDIUM
from archive.tracing.shape import Shape

FLAT = Shape((4, 4))
CUBE = Shape((3, 3, 3))
_NEEDED_FREQUENCIES = {"en": 3.2}
_USUAL_NEEDED_FREQUENCY = 3.5
"""Where the names are not known, or inflected forms are counted too, a word must be commoner."""
LONG_WORD = 7
NEEDED_COUNTS = {EASY: range(20, 36), MEDIUM: range(30, 51), HARD: range(45, 81), ANY: range(20, 81)}
_FLAT_SIDES = range(3, 7)


@dataclass(frozen=True)
class Board:
    letters: str
    shape: Shape

    @classmethod
    def of(cls, puzzle: str) -> "Board":
        """The reverse of `puzzle`."""
        named, _, rows = puzzle.rpartition(":")
        letters = rows.replace("/", "")
        height = rows.count("/") + 1
        count = len(split(letters))
        return cls(
            letters,
            Shape.parse(named) if named else USUAL_SHAPES.get(count, Shape((height, count // height))),
        )

    @property
    def puzzle(self) -> str:
        return written(self.letters, self.shape)

    @cached_property
    def tiles(self) -> list[str]:
        return tiles_of(self.letters, rules_for(self.shape))

    @property
    def likeness(self) -> str:
        """The same however the board is turned or mirrored."""
        return min(
            f"{sides}{''.join([self.tiles[cell] for cell in cells])}" for sides, cells in _turns(self.shape)
        )

    def paths(self, word: str, start: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
        if not word:
            yield start
            return
        for cell in _neighbours(self.shape)[start[-1]] if start else range(len(self.tiles)):
            if word.startswith(self.tiles[cell]) and cell not in start:
                yield from self.paths(word.removeprefix(self.tiles[cell]), (*start, cell))

    def faults(self, needed: Sequence[str], level: str) -> set[str]:
        """Each reads on from "the board"."""
        used = {cell for word in needed for path in self.paths(word) for cell in path}
        faults = {
            "has no word to find": not needed,
            f"has too few or too many words to be {level}": len(needed) not in NEEDED_COUNTS[level],
            "has a tile that no needed word uses": len(used) < len(self.tiles),
            f"has no needed word of {LONG_WORD} letters or more": not has_a_long_word(needed),
        }
        return {fault for fault, holds in faults.items() if holds}


def needed_frequency(language: str) -> float:
    return _NEEDED_FREQUENCIES.get(language, _USUAL_NEEDED_FREQUENCY)


def without_plurals(words: Collection[str], language: str) -> list[str]:
    """An English stem is needed once, so its form in -s is left out where the stem is there too."""
    if language != "en":
        return list(words)
    present = set(words)
    return [word for word in words if present.isdisjoint(_singulars(word))]


def _singulars(word: str) -> Iterator[str]:
    if word.endswith("s") and not word.endswith("ss"):
        yield word[:-1]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        yield word[:-2]
    if word.endswith("ies"):
        yield f"{word[:-3]}y"


def shortest_word(shape: Shape) -> int:
    """A cube spells so many short words that they would be no challenge."""
    return 6 if len(shape.sides) == 3 else 4


def has_a_long_word(words: Iterable[str]) -> bool:
    return any(len(word) >= LONG_WORD for word in words)


def level_of(needed_count: int) -> str:
    """The easiest that has room for so many."""
    return next((level for level in (EASY, MEDIUM) if needed_count < NEEDED_COUNTS[level].stop), HARD)


def playable(shape: Shape) -> Shape:
    if shape != CUBE and not (len(shape.sides) == 2 and set(shape.sides) <= set(_FLAT_SIDES)):
        raise InputError(
            f"A day's board has {_FLAT_SIDES[0]} to {_FLAT_SIDES[-1]} cells a side, or is a {CUBE} cube. "
            f"{shape} would not fit a phone."
        )
    return shape


_neighbours = cache(Shape.neighbours)


@cache
def _turns(shape: Shape) -> list[tuple[list[int], list[int]]]:
    """For each way to turn and mirror a board: its sides then, and its cells in their new order."""
    axes = range(len(shape.sides))
    number = {place: cell for cell, place in enumerate(product(*map(range, shape.sides)))}
    turns = []
    for order, signs in product(permutations(axes), product((1, -1), repeat=len(axes))):
        places = sorted(number, key=lambda place: [signs[axis] * place[axis] for axis in order])
        turns.append(([shape.sides[axis] for axis in order], [number[place] for place in places]))
    return turns
