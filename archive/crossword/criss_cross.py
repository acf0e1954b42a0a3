"""A *criss-cross* is an open grid that has only a theme's words."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from archive.grids.grid import BLACK, Grid

LONGEST_SIDE = 15
MOST_WORDS = 24
_TRIES = 150

Cell = tuple[int, int]
Step = tuple[int, int]
_ACROSS = (0, 1)
_DOWN = (1, 0)


@dataclass
class _Layout:
    letters: dict[Cell, str] = field(default_factory=dict)
    steps: dict[Cell, list[Step]] = field(default_factory=dict)
    """These are the directions of the words that go through each cell."""
    word_count: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        """More words are better, then more crossings, and then a smaller grid."""
        height, width = _size(list(self.letters))
        return self.word_count, sum(map(len, self.steps.values())) - len(self.letters), -height * width

    def add(self, word: str, cells: Sequence[Cell], step: Step) -> None:
        self.word_count += 1
        for cell, letter in zip(cells, word, strict=True):
            self.letters[cell] = letter
            self.steps.setdefault(cell, []).append(step)

    def places_for(self, word: str) -> Iterator[tuple[list[Cell], Step]]:
        for (row, column), letter in self.letters.items():
            step = _DOWN if self.steps[row, column][0] == _ACROSS else _ACROSS
            for place in (place for place, own in enumerate(word) if own == letter):
                cells = _run((row - place * step[0], column - place * step[1]), step, len(word))
                if self._has_room(word, cells, step):
                    yield cells, step

    def rows(self) -> Grid:
        rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*self.letters, strict=True))
        return tuple("".join(self.letters.get((row, column), BLACK) for column in columns) for row in rows)

    def _has_room(self, word: str, cells: Sequence[Cell], step: Step) -> bool:
        """It may touch other words only where it crosses them."""
        down, right = step
        ends = [(cells[0][0] - down, cells[0][1] - right), (cells[-1][0] + down, cells[-1][1] + right)]
        if any(end in self.letters for end in ends):
            return False
        for (row, column), letter in zip(cells, word, strict=True):
            if (row, column) in self.letters:
                if self.letters[row, column] != letter or step in self.steps[row, column]:
                    return False
            elif (row - right, column - down) in self.letters or (row + right, column + down) in self.letters:
                return False
        return max(_size([*self.letters, *cells])) <= LONGEST_SIDE


def criss_crosses(words: Sequence[str], rng: random.Random) -> list[Grid]:
    """Give many tries, the best first."""
    layouts = [_laid(words, rng) for _ in range(_TRIES)]
    return [layout.rows() for layout in sorted(layouts, key=lambda layout: layout.merit, reverse=True)]


def _laid(words: Sequence[str], rng: random.Random) -> _Layout:
    """The long words go first. One that finds no place gets another turn at the end."""
    first, *others = sorted(words, key=lambda word: -len(word) * rng.uniform(1, 2))
    layout = _Layout()
    layout.add(first, _run((0, 0), _ACROSS, len(first)), _ACROSS)
    for word in others * 2:
        if word in others and (places := list(layout.places_for(word))):
            layout.add(
                word, *max(places, key=lambda place: len(layout.letters.keys() & place[0]) + rng.random())
            )
            others.remove(word)
    return layout


def _run(start: Cell, step: Step, length: int) -> list[Cell]:
    return [(start[0] + place * step[0], start[1] + place * step[1]) for place in range(length)]


def _size(cells: Sequence[Cell]) -> tuple[int, int]:
    height, width = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    return height, width
