"""Read a grid, typed or in a published format."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from archive.errors import InputError, LimitError
from archive.grids.formats import PUZ_MARK, published_rows, puz_rows
from archive.grids.grid import BLACK, WHITE, Grid
from archive.text import MEGABYTE, decode, read_bytes

LARGEST_FILE = 2 * MEGABYTE
LONGEST_SIDE = 100


class Reading(NamedTuple):
    grid: Grid
    remark: str = ""
    """What was guessed."""


def read_grid(path: Path | str, black: str | None = None) -> Grid:
    return read_data(read_bytes(Path(path), LARGEST_FILE), str(path), black).grid


def parse_grid(text: str, name: str = "the grid", black: str | None = None) -> Grid:
    """`black` is the character for a block in a typed grid."""
    return _parse(text, name, black).grid


def read_data(data: bytes, name: str, black: str | None = None) -> Reading:
    if PUZ_MARK + b"\0" in data:
        return Reading(rectangle(puz_rows(data, name), name))
    return _parse(decode(data, name, LARGEST_FILE), name, black)


def typed_rows(text: str) -> list[str]:
    """With an empty row for each blank line between them."""
    return [re.sub(r"\s", "", line).replace("…", "...") for line in text.strip().split("\n")]


def check_signs(rows: list[str], name: str, signs: str, advice: str) -> None:
    """Each cell must be a letter or one of `signs`."""
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            if cell not in signs and not cell.isalpha():
                raise InputError(f"{name}: row {number}, column {column} holds {cell!r}. {advice}")


def rectangle(rows: list[str], name: str) -> Grid:
    if not rows or not rows[0]:
        raise InputError(f"{name} is empty. Type {WHITE} for a white cell and {BLACK} for a black one.")
    if max(len(rows), len(rows[0])) > LONGEST_SIDE:
        raise LimitError(f"{name} is {len(rows)}x{len(rows[0])}; the limit is {LONGEST_SIDE} cells a side.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{name}: row {number} has {len(row)} cells, but row 1 has {len(rows[0])}.")
    return tuple(rows)


def _parse(text: str, name: str, black: str | None) -> Reading:
    if black is not None and (len(black) != 1 or black.isspace()):
        raise InputError(f"A block is one visible character, not {black!r}.")
    published = published_rows(text, name, black)
    lines = typed_rows(text) if published is None else published
    rows, cells = [line for line in lines if line], "".join(lines)
    has_two_signs, knows_blocks = len(set(cells)) <= 2, bool(black) or BLACK in cells
    is_settled = (bool(black) and has_two_signs) if published is None else knows_blocks
    if not is_settled:  # a comma or a border must not pass for a white cell
        advice = f"Type {WHITE} or a letter for a white cell, and {BLACK} for a black one, or give --black."
        check_signs(rows, name, WHITE + BLACK + (f"{black}-_" if black else ""), advice)
    blocks, remark = _named_blocks(cells, black) if black else _likely_blocks(cells)
    if 0 < lines.count("") < len(rows) - 1:
        remark = f"Read as one grid, although blank lines part it. Give one at a time. {remark}".strip()
    grid = ["".join(BLACK if cell in BLACK + blocks else WHITE for cell in row) for row in rows]
    return Reading(rectangle(grid, name), remark)


def _named_blocks(cells: str, black: str) -> tuple[str, str]:
    blocks = black if black in cells else black.swapcase()
    return blocks, "" if blocks in cells + BLACK else f"No cell is {black}."


def _likely_blocks(cells: str) -> tuple[str, str]:
    """The characters to read as black, and a remark."""
    counts = Counter(cells.upper())
    dots, letters = counts[WHITE], len(cells) - counts[WHITE]
    told = f"Read {{}} as black, since there is no {BLACK}. If not, add --black '#'."
    if BLACK in counts:
        return "", ""
    if 0 < dots < letters:
        return WHITE, told.format(WHITE)
    if dots and 0 < counts["X"] == letters:
        return "Xx", told.format("X")
    if counts["X"]:
        return "", f"There is no {BLACK}, so no cell is black. If X is, add --black X."
    return "", ""
