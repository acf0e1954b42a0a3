"""A day of Sanalouhos as a sheet. Its answer is one of the solutions with the fewest words."""

from collections.abc import Iterator
from itertools import chain

from archive.export.sheets.sheet import Picture, Point, Shape, Sheet, capital, tile
from archive.sanalouhos import COLUMNS, ROWS, Solution
from archive.sanalouhos.drawing import board_rows
from archive.sanalouhos.shown import ShownBoard
from archive.translation import Language, capitals

_CELL = 36
_WIDTH = COLUMNS * _CELL
_HEIGHT = ROWS * _CELL


def sheet_of(shown: ShownBoard, language: Language, spelling: str) -> Sheet:
    tiles = capitals(shown.board.letters, spelling)
    solution = shown.answer
    goal = _goal(shown, language)
    return Sheet(
        picture=_board(tiles),
        rows=board_rows(shown.board.letters, spelling),
        rules=[" ".join(_rules(language, spelling))],
        notes=[goal] if solution else [],
        answers=[placement.word for placement in solution],
        answer_notes=[goal if solution else language.gettext("No solution is known for this board.")],
        answer_picture=_solved(tiles, solution) if solution else None,
        answer_caption=language.gettext("Each line is a word, and begins at its black letter."),
    )


def _goal(shown: ShownBoard, language: Language) -> str:
    if shown.laid:
        lengths = ", ".join(map(str, sorted(len(placement.word) for placement in shown.laid)))
        return language.gettext(
            "The theme's words have {lengths} letters. Any other cover wins too.", lengths=lengths
        )
    if not shown.tells_its_count:
        return language.gettext("Any cover wins.")
    count = shown.board.counts.solution_count if shown.board.counts else 0
    return language.ngettext(
        "This board has {count} solution.", "This board has {count} solutions, and any of them wins.", count
    )


def _rules(language: Language, spelling: str) -> Iterator[str]:
    yield language.gettext(
        "Cover every cell once with words of three letters or more. "
        "A word follows touching cells, diagonals too."
    )
    yield from language.note_on(spelling)


def _board(tiles: str) -> Picture:
    lines = [Shape([(0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT)], 1.8, "white")]
    lines += [Shape([(x, 0), (x, _HEIGHT)], 0.6) for x in range(_CELL, _WIDTH, _CELL)]
    lines += [Shape([(0, y), (_WIDTH, y)], 0.6) for y in range(_CELL, _HEIGHT, _CELL)]
    letters = [capital(_middle(cell), letter, 19) for cell, letter in enumerate(tiles)]
    return Picture(_WIDTH, _HEIGHT, [*lines, *letters])


def _solved(tiles: str, solution: Solution) -> Picture:
    """Each word is a line through its letters, of which the first is black."""
    firsts = {placement.path[0] for placement in solution}
    lines = [Shape(list(map(_middle, placement.path)), 2.6) for placement in solution]
    discs = [
        tile(_middle(cell), letter, 12, 48, is_black=cell in firsts) for cell, letter in enumerate(tiles)
    ]
    return Picture(_WIDTH, _HEIGHT, list(chain(lines, *discs)))


def _middle(cell: int) -> Point:
    row, column = divmod(cell, COLUMNS)
    return (column + 0.5) * _CELL, (row + 0.5) * _CELL
