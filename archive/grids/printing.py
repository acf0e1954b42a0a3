"""A crossword on paper: the empty grid with its clues on one A4 page, and the solution on the next."""

from collections.abc import Mapping
from io import BytesIO
from typing import Literal

from archive.errors import LimitError
from archive.export.sheets import ink, typesetting
from archive.export.sheets.sheet import MILLIMETRE, SMALLEST_TEXT, Picture, Shape, Text, capital, ring
from archive.grids.check import clue_numbers
from archive.grids.crossword import DIRECTIONS, Crossword
from archive.grids.grid import BLACK, WHITE

PRINTED_TEXTS = ("title", "author", "editor", "copyright", "intro", "notes")

_WIDTH = 595.28
_HEIGHT = 841.89
_MARGIN = 34
_GAP = 10
_ROOM = _WIDTH - 2 * _MARGIN
_LARGEST_CELL = 44
_SMALLEST_CELL = 7.01 * MILLIMETRE
_MOST_BLOCKS_PRINTED = 0.45
_CLUE_SIZES = [size / 4 for size in range(44, 19, -1)]

Marks = list[Text | Shape]


def as_pdf(crossword: Crossword) -> bytes:
    file = BytesIO()
    canvas = ink.new_canvas(file, (_WIDTH, _HEIGHT), crossword.texts.get("title", "Crossword"), "en")
    has_letters = not {*crossword.places.values()} <= {BLACK, WHITE}
    for marks in [_puzzle_page(crossword), *([_solution_page(crossword)] if has_letters else [])]:
        ink.draw(canvas, marks, _HEIGHT)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def grid_picture(crossword: Crossword, room: float, *, is_solved: bool) -> Picture:
    """It fits in a square whose side is `room`. A grid that is mostly blocks leaves them unprinted."""
    height, width = len(crossword.cells), len(crossword.cells[0])
    side = min(_LARGEST_CELL, room / max(height, width))
    numbers = {} if is_solved else clue_numbers(crossword.grid)
    is_open = [*crossword.places.values()].count(BLACK) > _MOST_BLOCKS_PRINTED * height * width
    marks: Marks = []
    for (row, column), letters in crossword.places.items():
        if letters == BLACK and is_open:
            continue
        left, top = (column - 1) * side, (row - 1) * side
        middle = (left + side / 2, top + side / 2)
        corners = [(left, top), (left + side, top), (left + side, top + side), (left, top + side)]
        paper: Literal["lightgrey", "white"] = "lightgrey" if (row, column) in crossword.shaded else "white"
        marks.append(Shape(corners, 0.6, "black" if letters == BLACK else paper))
        if (row, column) in crossword.circles:
            marks.append(Shape(ring(middle, side * 0.48, 36), 0.4, paper))
        if number := numbers.get((row, column)):
            corner = (left + 1.4, top + SMALLEST_TEXT)
            marks.append(Text([corner], str(number), SMALLEST_TEXT, anchor="start", never_shrinks=True))
        if is_solved and letters not in (BLACK, WHITE):
            _, size = ink.wrapped(letters, side * 0.64, side * 0.9, is_bold=True)
            marks.append(capital(middle, letters, size))
    return Picture(width * side, height * side, marks, narrowest=0 if is_solved else width * _SMALLEST_CELL)


def clue_lists(crossword: Crossword, headings: Mapping[str, str]) -> dict[str, list[tuple[str, str]]]:
    """`headings` are by direction."""
    return {
        heading: [
            (crossword.label_of(entry), crossword.clues.get(entry, ""))
            for entry in crossword.entries
            if entry.direction == direction
        ]
        for direction, heading in headings.items()
    }


def _puzzle_page(crossword: Crossword) -> Marks:
    """The grid is at the top right, and the clues run down the columns beside it and under it."""
    texts = crossword.texts
    byline = " · ".join(filter(None, map(texts.get, ("author", "editor", "copyright"))))
    head = _head(texts.get("title", ""), byline, texts.get("intro", ""), texts.get("notes", ""))
    longest_side = max(len(crossword.cells), len(crossword.cells[0]))
    column_count = 2 if longest_side <= 7 else 3 if longest_side <= 11 else 4 if longest_side <= 17 else 5
    step = (_ROOM + _GAP) / column_count
    top = _MARGIN + head.height
    grid = grid_picture(crossword, _ROOM - step, is_solved=False)
    grid_left = _WIDTH - _MARGIN - grid.width
    lefts = [_MARGIN + column * step for column in range(column_count)]
    corners = [(left, top if left + step - _GAP < grid_left else top + grid.height + _GAP) for left in lefts]
    lists = clue_lists(crossword, {direction: direction.upper() for direction in DIRECTIONS})
    for size in _CLUE_SIZES:
        blocks = list(typesetting.list_blocks(lists, size, step - _GAP))
        if flowed := typesetting.in_columns(blocks, corners, _HEIGHT - _MARGIN):
            return [*head.at(_MARGIN, _MARGIN), *grid.at(grid_left, top), *flowed.marks()]
    raise LimitError(
        "The clues and the notes do not fit on one page. Shorten them, or choose another format."
    )


def _solution_page(crossword: Crossword) -> Marks:
    head = _head(crossword.texts.get("title", ""), "Solution")
    grid = grid_picture(crossword, _ROOM, is_solved=True)
    return [*head.at(_MARGIN, _MARGIN), *grid.at((_WIDTH - grid.width) / 2, _MARGIN + head.height)]


def _head(title: str, *paragraphs: str) -> Picture:
    marks = Marks()
    height = 0.0
    for text, wanted, is_bold in [(title, 18, True), *((paragraph, 9, False) for paragraph in paragraphs)]:
        lines, size = ink.wrapped(text, wanted, _ROOM, is_bold=is_bold)
        if text:
            for line in lines:
                marks.append(Text([(0, height + size)], line, size, is_bold, anchor="start"))
                height += size * ink.LINE_HEIGHT
    marks.append(Shape([(0, height + 4), (_ROOM, height + 4)], 1))
    return Picture(_ROOM, height + 4 + _GAP, marks)
