"""Read a grid, typed or in a published format."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from archive.errors import InputError, LimitError
from archive.grids.formats import PUZ_MARK, published_rows, puz_rows
from archive.grids.grid import BLACK, SHORTEST_WORD, WHITE, Grid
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
    """`black` is the character for a block in a typed grid. Any other is then white."""
    return _parse(text, name, black).grid


def read_data(data: bytes, name: str, black: str | None = None) -> Reading:
    if PUZ_MARK + b"\0" in data:
        return Reading(rectangle(puz_rows(data, name), name))
    return _parse(decode(data, name, LARGEST_FILE), name, black)


def typed_rows(text: str, name: str) -> list[str]:
    lines = "\n".join(re.sub(r"\s", "", line).replace("…", "...") for line in text.split("\n"))
    parts = [part.split() for part in lines.strip().split("\n\n") if part.strip()]
    if len(parts) > 1 and all(len(part) >= max(len(part[0]) - 1, SHORTEST_WORD) for part in parts):
        raise InputError(
            f"{name} holds {len(parts)} grids with blank lines between them. Give one at a time."
        )
    return lines.split()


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
    rows = typed_rows(text, name) if published is None else published
    if black is None:
        advice = f"Type {WHITE} or a letter for a white cell, and {BLACK} for a black one, or give --black."
        check_signs(rows, name, WHITE + BLACK, advice)
    cells = "".join(rows)
    blocks, remark = _named_blocks(cells, black) if black else _likely_blocks(cells)
    grid = ["".join(BLACK if cell in BLACK + blocks else WHITE for cell in row) for row in rows]
    return Reading(rectangle(grid, name), remark)


def _named_blocks(cells: str, black: str) -> tuple[str, str]:
    blocks = black if black in cells else black.swapcase()
    return blocks, "" if blocks in cells + BLACK else f"No cell is {black}."


def _likely_blocks(cells: str) -> tuple[str, str]:
    """The characters to read as black, and a remark."""
    counts = Counter(cells.upper())
    dots, letters = counts[WHITE], len(cells) - counts[WHITE]
    guess = WHITE if 0 < dots < letters else "X" if dots and 0 < counts["X"] == letters else ""
    if BLACK in counts or not (guess or counts["X"]):
        return "", ""
    if not guess:
        return "", f"There is no {BLACK}, so no cell is black. If X is, add --black X."
    return (
        guess + guess.lower(),
        f"Read {guess} as black, since there is no {BLACK}. If not, add --black '#'.",
    )
