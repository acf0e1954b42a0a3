"""Read crosswords. The content tells the format, whatever the file is called."""

import json
from pathlib import Path
from typing import Any

from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.formats import across_lite, ipuz, sized, typed, xd
from archive.grids.formats.typed import Signs
from archive.grids.grid import BLACK, Grid
from archive.text import MEGABYTE, decode, read_bytes

LARGEST_FILE = 2 * MEGABYTE


def read_grid(path: Path | str, black: str | None = None) -> Grid:
    return read_crossword(path, black).grid


def read_crossword(path: Path | str, black: str | None = None) -> Crossword:
    name = str(path)
    return only(crosswords_in(read_bytes(Path(path), LARGEST_FILE), name, Signs(black)), name)


def parse_grid(text: str, name: str = "the grid", black: str | None = None) -> Grid:
    """`black` is the character for a block in a typed grid."""
    if not isinstance(text, str):
        raise InputError(f"{name} must be one string, with a line for each row.")
    return only(crosswords_in(text, name, Signs(black)), name).grid


def only(crosswords: list[Crossword], name: str) -> Crossword:
    if len(crosswords) > 1:
        raise InputError(f"{name} holds {len(crosswords):,} grids. Give one at a time.")
    return crosswords[0]


def crosswords_in(content: str | bytes, name: str, signs: Signs) -> list[Crossword]:
    if signs.black is not None and (len(signs.black) != 1 or signs.black.isspace()):
        raise InputError(f"A block is one visible character, not {signs.black!r}.")
    if isinstance(content, bytes):
        if content.startswith(b"PK\3\4"):
            from archive.grids.formats import jpz

            content = jpz.unzipped(content, name, LARGEST_FILE)
        if across_lite.MARK in content:
            return [across_lite.read(content, name)]
        content = decode(content, name, LARGEST_FILE)
    start = content.lstrip()[:20]
    if start.upper().startswith(across_lite.TEXT_MARK):
        return [across_lite.read(content, name)]
    if start.startswith("<") and not start.startswith("<!--") and signs.black != "<":
        from archive.grids.formats import jpz

        return [jpz.read(content, name)]
    if start.startswith(("{", "[", "ipuz(")):
        try:
            document = json.loads(content.strip().removeprefix("ipuz(").removesuffix(")"))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} starts like an ipuz file, but is not valid JSON.") from error
        is_a_list = isinstance(document, list) and document and not _is_rows(document)
        return [_from_json(item, name, signs) for item in (document if is_a_list else [document])]
    return [xd.read(content, name, signs)] if xd.MARK.search(content) else typed.read(content, name, signs)


def _from_json(document: Any, name: str, signs: Signs) -> Crossword:
    match document:
        case {"puzzle": _} | {"kind": [_, *_]}:
            return ipuz.read({"puzzle": None} | document, name)
        case {"size": _, "grid": list()}:
            return sized.read(document, name, signs)
        case {"rows": rows} | rows if _is_rows(rows):  # what `draw` and `fill` print
            typed.check_signs(rows, name, signs)
            return typed.from_rows(rows, name, signs._replace(black=signs.black or BLACK))
    raise InputError(
        f'{name} is JSON, but has neither the "puzzle" of an ipuz file, a "size" and a "grid", nor "rows".'
    )


def _is_rows(rows: Any) -> bool:
    """Each row is a string. Strings of one character are rather the cells of one row."""
    return isinstance(rows, list) and all(isinstance(row, str) and len(row) > 1 for row in rows)
