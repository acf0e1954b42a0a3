"""Fit any game's puzzle into a box: its picture at the top right, and its text in columns around that."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from archive.export.sheets import typesetting
from archive.export.sheets.sheet import SMALLEST_TEXT, Picture, Point, Shape, Sheet, Text
from archive.export.sheets.typesetting import Flowed, lines, stacked

GAP = 12
TEXT_SIZES = (12, 10.5, 9, 8, SMALLEST_TEXT)
_NARROWEST_COLUMN = 13.5
"""It is so many times the text's size."""
_MOST_COLUMNS = 6
_MOST_LINES_KEPT_TOGETHER = 14
_LARGEST_SCALE = 2.4
_AMPLE_SCALE = 1.1
_SHRINKING = 0.94
_LINE_SPACING = 21
_SHARE_OF_A_PICTURE = 0.55
"""A puzzle without clues leaves the rest of its box's height for writing."""


class Boxed(NamedTuple):
    """It is a puzzle with the texts that go in its box."""

    heading: str
    theme: str
    sheet: Sheet
    paragraphs: Sequence[str]


class Fit(NamedTuple):
    """It is one way to lay a puzzle out in a box."""

    head: Picture
    sheet: Sheet
    scale: float
    size: float
    picture_left: float
    corners: list[Point]
    column_width: float
    blocks: list[Picture]
    height: float

    @property
    def merit(self) -> float:
        """Larger text is better, and so are room to write, fewer columns and a larger picture."""
        picture = math.log(min(self.scale, _AMPLE_SCALE)) + 0.2 * math.log(self.scale)
        writing = 0 if self.sheet.lists else 0.3 * math.log1p(self._free_area / 10_000)
        return picture + writing + 1.3 * math.log(self.size) - 0.02 * len(self.corners)

    @property
    def _free_area(self) -> float:
        columns = sum(max(0, self.height - top) for _, top in self.corners)
        return max(0, columns - sum(block.height for block in self.blocks)) * self.column_width

    def drawn(self) -> Picture:
        flowed = self._balanced()
        marks = [
            *self.head.marks,
            *self.sheet.picture.scaled(self.scale).at(self.picture_left, self.head.height),
        ]
        marks += flowed.marks()
        if not self.sheet.lists:
            marks += self._lines_to_write_on(flowed)
        return Picture(self.head.width, self.height, marks)

    def _balanced(self) -> Flowed:
        """The text ends as high up as it can."""
        highest = self.head.height + self.sheet.picture.height * self.scale
        bottoms = [*range(int(highest), int(self.height), 4), self.height]
        return next(filter(None, (typesetting.in_columns(self.blocks, self.corners, end) for end in bottoms)))

    def _lines_to_write_on(self, flowed: Flowed) -> Iterator[Text | Shape]:
        for (left, _), end in zip(self.corners, flowed.ends, strict=True):
            for place in range(int((self.height - end) // _LINE_SPACING)):
                level = self.height - 1 - place * _LINE_SPACING
                yield Shape([(left, level), (left + self.column_width, level)], 0.25)


def best_fit(boxed: Boxed, width: float, height: float, sizes: Sequence[float]) -> Fit | None:
    """Give None if it would take smaller text or cells than a reader can use."""
    head = _head(boxed, width)
    fits = (
        fit
        for size, count in product(sizes, range(1, _MOST_COLUMNS + 1))
        if count == 1 or (width + GAP) / count - GAP >= _NARROWEST_COLUMN * size
        for fit in _fits(boxed, head, height, size, count)
    )
    return max(fits, key=lambda fit: fit.merit, default=None)


def _head(boxed: Boxed, width: float) -> Picture:
    theme = lines(boxed.theme, 10, width) if boxed.theme else []
    heading = lines(boxed.heading, 15, width, is_bold=True)
    return stacked([typesetting.rule(width, 1.5), *heading, *theme])


def _fits(boxed: Boxed, head: Picture, height: float, size: float, count: int) -> Iterator[Fit]:
    """Give the largest picture that fits, for each number of columns that it may span."""
    sheet = boxed.sheet
    picture = sheet.picture
    step = (head.width + GAP) / count
    blocks = [block for text in boxed.paragraphs for block in _paragraph(text, size, step - GAP)]
    blocks += typesetting.list_blocks(sheet.lists, size, step - GAP)
    if any(isinstance(mark, Text) and mark.size < SMALLEST_TEXT for block in blocks for mark in block.marks):
        return
    room = height - head.height
    tallest = room if sheet.lists else min(room, max(picture.height, _SHARE_OF_A_PICTURE * room))
    least = max(picture.least_scale, 0 if picture.narrowest else 0.6)
    for spanned in range(1, count + 1):
        span = spanned * step - GAP
        for scale in _downwards(
            min(_LARGEST_SCALE, (span - 2) / picture.width, tallest / picture.height), least
        ):
            under = head.height + picture.height * scale + GAP
            corners = [
                (column * step, head.height if column < count - spanned else under) for column in range(count)
            ]
            if typesetting.in_columns(blocks, corners, height):
                left = head.width - (span + picture.width * scale) / 2
                yield Fit(head, sheet, scale, size, left, corners, step - GAP, blocks, height)
                break


def _paragraph(text: str, size: float, room: float) -> list[Picture]:
    """Only a long one may go on in the next column."""
    found = lines(text, size, room)
    return found if len(found) > _MOST_LINES_KEPT_TOGETHER else [stacked(found)]


def _downwards(scale: float, least: float) -> Iterator[float]:
    if scale < least:
        return
    while scale > least:
        yield scale
        scale *= _SHRINKING
    yield least
