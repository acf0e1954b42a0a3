"""ipuz, a JSON format whose texts are HTML."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any, TypeGuard

from archive.errors import InputError
from archive.grids.check import clue_numbers
from archive.grids.crossword import DIRECTIONS, Crossword, Entry
from archive.grids.formats import (
    GIVEN_LETTERS,
    OTHER_ANSWERS,
    as_answer,
    barred,
    direction_of,
    enumerated,
    numbers_in,
    unread,
)
from archive.grids.grid import BLACK, WHITE
from archive.markup import as_html, from_html

_TEXTS = ("title", "author", "editor", "publisher", "copyright", "intro", "notes", "explanation", "date")
_FIELDS = (
    *_TEXTS,
    "version",
    "kind",
    "dimensions",
    "block",
    "empty",
    "puzzle",
    "solution",
    "clues",
    "styles",
)
_OF_THE_PROGRAM = ("origin", "showenumerations", "volatile", "charset")
_LINKING = ("numbers", "continued")
_CLUE_FIELDS = ("number", "label", "clue", "enumeration", "answer", "cells", *_LINKING)
_COLOURS = ("color", "highlight")
_SHADE = "DCDCDC"


def read(document: dict[str, Any], name: str) -> Crossword:
    kind = str(document.get("kind") or "crossword").lower()
    if "crossword" not in kind:
        raise InputError(f"{name} is an ipuz file, but no crossword: its kind is {kind[:80].strip('[]')}.")
    if not _is_table(document["puzzle"]):
        raise InputError(f'{name} is JSON, but its "puzzle" is not rows of cells.')
    if any(style.get("barred") for style in _styles(document)):
        raise barred(name)
    is_diagramless = "diagramless" in kind
    crossword = Crossword.of(_rows(document, is_diagramless, name), name)
    cells = dict(zip(crossword.places, _cells(document, "puzzle"), strict=True))
    circles = {at for at, cell in cells.items() if _style(cell, document).get("shapebg") == "circle"}
    shaded = {
        at
        for at, cell in cells.items()
        if crossword.places[at] != BLACK and _is_shaded(_style(cell, document))
    }
    labels = {} if is_diagramless else {at: _label(cell) for at, cell in cells.items()}
    clues = [(_numbers(clue)[0][0], way, _text(clue)) for way, clue in _clues(document)]
    crossword = (
        replace(crossword, circles=frozenset(circles), shaded=frozenset(shaded))
        .with_texts({key: from_html(str(document.get(key) or "")) for key in _TEXTS})
        .with_texts({"date": _iso(str(document.get("date") or ""))})
        .with_clues(clues, labels)
        .leaving_out("that it is a diagramless", is_diagramless)
    )
    groups = [
        [crossword.entry_called(number, own or way, labels) for number, own in numbers]
        for way, clue in _clues(document)
        if len(numbers := _numbers(clue)) > 1
    ]
    return _with_losses(crossword.with_links(groups), document)


def _is_shaded(style: dict[str, Any]) -> bool:
    return bool(style.get("highlight")) or str(style.get("color") or "FFFFFF").lstrip("#").upper() != "FFFFFF"


def _iso(text: str) -> str:
    """Give the date of an ipuz file as other formats write it, or "" if it is in another form."""
    found = re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", text)
    return f"{found[3]}-{found[1]:0>2}-{found[2]:0>2}" if found and int(found[1]) <= 12 else ""


def _with_losses(crossword: Crossword, document: dict[str, Any]) -> Crossword:
    styles = list(_styles(document))
    clues = [clue for _, clue in _clues(document)]
    cells = _cells(document, "puzzle")
    answers = _cells(document, "solution")
    has_given_letters = answers and any(isinstance(cell, dict) and cell.get("value") for cell in cells)
    unknown = [
        *unread([document], (*_FIELDS, *_OF_THE_PROGRAM)),
        *unread(cells, ("cell", "style", "value"), "cells' "),
        *unread(answers, ("cell", "style", "value", "Across", "Down"), "cells' "),
        *unread(styles, ("shapebg", *_COLOURS), "cells' "),
        *unread(clues, _CLUE_FIELDS, "clues' "),
    ]
    return (
        crossword.leaving_out(
            "the shading's different colours",
            len({str(style.get("color")) for style in styles if _is_shaded(style)}) > 1,
        )
        .leaving_out("shapes other than circles", any(s.get("shapebg", "circle") != "circle" for s in styles))
        .leaving_out(GIVEN_LETTERS, has_given_letters)
        .leaving_out(OTHER_ANSWERS, any(len(_answers(cell)) > 1 for cell in answers))
        .leaving_out_unread(unknown)
    )


def write(crossword: Crossword) -> str:
    numbers, (height, width) = clue_numbers(crossword.grid), (len(crossword.cells), len(crossword.cells[0]))

    def puzzle_cell(row: int, column: int) -> object:
        label = BLACK if crossword.places[row, column] == BLACK else numbers.get((row, column), 0)
        style = {"shapebg": "circle"} if (row, column) in crossword.circles else {}
        style |= {"color": _SHADE} if (row, column) in crossword.shaded else {}
        return {"cell": label, "style": style} if style else label

    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{key: as_html(text) for key, text in crossword.texts.items() if key in _TEXTS and key != "date"},
        **_date(crossword.texts.get("date", "")),
        "dimensions": {"width": width, "height": height},
        "block": BLACK,
        "puzzle": [[puzzle_cell(row + 1, column + 1) for column in range(width)] for row in range(height)],
        "solution": [["" if cell == WHITE else cell for cell in row] for row in crossword.cells],
        "clues": {
            way.title(): [
                _written_clue(crossword, entry) for entry in crossword.entries if entry.direction == way
            ]
            for way in DIRECTIONS
        },
    }
    return json.dumps(document) + "\n"


def _written_clue(crossword: Crossword, entry: Entry) -> object:
    clue = as_html(crossword.clues.get(entry, ""))
    if entry not in crossword.links:
        return [entry.number, clue]
    continued = [{"direction": one.direction.title(), "number": one.number} for one in crossword.links[entry]]
    return {"number": entry.number, "label": crossword.label_of(entry), "clue": clue, "continued": continued}


def _date(text: str) -> dict[str, str]:
    """ipuz has one way to write it. A date in any other is left out."""
    with suppress(ValueError):
        text = f"{date.fromisoformat(text):%m/%d/%Y}"
    return {"date": text} if re.fullmatch(r"\d\d/\d\d/\d{4}", text) else {}


def _rows(document: dict[str, Any], is_diagramless: bool, name: str) -> list[list[str]]:
    """A null is a cell that is left out of the picture. A diagramless shows its blocks in the solution."""
    block = document.get("block", BLACK)
    rows = document["puzzle"]
    solution = document.get("solution")
    if _is_table(solution) and solution and list(map(len, solution)) != list(map(len, rows)):
        raise InputError(f'{name} has a "solution" of another size than its "puzzle".')
    if not (_is_table(solution) and solution):
        if is_diagramless:
            raise InputError(f"{name} is a diagramless without its solution, so its blocks are not known.")
        solution = [[cell.get("value") if isinstance(cell, dict) else None for cell in row] for row in rows]

    answers = {str(_answers(answer)[0]) for row in solution for answer in row}
    has_letters = bool(answers - {"0", "", "None", str(block)})
    zero_is_a_letter = (
        has_letters and "empty" not in document and "0" not in map(_label, _cells(document, "puzzle"))
    )

    def content(label: Any, answer: Any) -> str:
        if label in (None, block) or answer == block or (is_diagramless and answer is None):
            return BLACK
        is_empty = not isinstance(answer, str | int) or str(answer) == str(document.get("empty", 0))
        is_empty &= not (answer == "0" and zero_is_a_letter)
        return WHITE if is_empty else as_answer(str(answer), name)

    return [
        [content(_label(cell), _answers(answer)[0]) for cell, answer in zip(*pair, strict=True)]
        for pair in zip(rows, solution, strict=True)
    ]


def _answers(cell: Any) -> list[Any]:
    """A cell may take several, or one for each direction."""
    if isinstance(cell, dict):
        given = [
            cell[key] for key in ("value" if "value" in cell else "cell", "Across", "Down") if key in cell
        ]
        cell = [one for value in given for one in (value if isinstance(value, list) else [value])]
    answers = (cell or [""]) if isinstance(cell, list) else [cell]
    return [answers[0], *(answer for answer in answers if answer != answers[0])]


def _cells(document: dict[str, Any], key: str) -> list[Any]:
    return [cell for row in rows for cell in row] if _is_table(rows := document.get(key)) else []


def _label(cell: Any) -> Any:
    return cell.get("cell", cell.get("value", 0)) if isinstance(cell, dict) else cell


def _styles(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Those that some cell has."""
    for key in ("puzzle", "solution", "saved"):
        yield from filter(None, (_style(cell, document) for cell in _cells(document, key)))


def _style(cell: Any, document: dict[str, Any]) -> dict[str, Any]:
    style = cell.get("style") if isinstance(cell, dict) else None
    named = document.get("styles")
    if isinstance(style, str) and isinstance(named, dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}


def _clues(document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with its direction, and in its longest form."""
    lists = document.get("clues")
    if isinstance(lists, dict):
        for heading, clues in lists.items():
            way = direction_of(heading.partition(":")[0])
            if isinstance(clues, list):
                for clue in clues:
                    match clue:
                        case [number, text, *_]:
                            yield way, {"number": number, "clue": text}
                        case dict():
                            yield way, clue
                        case _:
                            yield way, {"clue": clue}


def _numbers(clue: dict[str, Any]) -> list[tuple[str, str]]:
    """Give the number of each entry that it is for, with the direction if that is told."""
    own = numbers_in(clue.get("number") or clue.get("numbers") or clue.get("label"))
    if isinstance(continued := clue.get("continued"), list):
        parts = [part for part in continued if isinstance(part, dict)]
        return [
            own[0],
            *((str(part.get("number")), direction_of(str(part.get("direction")))) for part in parts),
        ]
    return max(own, numbers_in(clue.get("numbers") or ""), key=len)


def _text(clue: dict[str, Any]) -> str:
    return enumerated(from_html(str(clue.get("clue") or "")), clue.get("enumeration"))


def _is_table(rows: Any) -> TypeGuard[list[list[Any]]]:
    return isinstance(rows, list) and all(isinstance(row, list) for row in rows)
