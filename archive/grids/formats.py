"""The file formats that crosswords are published in, each read as rows of cells.

Where a format leaves it open which character is black, the rows keep theirs, and are judged as typed ones.
"""

import json
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeGuard, TypeVar

from archive.errors import InputError
from archive.grids.grid import BLACK, WHITE

PUZ_MARK = b"ACROSS&DOWN"

_FILLED = "A"
_XD_LINE = re.compile(r"^(\w[\w -]*: |## *Grid|[AD]\d+\. )", re.MULTILINE | re.IGNORECASE)

Content = TypeVar("Content", str, bytes)


def published_rows(text: str, name: str, black: str | None) -> list[str] | None:
    """None if the text is in none of these formats."""
    if text.lstrip().startswith(("{", "ipuz(")):
        return _json_rows(text, name, black)
    if text.lstrip().upper().startswith("<ACROSS PUZZLE"):
        import puz

        return _across_lite_rows(
            puz.load_text, re.sub(r"^\s*<ACROSS PUZZLE V2", "<ACROSS PUZZLE v2", text), name
        )
    return _xd_rows(text, name) if _XD_LINE.search(text) else None


def puz_rows(data: bytes, name: str) -> list[str]:
    import puz

    return _across_lite_rows(puz.load, data, name)


def _across_lite_rows(load: Callable[[Content], Any], content: Content, name: str) -> list[str]:
    import puz

    try:
        puzzle = load(content)
    except (puz.PuzzleFormatError, struct.error, ValueError, LookupError, ZeroDivisionError) as error:
        raise InputError(f"{name} is a damaged Across Lite file: {error}.") from None
    blocks = ".:" if "." in puzzle.solution else ":" + BLACK
    return _in_rows([_colour(cell in blocks) for cell in puzzle.solution], puzzle.height, puzzle.width, name)


def _xd_rows(text: str, name: str) -> list[str]:
    """The grid is the lines that have neither a space nor a colon, between the headers and the clues."""
    section = re.search(r"^## *Grid\s*$(.*?)(?=^## |\Z)", text, re.MULTILINE | re.DOTALL)
    before_clues = re.split(r"(?m)^\s*(?:[AD]\d+\. |## *Clues)", section[1] if section else text)[0]
    lines = [
        line.strip() for line in before_clues.split("\n") if not re.match(r"\s*## +[A-Z][a-z]+\s*$", line)
    ]
    rows = [line for line in lines if line and ":" not in line]
    if any(" " in row for row in rows):
        raise InputError(f"{name} starts like an .xd file, but has more than a grid after its headers.")
    rebuses = "".join(re.findall(r"(?mi)^Rebus:.*", text))
    meanings = dict.fromkeys(re.findall(r"([^\s#])=", rebuses), _FILLED)
    meanings["_"] = WHITE if {*"".join(rows)} <= {"_", BLACK} else BLACK  # among other cells, it is none
    return [row.translate(str.maketrans(meanings)) for row in rows]


def _json_rows(text: str, name: str, black: str | None) -> list[str]:
    try:
        document = json.loads(text.strip().removeprefix("ipuz(").removesuffix(")"))
        if isinstance(document, dict) and _has_bars(document):
            raise InputError(f"{name} has bars between its cells, and only grids of blocks can be checked.")
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts like an ipuz file, but is not valid JSON.") from error
    match document:
        case {"puzzle": list(rows)} if _is_table(rows):
            return _ipuz_rows(document, name)
        case {"size": size, "grid": list(cells)}:
            return _sized_rows(size, cells, name, black)
    raise InputError(
        f'{name} is JSON, but has neither the "puzzle" of an ipuz file nor a "size" and a "grid".'
    )


def _has_bars(document: dict[str, Any]) -> bool:
    """A named style counts only if some cell has it."""
    styles = document.get("styles")
    named = styles if isinstance(styles, dict) else {}
    used = list(_objects({key: value for key, value in document.items() if key != "styles"}))
    used += _objects([named.get(item["style"]) for item in used if isinstance(item.get("style"), str)])
    return any(item.get(key) for item in used for key in ("barred", "rbars", "bbars"))


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _objects(inner)


def _ipuz_rows(document: dict[str, Any], name: str) -> list[str]:
    """A null is a cell that is left out of the picture. A diagramless shows its blocks in the solution."""

    def label(cell: Any) -> Any:
        return cell.get("cell", cell.get("value", 0)) if isinstance(cell, dict) else cell

    block, rows, solution = document.get("block", BLACK), document["puzzle"], document.get("solution")
    is_diagramless = "diagramless" in str(document.get("kind"))
    if not _is_table(solution) or list(map(len, solution)) != list(map(len, rows)):
        if is_diagramless:
            raise InputError(f"{name} is a diagramless without its solution, so its blocks are not known.")
        solution = rows
    return [
        "".join(
            _colour(
                label(cell) in (None, block) or label(answer) == block or (is_diagramless and answer is None)
            )
            for cell, answer in zip(*pair, strict=True)
        )
        for pair in zip(rows, solution, strict=True)
    ]


def _sized_rows(size: Any, cells: list[Any], name: str, black: str | None) -> list[str]:
    match size:
        case {"rows": int(height), "cols": int(width)} | {"rows": int(height), "columns": int(width)}:
            pass
        case {"height": int(height), "width": int(width)} | [int(height), int(width)]:
            pass
        case int(height):
            width = height
        case _:
            raise InputError(f'{name} has a "size" without whole numbers for "rows" and "cols".')
    if len(cells) == height and all(isinstance(row, list | str) and len(row) == width for row in cells):
        cells = [cell for row in cells for cell in row]
    has_dots_in_a_fill = "." in cells and any(cell not in (".", "X", "x") for cell in cells)
    if not black and (BLACK in cells or has_dots_in_a_fill):
        blocks = (BLACK,) if BLACK in cells else (".", ":")
        return _in_rows([_colour(cell in blocks) for cell in cells], height, width, name)
    return _in_rows([_as_typed(cell, name, black) for cell in cells], height, width, name)


def _as_typed(cell: object, name: str, black: str | None) -> str:
    if isinstance(cell, bool) or not isinstance(cell, str | int):
        raise InputError(
            f"{name} has the cell {json.dumps(cell)[:40]}. A cell is a letter, or {BLACK} or a dot."
        )
    text = str(cell)
    if text == ":" and not black:
        return "."
    return text if (len(text) == 1 and text not in " -_") or text == black else _FILLED


def _in_rows(cells: Sequence[str], height: int, width: int, name: str) -> list[str]:
    if len(cells) != height * width or width < 1:
        raise InputError(f"{name} gives its size as {height}x{width}, but has {len(cells)} cells.")
    return ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]


def _is_table(rows: Any) -> TypeGuard[list[list[Any]]]:
    return isinstance(rows, list) and all(isinstance(row, list) for row in rows)


def _colour(is_black: bool) -> str:
    return BLACK if is_black else WHITE
