"""What a day's page needs of a crossword. Its scripts count the cells from 0, row by row."""

from archive.export.site.pages import Values
from archive.grids.check import clue_numbers
from archive.grids.crossword import Crossword
from archive.grids.grid import BLACK
from archive.translation import capitals
from archive.words.alphabet import Alphabet

_KEY_ROWS = ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
_KEYS_A_ROW = 11


def page_of(crossword: Crossword, language: str) -> Values:
    numbers = clue_numbers(crossword.grid)
    places = {cell: place for place, cell in enumerate(crossword.places)}
    cells = [
        {
            "is_block": letters == BLACK,
            "number": numbers.get(cell, ""),
            "is_circled": cell in crossword.circles,
        }
        for cell, letters in crossword.places.items()
    ]
    entries = [
        {
            "number": entry.number,
            "direction": entry.direction,
            "cells": [places[cell] for cell in entry.cells],
            "clue": crossword.clues[entry],
        }
        for entry in sorted(crossword.entries, key=lambda entry: entry.direction)
    ]
    solution = ["" if letters == BLACK else letters for letters in crossword.places.values()]
    return {
        "data": {"width": len(crossword.cells[0]), "solution": solution, "entries": entries},
        "cells": cells,
        "texts": crossword.texts,
        "keys": _keys({*"".join(solution)} - {" "}, language),
        "has_a_rebus": any(len(letters) > 1 for letters in solution),
    }


def _keys(needed: set[str], language: str) -> list[str]:
    """Rows with the language's whole alphabet, so that the keys give no letter of the grid away."""
    letters = {*capitals(Alphabet.named(language).letters, language)} if language else set()
    is_latin = "A" in letters or not letters
    others = "".join(sorted((letters | needed) - {*"".join(_KEY_ROWS if is_latin else "")}))
    if is_latin and len(others) <= len(_KEY_ROWS):
        return [row + others[place : place + 1] for place, row in enumerate(_KEY_ROWS)]
    more = [others[start : start + _KEYS_A_ROW] for start in range(0, len(others), _KEYS_A_ROW)]
    return [*more, *(_KEY_ROWS if is_latin else ())]
