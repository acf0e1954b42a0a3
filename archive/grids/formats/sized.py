"""JSON with a `size` and a `grid` of cells, as collections of newspaper crosswords have it."""

import json
from dataclasses import replace
from typing import Any

from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.formats import as_answer, barred, direction_of, numbers_in, unread
from archive.grids.formats.typed import Signs, check_signs, from_rows
from archive.grids.grid import BLACK, WHITE, in_rows
from archive.markup import from_html

_TEXTS = {key: key for key in ("title", "author", "editor", "publisher", "copyright", "date")} | {
    "notepad": "notes"
}
_FIELDS = (
    "size",
    "grid",
    "gridnums",
    "circles",
    "shadecircles",
    "clues",
    "answers",
    "dow",
    "hastitle",
    "valid",
)


def read(document: dict[str, Any], name: str, signs: Signs) -> Crossword:
    if document.get("rbars") or document.get("bbars"):
        raise barred(name)
    if (
        WHITE in document["grid"]
        and BLACK in document["grid"]
        and "gridnums" in document
        and signs.black != BLACK
    ):
        as_answer(BLACK, name)  # in these collections the dot is the block
    crossword = _grid(document["grid"], *_size(document["size"], name), name, signs)
    circles = document.get("circles")
    lists = document.get("clues")
    marks = zip(crossword.places, circles if isinstance(circles, list) else (), strict=False)
    clues = [
        (numbers_in(label), direction_of(way), from_html(text))
        for way, lines in (lists.items() if isinstance(lists, dict) else ())
        if isinstance(lines, list)
        for label, _, text in (str(line).partition(".") for line in lines)
    ]
    marked = frozenset(cell for cell, is_marked in marks if is_marked)
    are_shaded = document.get("shadecircles") not in (None, False, "false", 0)
    groups = [
        [crossword.entry_called(number, own or way, {}) for number, own in numbers]
        for numbers, way, _ in clues
    ]
    return (
        (replace(crossword, shaded=marked) if are_shaded else replace(crossword, circles=marked))
        .with_texts({key: from_html(str(document.get(field) or "")) for field, key in _TEXTS.items()})
        .with_clues((numbers[0][0], way, text) for numbers, way, text in clues)
        .with_links(groups)
        .leaving_out_unread(unread([document], (*_TEXTS, *_FIELDS)))
    )


def _size(size: Any, name: str) -> tuple[int, int]:
    match size:
        case {"rows": int(height), "cols": int(width)} | {"rows": int(height), "columns": int(width)}:
            return height, width
        case {"height": int(height), "width": int(width)} | [int(height), int(width)]:
            return height, width
        case int(side):
            return side, side
    raise InputError(f'{name} has a "size" without whole numbers for "rows" and "cols".')


def _grid(cells: list[Any], height: int, width: int, name: str, signs: Signs) -> Crossword:
    if len(cells) == height and all(isinstance(row, list | str) and len(row) == width for row in cells):
        cells = [cell for row in cells for cell in row]
    has_dots_in_a_fill = "." in cells and any(cell not in (".", "X", "x") for cell in cells)
    if not signs.black and (BLACK in cells or has_dots_in_a_fill):
        blocks = (BLACK,) if BLACK in cells else (".", ":")
        letters = [
            BLACK if cell in blocks else cell.strip("-_") if isinstance(cell, str) else "" for cell in cells
        ]
        return Crossword.of(in_rows(letters, height, width, name), name)
    typed = [_as_typed(cell, name, signs.black) for cell in cells]
    rows = ["".join(row) for row in in_rows(typed, height, width, name)]
    if not signs.black:
        check_signs([row.replace("_", WHITE) for row in rows], name, signs)
    crossword = from_rows(rows, name, signs)
    rebuses = zip(crossword.places, map(str, cells), strict=True)
    return crossword.with_cells(
        {at: cell.upper() for at, cell in rebuses if len(cell) > 1 and cell.isalpha()}
    )


def _as_typed(cell: object, name: str, black: str | None) -> str:
    if isinstance(cell, bool) or not isinstance(cell, str | int):
        raise InputError(
            f"{name} has the cell {json.dumps(cell)[:40]}. A cell is a letter, or {BLACK} or a dot."
        )
    text = str(cell)
    if text == ":" and not black:
        return "."
    return text if (len(text) == 1 and text not in " -") or text == black else "_"
