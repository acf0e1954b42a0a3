"""The shape of a board, and which of its cells touch."""

import math
import re
from dataclasses import dataclass
from itertools import product
from operator import add, sub

from archive.errors import InputError, LimitError

MOST_CELLS = 512


@dataclass(frozen=True)
class Shape:
    sides: tuple[int, ...]
    """Rows and columns, or layers, rows and columns."""

    @classmethod
    def parse(cls, typed: str) -> "Shape":
        sides = re.split(r"\s*[x×]\s*", typed.strip().lower())
        if len(sides) not in (2, 3) or not all(re.fullmatch("[1-9][0-9]{0,8}", side) for side in sides):
            raise InputError(f"{typed!r} is not a shape. Write it like 3x4 or 4x4x4.")
        shape = cls(tuple(map(int, sides)))
        if shape.cell_count > MOST_CELLS:
            raise LimitError(f"A {shape} board has {shape.cell_count:,} cells; the limit is {MOST_CELLS}.")
        return shape

    def __str__(self) -> str:
        return "x".join(map(str, self.sides))

    @property
    def cell_count(self) -> int:
        return math.prod(self.sides)

    def lines(self) -> list[list[int]]:
        """The cells of each straight line from edge to edge: rows, columns and diagonals, each both ways."""
        number = {place: cell for cell, place in enumerate(product(*map(range, self.sides)))}
        lines = []
        for step in filter(any, product((-1, 0, 1), repeat=len(self.sides))):
            for place in (place for place in number if tuple(map(sub, place, step)) not in number):
                lines.append([number[place]])
                while (place := tuple(map(add, place, step))) in number:
                    lines[-1].append(number[place])
        return lines

    def neighbours(self) -> list[list[int]]:
        """For each cell, the cells that touch it, in rising order."""
        cells = {point: cell for cell, point in enumerate(product(*map(range, self.sides)))}
        return [
            [
                cells[near]
                for near in product(*((at - 1, at, at + 1) for at in point))
                if near != point and near in cells
            ]
            for point in cells
        ]
