"""Set text as *blocks*, which no column breaks, and let those flow down columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from archive.export.sheets import ink
from archive.export.sheets.sheet import Picture, Point, Shape, Text


class Flowed(NamedTuple):
    places: list[tuple[Picture, Point]]
    ends: list[float]
    """The text of each column ends at this height."""

    def marks(self) -> list[Text | Shape]:
        return [mark for block, corner in self.places for mark in block.at(*corner)]


def lines(
    text: str,
    size: float,
    room: float,
    *,
    is_bold: bool = False,
    anchor: Literal["start", "middle"] = "start",
) -> list[Picture]:
    """Give a paragraph as a block for each line. The last has some space under it."""
    found, own_size = ink.wrapped(text, size, room, is_bold=is_bold)
    start = (room / 2 if anchor == "middle" else 0, size)
    heights = [size * ink.LINE_HEIGHT] * (len(found) - 1) + [size * (ink.LINE_HEIGHT + 0.45)]
    return [
        Picture(room, height, [Text([start], line, own_size, is_bold, anchor=anchor)])
        for line, height in zip(found, heights, strict=True)
    ]


def stacked(blocks: Iterable[Picture]) -> Picture:
    """Make one block of several."""
    marks = []
    width = height = 0.0
    for block in blocks:
        marks += block.at(0, height)
        width = max(width, block.width)
        height += block.height
    return Picture(width, height, marks)


def space(height: float) -> Picture:
    return Picture(0, height, [])


def rule(room: float, line_width: float) -> Picture:
    return Picture(room, 6, [Shape([(0, 1), (room, 1)], line_width)])


def list_blocks(
    lists: Mapping[str, Sequence[tuple[str, str]]], size: float, room: float
) -> Iterator[Picture]:
    """A heading stays with its first item, and the last item has some space under it."""
    for heading, items in lists.items():
        for place, (label, text) in enumerate(items):
            above = [] if place else lines(heading, size, room, is_bold=True)
            below = [space(size * 0.6)] if place == len(items) - 1 else []
            yield stacked([*above, ink.numbered(label, text, size, room), *below])


def in_columns(blocks: Iterable[Picture], corners: Sequence[Point], bottom: float) -> Flowed | None:
    """Give None if they do not fit."""
    places = []
    ends = [top for _, top in corners]
    column = 0
    for block in blocks:
        while ends[column] + block.height > bottom:
            column += 1
            if column == len(corners):
                return None
        places.append((block, (corners[column][0], ends[column])))
        ends[column] += block.height
    return Flowed(places, ends)
