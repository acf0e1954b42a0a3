"""Lay a day's puzzles out on one page, under a masthead and above the last page's answers."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from archive.export.sheets import typesetting
from archive.export.sheets.boxes import GAP, TEXT_SIZES, Boxed, Fit, best_fit
from archive.export.sheets.leaves import Leaf, PlacedLogo
from archive.export.sheets.papers import MARGIN, PAPERS
from archive.export.sheets.sheet import SMALLEST_TEXT, Picture, Point, Sheet
from archive.export.sheets.typesetting import lines, stacked
from archive.logo import Logo

_BETWEEN_BOXES = 18
_TITLE_SIZE = 24
_SHARES_OF_THE_TOP_ROW = (0.5, 0.42, 0.58, 0.34, 0.64, 0.7, 0.76)
_MOST_IN_A_ROW = 3
_AREA_FOR_A_POINT = 15_000
_WIDEST_SOLUTION = 0.35
"""A solved grid at the foot may take this share of the page's width."""


class Masthead(NamedTuple):
    title: str
    date: str
    logo: Logo | None


class Foot(NamedTuple):
    heading: str
    answers: Sequence[tuple[str, Sheet]]
    """Each sheet has its game's title."""


def puzzle_page(puzzles: Sequence[Boxed], masthead: Masthead, foot: Foot | None, paper: str) -> Leaf | None:
    """Give None if the paper is too small."""
    width, height = PAPERS[paper]
    room = width - 2 * MARGIN
    head, logo = _masthead(masthead, room)
    for may_draw in (True, False):
        answers = _foot(foot, room, may_draw=may_draw) if foot else typesetting.space(0)
        if boxes := _best_boxes(puzzles, room, height - 2 * MARGIN - head.height - answers.height):
            marks = head.at(MARGIN, MARGIN)
            for fit, (left, top) in boxes:
                marks += fit.drawn().at(MARGIN + left, MARGIN + head.height + top)
            marks += answers.at(MARGIN, height - MARGIN - answers.height)
            return Leaf(width, height, marks, logo)
    return None


def _masthead(masthead: Masthead, room: float) -> tuple[Picture, PlacedLogo | None]:
    logo = masthead.logo and PlacedLogo.within(masthead.logo, room / 3, 2 * _TITLE_SIZE)
    indent = logo.width + GAP if logo else 0
    size = _TITLE_SIZE if len(masthead.title) <= 30 else 15
    title = lines(masthead.title, size, room - indent, is_bold=True) if masthead.title else []
    texts = stacked(
        [*(line._replace(height=1.25 * size) for line in title), *lines(masthead.date, 11, room - indent)]
    )
    height = max(texts.height, logo.height + 4 if logo else 0) + 4
    return Picture(room, height, texts.at(indent, 0)), logo._replace(
        left=MARGIN, top=MARGIN
    ) if logo else None


def _foot(foot: Foot, room: float, *, may_draw: bool) -> Picture:
    """Answers to clues are drawn in their grid, at the right, if that may be. The others are words."""
    marks = []
    listed = []
    height = 0.0
    for title, sheet in foot.answers:
        solved = sheet.answer_picture if may_draw and sheet.lists else None
        if solved and solved.width * solved.least_scale <= _WIDEST_SOLUTION * room:
            small = solved.scaled(solved.least_scale)
            marks += small.at(room - small.width, 0)
            height = max(height, small.height)
            room -= small.width + GAP
        else:
            listed.append(f"{title.upper()}: {', '.join(sheet.answers)}")
    paragraphs = [line for text in listed for line in lines(text, SMALLEST_TEXT, room)]
    words = stacked([*lines(foot.heading, 8, room, is_bold=True), *paragraphs])
    whole = max(x for mark in marks for x, _ in mark.points) if marks else room
    body = Picture(whole, max(height, words.height), [*words.marks, *marks])
    return stacked([typesetting.space(GAP), typesetting.rule(whole, 0.5), body])


def _best_boxes(puzzles: Sequence[Boxed], width: float, height: float) -> list[tuple[Fit, Point]] | None:
    """All puzzles have text of one size, which is smaller the less room each has."""
    sizes = [
        size for size in TEXT_SIZES if size <= 9 or width * height / len(puzzles) >= _AREA_FOR_A_POINT * size
    ]
    layouts = (
        _boxes(rows, heights, width, size)
        for (rows, heights), size in product(_arrangements(puzzles, height), sizes)
    )
    return max(filter(None, layouts), key=lambda boxes: sum(fit.merit for fit, _ in boxes), default=None)


def _boxes(
    rows: Sequence[Sequence[Boxed]], heights: Sequence[float], width: float, size: float
) -> list[tuple[Fit, Point]] | None:
    boxes = []
    top = 0.0
    for row, height in zip(rows, heights, strict=True):
        step = (width + _BETWEEN_BOXES) / len(row)
        for column, puzzle in enumerate(row):
            if not (fit := best_fit(puzzle, step - _BETWEEN_BOXES, height, [size])):
                return None
            boxes.append((fit, (column * step, top)))
        top += height + GAP
    return boxes


def _arrangements(puzzles: Sequence[Boxed], height: float) -> Iterator[tuple[list[list[Boxed]], list[float]]]:
    """Give rows of puzzles, and the rows' heights. The puzzle with the most clues comes first."""
    order = sorted(puzzles, key=lambda puzzle: -sum(map(len, puzzle.sheet.lists.values())))
    if len(order) == 1:
        yield [order], [height]
    for count, share in product(range(1, len(order)), _SHARES_OF_THE_TOP_ROW):
        if max(count, len(order) - count) <= _MOST_IN_A_ROW:
            yield [order[:count], order[count:]], [(height - GAP) * share, (height - GAP) * (1 - share)]
