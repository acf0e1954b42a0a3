"""What a game tells about one of its days, whatever the format. Lengths are in points, and y grows down."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Point = tuple[float, float]
MILLIMETRE = 72 / 25.4
SMALLEST_TEXT = 7


class Text(NamedTuple):
    points: Sequence[Point]
    """One point of its baseline: the `anchor`, where `start` is the left end."""
    text: str
    size: float
    is_bold: bool = False
    fill: Literal["black", "white"] = "black"
    anchor: Literal["start", "middle", "end"] = "middle"
    is_italic: bool = False
    never_shrinks: bool = False
    """Such a text, like a cell's number, does not shrink with its picture, and grows less."""


class Shape(NamedTuple):
    points: Sequence[Point]
    line_width: float
    fill: Literal["black", "white", "lightgrey"] | None = None
    """A shape with no fill is an open line."""


class Picture(NamedTuple):
    width: float
    height: float
    marks: Sequence[Text | Shape]
    narrowest: float = 0
    """A reader could not write in it if it were narrower."""

    @property
    def least_scale(self) -> float:
        sizes = [mark.size for mark in self.marks if isinstance(mark, Text) and not mark.never_shrinks]
        return max(self.narrowest / self.width, SMALLEST_TEXT / min(sizes, default=math.inf))

    def scaled(self, scale: float) -> "Picture":
        marks: list[Text | Shape] = []
        for mark in self.marks:
            points = [(x * scale, y * scale) for x, y in mark.points]
            if isinstance(mark, Shape):
                marks.append(Shape(points, mark.line_width * min(scale, 1), mark.fill))
            elif mark.never_shrinks:
                size = mark.size * max(1, math.sqrt(scale))
                marks.append(
                    mark._replace(points=[(x, y + size - mark.size * scale) for x, y in points], size=size)
                )
            else:
                marks.append(mark._replace(points=points, size=mark.size * scale))
        return Picture(self.width * scale, self.height * scale, marks, self.narrowest)

    def at(self, left: float, top: float) -> list[Text | Shape]:
        return [mark._replace(points=[(left + x, top + y) for x, y in mark.points]) for mark in self.marks]


@dataclass(frozen=True)
class Sheet:
    """Its texts are in the site's language."""

    picture: Picture
    rows: Sequence[str]
    """The picture as lines of text."""
    rules: Sequence[str]
    """These hold for the game's other days too."""
    answers: Sequence[str]
    answer_notes: Sequence[str]
    answer_picture: Picture | None = None
    answer_caption: str = ""
    lists: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict)
    """Numbered lines, such as clues, by their heading."""
    notes: Sequence[str] = ()
    """These tell the reader of this one puzzle."""

    @property
    def instructions(self) -> list[str]:
        return [*self.rules, *self.notes]

    def list_lines(self) -> list[str]:
        lines = []
        for heading, items in self.lists.items():
            lines += ["", heading, *(f"{number:>3} {' '.join(text.split())}" for number, text in items)]
        return lines


def capital(middle: Point, letter: str, size: float, *, is_white: bool = False) -> Text:
    return Text([(middle[0], middle[1] + 0.365 * size)], letter, size, True, "white" if is_white else "black")


def tile(middle: Point, letter: str, radius: float, sides: int, *, is_black: bool) -> list[Text | Shape]:
    """A letter in a regular polygon."""
    shape = Shape(ring(middle, radius, sides), 1, "black" if is_black else "white")
    return [shape, capital(middle, letter, radius * 0.9, is_white=is_black)]


def ring(middle: Point, radius: float, count: int, start: float = 0) -> list[Point]:
    angles = [start + math.tau * place / count for place in range(count)]
    return [(middle[0] + radius * math.cos(angle), middle[1] + radius * math.sin(angle)) for angle in angles]
