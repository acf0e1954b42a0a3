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


def typed_rows(text: str, name: str, signs: str, advice: str) -> Grid:
    """Rows of letters and `signs`."""
    lines = [re.sub(r"\s", "", line).replace("…", "...") for line in text.split("\n")]
    rows = [line for line in lines if line]
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            if cell not in signs and not cell.isalpha():
                raise InputError(f"{name}: row {number}, column {column} holds {cell!r}. {advice}")
    return rectangle(rows, name)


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
    if (published := published_rows(text, name)) is not None:
        return Reading(rectangle(published, name))
    advice = f"Type {WHITE} or a letter for a white cell, and {BLACK} for a black one, or give --black."
    rows = typed_rows(text, name, WHITE + BLACK + (f"{black}-_" if black else ""), advice)
    guess = None if black else _likely_block("".join(rows))
    blocks = (BLACK, (black or guess or BLACK).upper())
    grid = tuple("".join(BLACK if cell.upper() in blocks else WHITE for cell in row) for row in rows)
    return Reading(
        grid, f"Read {guess} as black, since there is no {BLACK}. If not, add --black." if guess else ""
    )


def _likely_block(cells: str) -> str | None:
    counts = Counter(cells.upper())
    dots, letters = counts[WHITE], len(cells) - counts[WHITE]
    if BLACK in counts or not dots:
        return None
    if dots < letters:
        return WHITE
    return "X" if 0 < counts["X"] == letters else None
