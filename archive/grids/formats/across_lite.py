"""Across Lite's binary `.puz`, and its text format."""

import re
import struct
from dataclasses import replace
from typing import Any

from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.formats import GIVEN_LETTERS, LOCKED, as_answer
from archive.grids.grid import BLACK, WHITE, in_rows
from archive.text import MEGABYTE, decode

MARK = b"ACROSS&DOWN\0"
TEXT_MARK = "<ACROSS PUZZLE"

_TEXTS = ("title", "author", "copyright", "notes")
_NO_VERSION = re.compile(rb"(ACROSS&DOWN\0.{10})(?!\d\.\d).{4}", re.DOTALL)
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚‹›", "'") | dict.fromkeys("“”„", '"') | {"–": "-", "—": "--", "…": "...", "•": "·"}
)
_READ_PARTS = (b"GRBS", b"RTBL", b"GEXT")
_PARTS = {b"LTIM": "timer", b"RUSR": "solver's rebus letters"}


def read(content: str | bytes, name: str) -> Crossword:
    import puz

    try:
        if isinstance(content, bytes):
            return _from_binary(_NO_VERSION.sub(b"\\g<1>1.3\0", content, count=1), name)
        return _crossword(puz.load_text(re.sub(r"^\s*<ACROSS PUZZLE V2", "<ACROSS PUZZLE v2", content)), name)
    except (puz.PuzzleFormatError, struct.error, ValueError, LookupError, ZeroDivisionError) as error:
        raise InputError(f"{name} is a damaged Across Lite file: {error}.") from None


def write(crossword: Crossword) -> bytes:
    """Not all programs read version 2, and many read version 1 as Latin-1. So that is tried first."""
    plain = replace(
        crossword,
        texts={key: text.translate(_PLAIN_SIGNS) for key, text in crossword.texts.items()},
        clues={entry: clue.translate(_PLAIN_SIGNS) for entry, clue in crossword.clues.items()},
    )
    try:
        return _as_bytes(plain, "1.3", "latin-1")
    except UnicodeEncodeError:
        return _as_bytes(crossword, "2.0", "utf-8")


def _as_bytes(crossword: Crossword, version: str, encoding: str) -> bytes:
    """An empty cell is a space, which Crosshare takes. A cell that is not one byte goes in as a rebus."""
    import puz

    puzzle = puz.Puzzle(version)
    solution = ""
    puzzle.encoding = encoding
    puzzle.height = len(crossword.cells)
    puzzle.width = len(crossword.cells[0])
    puzzle.fill = "".join("." if cell == BLACK else "-" for cell in crossword.places.values())
    puzzle.solution = puzzle.fill
    puzzle.clues = [crossword.clues.get(entry, "").replace("\0", "") for entry in crossword.entries]
    for key in _TEXTS:
        setattr(puzzle, key, crossword.texts.get(key, "").replace("\0", ""))
    for index, (cell, letters) in enumerate(crossword.places.items()):
        is_plain = len(letters[0].encode(encoding)) == 1 and letters[0] not in ":-?_"
        solution += {WHITE: " ", BLACK: "."}.get(
            letters, letters[0] if is_plain and letters[0] != "." else "X"
        )
        if len(letters) > 1 or not is_plain:
            puzzle.rebus().add_rebus_squares(index, letters)
        if cell in crossword.circles:
            puzzle.markup().set_markup_squares(index, puz.GridMarkup.Circled)
    puzzle.solution = solution
    try:
        return bytes(puzzle.tobytes())
    except UnicodeEncodeError:
        raise
    except (ValueError, struct.error):
        raise InputError("A .puz file cannot hold so many different rebus cells. Use ipuz or xd.") from None


def _from_binary(content: bytes, name: str) -> Crossword:
    """The library checks the checksums last, when it has read all."""
    import puz

    puzzle = puz.Puzzle()
    remark = ""
    try:
        puzzle.load(content)
    except puz.PuzzleFormatError as error:
        if "checksum" not in str(error):
            raise
        remark = f"{name} has a wrong checksum. It was read all the same, so check that it is whole."
    if puzzle.version_tuple() < (2, 0):
        _recode(puzzle, name)
    marks = puzzle.extensions.get(puz.Extensions.Markup, b"")
    return (
        replace(_crossword(puzzle, name), remark=remark)
        .leaving_out(GIVEN_LETTERS, any(map(str.isalnum, puzzle.fill)))
        .leaving_out("the solver's marks", any(mark & ~puz.GridMarkup.Circled for mark in marks))
        .leaving_out("that it is a diagramless", puzzle.puzzletype == puz.PuzzleType.Diagramless)
        .leaving_out_unread(
            _PARTS.get(code, f"part {code.decode('latin-1')}")
            for code in puzzle.extensions
            if code not in _READ_PARTS
        )
    )


def _recode(puzzle: Any, name: str) -> None:
    """The library takes version 1 for Latin-1. In practice it is Windows-1252, and sometimes UTF-8."""

    def recoded(text: str) -> str:
        return text if text.isascii() else decode(text.encode("latin-1"), name, 2 * MEGABYTE)

    puzzle.solution = puzzle.solution.encode("latin-1").decode("cp1252", "replace")
    puzzle.clues = list(map(recoded, puzzle.clues))
    for key in _TEXTS:
        setattr(puzzle, key, recoded(getattr(puzzle, key)))
    rebus = puzzle.rebus()
    rebus.solutions = {key: recoded(letters) for key, letters in rebus.solutions.items()}


def _crossword(puzzle: Any, name: str) -> Crossword:
    import puz

    is_hidden = puzzle.solution_state in (puz.SolutionState.Locked, puz.SolutionState.NotProvided)
    blocks = ".:" if "." in puzzle.solution else ":" + BLACK
    cells = [
        BLACK if sign in blocks else WHITE if is_hidden or sign in "-?_\0" else as_answer(sign, name)
        for sign in puzzle.solution
    ]
    rebus = puzzle.rebus()
    for index in [] if is_hidden else rebus.get_rebus_squares():
        if cells[index] != BLACK:
            cells[index] = as_answer(rebus.solutions.get(rebus.table[index] - 1, cells[index]), name)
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
        .leaving_out(LOCKED, puzzle.is_solution_locked())
    )
