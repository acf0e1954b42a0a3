"""What a day's page needs of a crossword. Its scripts count the cells from 0, row by row."""

import re
import string
from functools import cache

from archive.export.site.pages import Values
from archive.grids.check import clue_numbers
from archive.grids.crossword import Crossword, Entry
from archive.grids.grid import BLACK
from archive.markup import runs_of
from archive.translation import capitals
from archive.words.alphabet import Alphabet
from archive.words.languages import LETTERS_OF

_KEY_ROWS = ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
_KEYS_A_ROW = 11
_REFERENCE = re.compile(
    r"\b((?:\d{1,3}-?(?:,? and |,? or |, ?| ?& ?|/)){0,9}\d{1,3})[- ]?(across|down)\b", re.IGNORECASE
)
_LENGTHS = re.compile(r"\(\d[\d,' -]{0,30}\)$")


def page_of(crossword: Crossword, language: str) -> Values:
    numbers = clue_numbers(crossword.grid)
    places = {cell: place for place, cell in enumerate(crossword.places)}
    cells = [
        {
            "is_block": letters == BLACK,
            "number": numbers.get(cell, ""),
            "is_circled": cell in crossword.circles,
            "is_shaded": cell in crossword.shaded,
        }
        for cell, letters in crossword.places.items()
    ]
    in_order = sorted(crossword.entries, key=lambda entry: entry.direction)
    entries = [
        {
            "number": entry.number,
            "direction": entry.direction,
            "cells": [places[cell] for cell in entry.cells],
            "clue": crossword.clues[entry],
            "head": in_order.index(_head_of(crossword, entry)),
            "related": [in_order.index(other) for other in _related(crossword, entry)],
        }
        for entry in in_order
    ]
    solution = ["" if letters == BLACK else letters for letters in crossword.places.values()]
    return {
        "data": {"width": len(crossword.cells[0]), "solution": solution, "entries": entries},
        "cells": cells,
        "clues": [
            {
                "direction": entry.direction,
                "label": crossword.label_of(entry),
                **_in_parts(crossword.clues[entry]),
            }
            for entry in in_order
        ],
        "texts": crossword.texts,
        "keys": _keys({*"".join(solution)} - {" "}, language),
        "has_a_rebus": any(len(letters) > 1 for letters in solution),
    }


def _head_of(crossword: Crossword, entry: Entry) -> Entry:
    """Give the entry whose clue is also for this one, or else itself."""
    return next((head for head, rest in crossword.links.items() if entry in rest), entry)


def _related(crossword: Crossword, entry: Entry) -> list[Entry]:
    """Give the entries that share its clue, and those that the clue names, as in "17- and 23-Across"."""
    head = _head_of(crossword, entry)
    named = {
        (int(number), way.lower())
        for numbers, way in _REFERENCE.findall(crossword.clues[entry])
        for number in re.findall(r"\d+", numbers)
    }
    referred = [other for other in crossword.entries if (other.number, other.direction) in named]
    return [
        other for other in dict.fromkeys([head, *crossword.links.get(head, ()), *referred]) if other != entry
    ]


def _in_parts(clue: str) -> Values:
    """Part the lengths at a clue's end from the rest, so that no line breaks in them."""
    runs = runs_of(clue)
    found = _LENGTHS.search(runs[-1].text) if runs else None
    if not found:
        return {"runs": runs, "lengths": ""}
    return {"runs": [*runs[:-1], runs[-1]._replace(text=runs[-1].text[: found.start()])], "lengths": found[0]}


def _alphabet_for(needed: set[str], language: str) -> set[str]:
    """Give the language's letters if they will do, and else the smallest alphabet that has all the grid's."""
    digits = {*string.digits} if needed & {*string.digits} else set()
    codes = [language] if language else []
    codes += sorted(LETTERS_OF, key=lambda code: len(LETTERS_OF[code]))
    return digits | max(map(_capitals_of, codes), key=lambda letters: len(letters & needed))


@cache
def _capitals_of(language: str) -> frozenset[str]:
    return frozenset(capitals(Alphabet.named(language).letters, language))


def _keys(needed: set[str], language: str) -> list[str]:
    """Rows with a whole alphabet, so that the keys give no letter of the grid away."""
    letters = _alphabet_for(needed, language)
    is_latin = "A" in letters
    others = "".join(sorted((letters | needed) - {*"".join(_KEY_ROWS if is_latin else "")}))
    if is_latin and len(others) <= len(_KEY_ROWS):
        return [row + others[place : place + 1] for place, row in enumerate(_KEY_ROWS)]
    more = [others[start : start + _KEYS_A_ROW] for start in range(0, len(others), _KEYS_A_ROW)]
    return [*more, *(_KEY_ROWS if is_latin else ())]
