"""Across Lite's binary `.puz`, and its text format."""

import re
import struct
from contextlib import suppress
from dataclasses import replace
from typing import Any

from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.grid import BLACK, WHITE, in_rows

MARK, TEXT_MARK = b"ACROSS&DOWN\0", "<ACROSS PUZZLE"

_TEXTS = ("title", "author", "copyright", "notes")
_NO_VERSION = re.compile(rb"(ACROSS&DOWN\0.{10})(?!\d\.\d).{4}", re.DOTALL)


def read(content: str | bytes, name: str) -> Crossword:
    import puz

    try:
        if isinstance(content, bytes):
            return _crossword(puz.load(_NO_VERSION.sub(b"\\g<1>1.3\0", content, count=1)), name)
        return _crossword(puz.load_text(re.sub(r"^\s*<ACROSS PUZZLE V2", "<ACROSS PUZZLE v2", content)), name)
    except (puz.PuzzleFormatError, struct.error, ValueError, LookupError, ZeroDivisionError) as error:
        raise InputError(f"{name} is a damaged Across Lite file: {error}.") from None


def write(crossword: Crossword) -> bytes:
    """An empty cell is a space, which Crosshare takes. Version 2.0 is for texts that Latin-1 cannot hold."""
    import puz

    puzzle, cells = puz.Puzzle(), "".join(crossword.rows)
    puzzle.height, puzzle.width = len(crossword.cells), len(crossword.cells[0])
    puzzle.solution = cells.replace(WHITE, " ").replace(":", "X").replace(BLACK, ".")
    puzzle.fill = "".join("." if cell == BLACK else "-" for cell in cells)
    puzzle.clues = [crossword.clues.get(entry, "") for entry in crossword.entries]
    for key in _TEXTS:
        setattr(puzzle, key, crossword.texts.get(key, ""))
    for index, (cell, letters) in enumerate(crossword.places.items()):
        if len(letters) > 1 or letters == ":":
            puzzle.rebus().add_rebus_squares(index, letters)
        if cell in crossword.circles:
            puzzle.markup().set_markup_squares(index, puz.GridMarkup.Circled)
    for version in ("1.3", "2.0"):
        puzzle.set_version(version)
        with suppress(ValueError, struct.error):
            return bytes(puzzle.tobytes())
    raise InputError(f"A .puz file cannot hold this crossword with the letter {max(cells)}. Use ipuz or xd.")


def _crossword(puzzle: Any, name: str) -> Crossword:
    import puz

    is_hidden = puzzle.solution_state in (puz.SolutionState.Locked, puz.SolutionState.NotProvided)
    blocks = ".:" if "." in puzzle.solution else ":" + BLACK
    cells = [
        BLACK if sign in blocks else WHITE if is_hidden or sign in "-?_\0#" else sign
        for sign in puzzle.solution
    ]
    for index in [] if is_hidden else puzzle.rebus().get_rebus_squares():
        if cells[index] != BLACK:
            cells[index] = (
                puzzle.rebus().solutions.get(puzzle.rebus().table[index] - 1, cells[index]).strip(BLACK)
            )
    crossword = Crossword.of(in_rows(cells, puzzle.height, puzzle.width, name), name)
    circled = set(puzzle.markup().get_markup_squares(puz.GridMarkup.Circled))
    clues = (
        zip(crossword.entries, puzzle.clues, strict=False)
        if len(puzzle.clues) == len(crossword.entries)
        else ()
    )
    return (
        replace(crossword, circles=frozenset(cell for i, cell in enumerate(crossword.places) if i in circled))
        .with_texts({key: getattr(puzzle, key) for key in _TEXTS})
        .with_clues((entry.number, entry.direction, clue) for entry, clue in clues)
        .leaving_out("clues that do not match the grid", any(puzzle.clues) and not clues)
        .leaving_out("the locked solution", puzzle.is_solution_locked())
    )
