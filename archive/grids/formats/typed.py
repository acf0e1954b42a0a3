"""Rows of characters. People use several characters for a block, so it may have to be guessed."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.grid import BLACK, FREE, SHORTEST_WORD, WHITE


class Signs(NamedTuple):
    """What the reader has been told about the characters."""

    black: str | None = None
    blanks: str = ""
    """Those that are known to leave a cell open: WHITE in a grid to fill, and also FREE in a template."""


def read(text: str, name: str, signs: Signs) -> list[Crossword]:
    """Blank lines part several grids, unless the parts look like the pieces of one."""
    lines = [re.sub(r"\s", "", line).replace("…", "...") for line in text.strip().split("\n")]
    parts = [part.split() for part in re.split("\n\n+", "\n".join(lines))]
    rows = " ".join(lines).split()
    is_one_square = {len(row) for row in rows} == {len(rows)}
    is_parted = not is_one_square and min(map(len, parts)) >= SHORTEST_WORD
    if not signs.black or len(set("".join(rows))) > 2:  # a comma or a border must not pass for a white cell
        for part in parts if is_parted else [rows]:
            check_signs(part, name, signs)
    if is_parted and len(parts) > 1:
        signs = signs._replace(black=signs.black or (BLACK if BLACK in text else None))
        return [from_rows(part, name, signs) for part in parts]
    crossword = replace(from_rows(rows, name, signs), is_typed=True)
    if 1 < len(parts) < len(rows):
        remark = f"Read as one grid, although blank lines part it. {crossword.remark}"
        return [replace(crossword, remark=remark.strip())]
    return [crossword]


def write(crossword: Crossword) -> str:
    return "".join(row + "\n" for row in crossword.rows)


def check_signs(rows: list[str], name: str, signs: Signs) -> None:
    known = WHITE + BLACK + signs.blanks + (f"{signs.black}-_" if signs.black else "")
    other = f"{FREE} for either" if FREE in known else "give --black"
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            if cell not in known and not cell.isalpha():
                raise InputError(
                    f"{name}: row {number}, column {column} holds {cell!r}. "
                    f"Type {WHITE} or a letter for a white cell, and {BLACK} for a black one, or {other}."
                )


def from_rows(rows: list[str], name: str, signs: Signs) -> Crossword:
    cells = "".join(rows)
    blocks, remark = _named_blocks(cells, signs.black) if signs.black else _likely_blocks(cells, signs.blanks)
    has_two_signs = signs.black not in (None, BLACK) and len(set(cells)) <= 2
    meanings = dict.fromkeys(cells if has_two_signs else "-_", WHITE) | dict.fromkeys(BLACK + blocks, BLACK)
    crossword = Crossword.of([[meanings.get(cell, cell) for cell in row] for row in rows], name)
    return replace(crossword, remark=remark)


def _named_blocks(cells: str, black: str) -> tuple[str, str]:
    blocks = black if black in cells else black.swapcase()
    return blocks, "" if blocks in cells + BLACK else f"No cell is {black}."


def _likely_blocks(cells: str, blanks: str) -> tuple[str, str]:
    """The characters to read as black, and a remark."""
    counts = Counter(cells.upper())
    dots = counts[WHITE]
    letters = len(cells) - counts[WHITE]
    told = f"Read {{}} as black, since there is no {BLACK}. If not, add --black '#'."
    if BLACK in counts or FREE in blanks:
        return "", ""
    if 0 < dots < letters and not blanks:
        return WHITE, told.format(WHITE)
    if dots and 0 < counts["X"] == letters:
        return "Xx", told.format("X")
    if suspect := next((sign for sign in "*X" if counts[sign]), None):
        return "", f"There is no {BLACK}, so no cell is black. If {suspect} is, add --black '{suspect}'."
    return "", ""
