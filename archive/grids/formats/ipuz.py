"""ipuz, a JSON format whose texts are HTML."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeGuard

from archive.errors import InputError
from archive.grids.check import clue_numbers
from archive.grids.crossword import DIRECTIONS, Crossword
from archive.grids.formats import barred
from archive.grids.grid import BLACK, WHITE

_TEXTS = ("title", "author", "editor", "publisher", "copyright", "intro", "notes", "explanation", "date")
_TAG = re.compile(r"</?(?:[abipsu]|em|strong|su[bp]|span|div|big|small|img)\b[^<>]*>", re.IGNORECASE)


def read(document: dict[str, Any], name: str) -> Crossword:
    kind = str(document.get("kind") or "crossword").lower()
    if "crossword" not in kind:
        raise InputError(f"{name} is an ipuz file, but no crossword: its kind is {kind[:80].strip('[]')}.")
    if not _is_table(document["puzzle"]):
        raise InputError(f'{name} is JSON, but its "puzzle" is not rows of cells.')
    styles = list(_styles(document))
    if any(style.get("barred") for style in styles):
        raise barred(name)
    crossword = Crossword.of(_rows(document, "diagramless" in kind, name), name)
    cells = dict(zip(crossword.places, (cell for row in document["puzzle"] for cell in row), strict=True))
    circles = {at for at, cell in cells.items() if _style(cell, document).get("shapebg") == "circle"}
    labels = {at: _label(cell) for at, cell in cells.items() if _label(cell) not in (0, "0", None, "")}
    has_numbers = any(str(label).isdigit() for label in labels.values())
    clues = list(_clues(document.get("clues")))
    return (
        replace(crossword, circles=frozenset(circles))
        .with_texts({key: plain(str(document.get(key) or "")) for key in _TEXTS})
        .with_clues(
            ((label, way, plain(clue)) for label, way, clue in clues), labels if has_numbers else None
        )
        .leaving_out("styles other than circles", any(style != {"shapebg": "circle"} for style in styles))
        .leaving_out("the markup of clues", any(_TAG.search(clue) for *_, clue in clues))
    )


def write(crossword: Crossword) -> str:
    numbers, (height, width) = clue_numbers(crossword.grid), (len(crossword.cells), len(crossword.cells[0]))

    def puzzle_cell(row: int, column: int) -> object:
        label = BLACK if crossword.places[row, column] == BLACK else numbers.get((row, column), 0)
        return (
            {"cell": label, "style": {"shapebg": "circle"}} if (row, column) in crossword.circles else label
        )

    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        # The date is left out, as ipuz has a format of its own for it.
        **{key: _html(text) for key, text in crossword.texts.items() if key in _TEXTS and key != "date"},
        "dimensions": {"width": width, "height": height},
        "block": BLACK,
        "puzzle": [[puzzle_cell(row + 1, column + 1) for column in range(width)] for row in range(height)],
        "solution": [["" if cell == WHITE else cell for cell in row] for row in crossword.cells],
        "clues": {
            way.title(): [
                [entry.number, _html(crossword.clues.get(entry, ""))]
                for entry in crossword.entries
                if entry.direction == way
            ]
            for way in DIRECTIONS
        },
    }
    return json.dumps(document) + "\n"


def plain(text: str) -> str:
    return html.unescape(_TAG.sub("", re.sub(r"<br ?/?>", "\n", text)))


def _html(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def _rows(document: dict[str, Any], is_diagramless: bool, name: str) -> list[list[str]]:
    """A null is a cell that is left out of the picture. A diagramless shows its blocks in the solution."""
    block, rows, solution = document.get("block", BLACK), document["puzzle"], document.get("solution")
    if not _is_table(solution) or list(map(len, solution)) != list(map(len, rows)):
        if is_diagramless:
            raise InputError(f"{name} is a diagramless without its solution, so its blocks are not known.")
        solution = [[cell.get("value") if isinstance(cell, dict) else None for cell in row] for row in rows]

    def content(label: Any, answer: Any) -> str:
        if label in (None, block) or answer == block or (is_diagramless and answer is None):
            return BLACK
        is_empty = not isinstance(answer, str) or answer in (BLACK, str(document.get("empty", 0)))
        return WHITE if is_empty else str(answer)

    return [
        [content(_label(cell), _label(answer)) for cell, answer in zip(*pair, strict=True)]
        for pair in zip(rows, solution, strict=True)
    ]


def _label(cell: Any) -> Any:
    return cell.get("cell", cell.get("value", 0)) if isinstance(cell, dict) else cell


def _styles(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Those that some cell has."""
    for rows in filter(_is_table, map(document.get, ("puzzle", "solution", "saved"))):
        yield from filter(None, (_style(cell, document) for row in rows for cell in row))


def _style(cell: Any, document: dict[str, Any]) -> dict[str, Any]:
    style, named = cell.get("style") if isinstance(cell, dict) else None, document.get("styles")
    if isinstance(style, str) and isinstance(named, dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}


def _clues(lists: Any) -> Iterator[tuple[object, str, str]]:
    for heading, clues in lists.items() if isinstance(lists, dict) else ():
        way = heading.partition(":")[0].lower()
        for clue in clues if isinstance(clues, list) else ():
            match clue:
                case [number, str(text), *_] | {"number": number, "clue": str(text)}:
                    yield number, way, text
                case str(text) | {"clue": str(text)}:
                    yield "", way, text


def _is_table(rows: Any) -> TypeGuard[list[list[Any]]]:
    return isinstance(rows, list) and all(isinstance(row, list) for row in rows)
