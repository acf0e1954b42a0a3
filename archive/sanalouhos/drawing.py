"""A Sanalouhos board and its solutions as JSON, as text and as a picture."""

import html
from collections.abc import Callable, Sequence, Sized
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from archive.formatting import Encoded, plural
from archive.sanalouhos import COLUMNS, ROWS, Counts, Placement, Solution
from archive.translation import capitals

if TYPE_CHECKING:
    from archive.sanalouhos.queries import Board

COLOURS = (
    "#f4a261",
    "#8ecae6",
    "#b5e48c",
    "#f7aef8",
    "#ffe169",
    "#a5a8ff",
    "#7ae0c8",
    "#ff9b9b",
    "#d4c5a9",
    "#ced4da",
)
"""One for each word of the longest possible solution. Black text reads well on all of them."""

DOUBT = "Doubtful: the host has given these letters for another day too."

_CELL = 40
_BASELINE = 5


def report(letters: str, word_list: str | None, counts: Counts | None, solutions: Sized) -> dict[str, object]:
    return {
        "letters": letters,
        "word_list": word_list,
        **(vars(counts) if counts else {field.name: None for field in fields(Counts)}),
        "is_cut": counts is not None and len(solutions) < counts.solution_count,
        "solutions": solutions,
    }


def whole_report(board: "Board", rows: Sequence[Sequence[str]]) -> dict[str, object]:
    """From the solutions as they are stored. Ten years have a million, but a board's share few placements."""

    @cache
    def placement(word: str, cells: str) -> str:
        return f'{{"word": "{word}", "path": [{cells.replace(",", ", ")}]}}'  # a word has only letters

    solutions = (", ".join(map(placement, words.split(), paths[2:-2].split("],["))) for words, paths in rows)
    text = f"[[{'], ['.join(solutions)}]]" if rows else "[]"
    return stored_report(board, rows) | {"solutions": Encoded(text)}


def stored_report(board: "Board", solutions: Sized) -> dict[str, object]:
    return {
        "day": board.day,
        "source": board.source,
        "is_confirmed": board.is_confirmed,
        "is_doubtful": board.is_doubtful,
        "stored_solution_count": board.stored_solution_count,
        **report(board.letters, board.word_list, board.counts, solutions),
    }


def answer_lines(
    board: "Board", solutions: Sequence[str], *, is_made: bool, has_only_shortest: bool
) -> list[str]:
    """Each solution is its words. Each set of them stands once, in however many ways it can be placed."""
    lines = list(dict.fromkeys(solutions))
    about = [summary(board.counts, len(solutions), is_made=is_made)]
    if has_only_shortest and board.counts and len(solutions) < board.counts.solution_count:
        about.append("Only solutions with the fewest words are listed.")
    if len(lines) < len(solutions):
        about.append(f"They use {plural(len(lines), 'set')} of words, and each set is listed once.")
    if board.is_doubtful:
        about.append(DOUBT)
    return [*board_rows(board.letters), "", " ".join(about), *lines]


def summary(counts: Counts | None, shown: int | None = None, *, is_made: bool = False) -> str:
    if counts is None:
        return "Not solved yet."
    if not counts.solution_count:
        why = "" if is_made else " The game's own dictionary differs a little."
        return f"No solution with this word list.{why}"
    total = counts.solution_count
    fewest = counts.fewest_words
    most = counts.most_words
    lengths = f"{fewest} to {most}" if fewest < most else fewest
    cut = f" Showing the first {shown:,}." if shown and shown < total else ""
    return f"{plural(total, 'solution')} of {lengths} words.{cut}"


def board_rows(letters: str, language: str = "") -> list[str]:
    tiles = capitals(letters, language)
    return [" ".join(tiles[start : start + COLUMNS]) for start in range(0, len(tiles), COLUMNS)]


def solution_rows(
    letters: str, solution: Solution, paint: Callable[[str, str], str] | None = None
) -> list[str]:
    """The board with each cell numbered after its word, and the words beside it.

    `paint` takes text and a colour.
    """

    def mark(text: str, number: int) -> str:
        return paint(text, COLOURS[number]) if paint else text

    number_at = {cell: number for number, placement in enumerate(solution) for cell in placement.path}
    cells = [
        mark(f" {letter}{number_at[cell] + 1:<2}", number_at[cell])
        for cell, letter in enumerate(capitals(letters, ""))
    ]
    legend = [
        f"{mark(f'{number + 1:>2} ', number)} {placement.word}" for number, placement in enumerate(solution)
    ]
    rows = ["".join(cells[start : start + COLUMNS]) for start in range(0, len(cells), COLUMNS)]
    rows += [" " * 4 * COLUMNS] * (len(legend) - ROWS)
    legend += [""] * (ROWS - len(legend))
    return [f"{row}   {word}".rstrip() for row, word in zip(rows, legend, strict=True)]


class Pictures:
    """Draws a board's solutions for one document. A later picture refers to what an earlier one has drawn."""

    def __init__(self, letters: str, language: str = "") -> None:
        self._letters = _letters_svg(letters, language)
        self._ids: dict[str, str] = {}

    def svg(self, solution: Solution) -> Markup:
        """Each word is a line through its cells, with a ring on its first."""
        width = COLUMNS * _CELL
        height = ROWS * _CELL
        words = html.escape(", ".join(placement.word for placement in solution))
        paths = "".join(map(self._shared, map(_path_svg, solution), COLOURS))
        return Markup(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" role="img">'
            f'<title>{words}</title><rect width="{width}" height="{height}" rx="8" fill="#fff"/>'
            f'<g fill="none" stroke-width="24" stroke-linecap="round" stroke-linejoin="round">{paths}</g>'
            f"{self._shared(self._letters, 'none')}</svg>"
        )

    def _shared(self, shapes: str, stroke: str) -> str:
        if shapes in self._ids:
            return f'<use href="#{self._ids[shapes]}" stroke="{stroke}"/>'
        self._ids[shapes] = f"s{len(self._ids)}"
        return f'<g stroke="{stroke}"><g id="{self._ids[shapes]}">{shapes}</g></g>'


def _letters_svg(letters: str, language: str) -> str:
    tiles = ((*_centre(cell), tile) for cell, tile in enumerate(capitals(letters, language)))
    texts = "".join(f'<text x="{x}" y="{y + _BASELINE}">{html.escape(tile)}</text>' for x, y, tile in tiles)
    return f'<g font-family="sans-serif" font-size="15" font-weight="bold" text-anchor="middle">{texts}</g>'


def _path_svg(placement: Placement) -> str:
    """A dot is a line of no length, so that the stroke alone gives a word its colour."""
    points = [f"{x},{y}" for x, y in map(_centre, placement.path)]
    line = " ".join(points)
    first, *others = [f"M{point}h0" for point in points]
    return (
        f'<polyline points="{line}" stroke="#fff" stroke-width="12"/>'
        f'<polyline points="{line}" stroke-width="8"/>'
        f'<path d="{"".join(others)}"/>'
        f'<path d="{first}" stroke="#222" stroke-width="30"/>'
        f'<path d="{first}" stroke-width="26"/>'
    )


def _centre(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, COLUMNS)
    return column * _CELL + _CELL // 2, row * _CELL + _CELL // 2
