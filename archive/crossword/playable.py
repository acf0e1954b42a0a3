"""What an owner's crossword must have before it can be a day."""

import unicodedata

from archive.errors import InputError, LimitError
from archive.formatting import some_of
from archive.grids.crossword import Crossword
from archive.grids.formats import LOCKED
from archive.grids.grid import BLACK, FREE, WHITE
from archive.grids.writer import written

LONGEST_SIDE = 21
DOWNLOADS = ("puz", "ipuz")


def check_playable(crossword: Crossword, name: str) -> None:
    height, width = len(crossword.cells), len(crossword.cells[0])
    if max(height, width) > LONGEST_SIDE:
        raise LimitError(f"{name} is {height}x{width}; the limit for a day is {LONGEST_SIDE} cells a side.")
    if LOCKED in crossword.left_out:
        raise InputError(f"The solution of {name} is locked. Ask its maker for a copy that is not.")
    if any(unicodedata.bidirectional(letters[0]) in ("R", "AL") for letters in crossword.places.values()):
        raise InputError(f"{name} is in a script that runs from right to left, which a day's grid cannot do.")
    _check_cells(crossword, name)
    if lacking := [str(entry) for entry in crossword.entries if entry not in crossword.clues]:
        raise InputError(f"{name} has no clue for {some_of(lacking, 8)}.")
    for file_format in DOWNLOADS:
        written(crossword, file_format)  # what a format refuses would stop every export


def _check_cells(crossword: Crossword, name: str) -> None:
    covered = {cell for entry in crossword.entries for cell in entry.cells}
    for (row, column), letters in crossword.places.items():
        place = f"at row {row}, column {column}"
        if letters in (WHITE, FREE):
            raise InputError(f"{name} has an empty cell {place}. To fill it: puzzle-archive grids fill")
        if letters != BLACK and not letters[0].isalnum():
            raise InputError(f"{name} has {letters!r} {place}. A cell must begin with a letter or a digit.")
        if letters != BLACK and (row, column) not in covered:
            raise InputError(f"{name} has a cell {place} that is part of no entry.")
    if not covered:
        raise InputError(f"{name} has no entries.")
