"""A day of Boggle as a sheet. A cube's layers stand side by side."""

from collections import Counter
from collections.abc import Iterator

from archive.boggle.daily import Board, shortest_word
from archive.boggle.setter import needed_words
from archive.days.values import Day
from archive.export.sheets.sheet import Picture, Shape, Sheet, Text, capital
from archive.translation import Language, capitals

_WIDEST = 264
_LARGEST_CELL = 40
_GAP = 12


def sheet_of(day: Day, language: Language, spelling: str) -> Sheet:
    board = Board.of(day.puzzle)
    needed = needed_words(day)
    tiles = [capitals(tile[0], spelling) + tile[1:] for tile in board.tiles]
    height, width = board.shape.sides[-2:]
    rows = [tiles[start : start + width] for start in range(0, len(tiles), width)]
    layers = [rows[start : start + height] for start in range(0, len(rows), height)]
    by_length = sorted(Counter(map(len, needed)).items())
    lengths = [
        language.gettext("{count} of {length} letters", length=length, count=n) for length, n in by_length
    ]
    to_find = language.ngettext(
        "There is {count} word to find.", "There are {count} words to find.", len(needed)
    )
    return Sheet(
        picture=_picture(layers),
        rows=["    ".join(" ".join(row) for row in across) for across in zip(*layers, strict=True)],
        rules=[" ".join(_rules(board, language, spelling))],
        notes=[f"{to_find.removesuffix('.')}: {', '.join(lengths)}."],
        answers=needed,
        answer_notes=[language.gettext("Rarer words are a bonus, and are not listed.")],
    )


def _rules(board: Board, language: Language, spelling: str) -> Iterator[str]:
    yield language.gettext(
        "Find words of {length} letters or more. A word follows touching tiles, diagonals too, and uses no "
        "tile twice.",
        length=shortest_word(board.shape),
    )
    if len(board.shape.sides) == 3:
        yield language.gettext(
            "The three layers make a cube. A tile also touches the same and the neighbouring places in the "
            "next layer."
        )
    yield from language.note_on(spelling)


def _picture(layers: list[list[list[str]]]) -> Picture:
    height = len(layers[0])
    width = len(layers[0][0])
    gaps = _GAP * (len(layers) - 1)
    side = min(_LARGEST_CELL, (_WIDEST - gaps) / (width * len(layers)))
    marks: list[Shape | Text] = []
    for place, layer in enumerate(layers):
        for row, tiles in enumerate(layer):
            for column, tile in enumerate(tiles):
                x, y = (place * width + column) * side + place * _GAP, row * side
                marks.append(Shape([(x, y), (x + side, y), (x + side, y + side), (x, y + side)], 1, "white"))
                marks.append(capital((x + side / 2, y + side / 2), tile, side / (1 + len(tile))))
    return Picture(side * width * len(layers) + gaps, side * height, marks)
