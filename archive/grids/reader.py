"""Read a typed grid or an ipuz file."""

import json
import re
from pathlib import Path
from typing import Any

from archive.errors import InputError, LimitError
from archive.grids.grid import BLACK, WHITE, Grid
from archive.text import MEGABYTE, read_text

LARGEST_FILE = 2 * MEGABYTE
LONGEST_SIDE = 100


def read_grid(path: Path | str) -> Grid:
    return parse_grid(read_text(Path(path), LARGEST_FILE), str(path))


def parse_grid(text: str, name: str = "the grid") -> Grid:
    is_ipuz = text.lstrip().startswith(("{", "ipuz("))
    rows = _ipuz_rows(text, name) if is_ipuz else _typed_rows(text, name)
    if not rows or not rows[0]:
        raise InputError(f"{name} is empty. Type {WHITE} for a white cell and {BLACK} for a black one.")
    if max(len(rows), len(rows[0])) > LONGEST_SIDE:
        raise LimitError(f"{name} is {len(rows)}x{len(rows[0])}; the limit is {LONGEST_SIDE} cells a side.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{name}: row {number} has {len(row)} cells, but row 1 has {len(rows[0])}.")
    return tuple(rows)


def _typed_rows(text: str, name: str) -> list[str]:
    lines = [re.sub(r"\s", "", line).replace("…", "...") for line in text.split("\n")]
    rows = [line for line in lines if line]
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            if cell not in (WHITE, BLACK) and not cell.isalpha():
                raise InputError(
                    f"{name}: row {number}, column {column} holds {cell!r}. "
                    f"Type {WHITE} or a letter for a white cell, and {BLACK} for a black one."
                )
    return ["".join(BLACK if cell == BLACK else WHITE for cell in row) for row in rows]


def _ipuz_rows(text: str, name: str) -> list[str]:
    try:
        document = json.loads(text.strip().removeprefix("ipuz(").removesuffix(")"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts like an ipuz file, but is not valid JSON.") from error
    match document:
        case {"puzzle": list(rows)} if all(isinstance(row, list) for row in rows):
            block = document.get("block", BLACK)
            return ["".join(_ipuz_cell(cell, block) for cell in row) for row in rows]
    raise InputError(f'{name} is JSON, but has no "puzzle" with rows of cells, as an ipuz crossword does.')


def _ipuz_cell(cell: Any, block: object) -> str:
    """A null is a cell that is left out of the picture."""
    label = cell.get("cell", 0) if isinstance(cell, dict) else cell
    return BLACK if label is None or label == block else WHITE
