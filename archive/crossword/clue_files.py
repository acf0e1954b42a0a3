"""Read the owner's table of clues."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from archive.errors import InputError
from archive.text import MEGABYTE, decode, read_bytes
from archive.words import spreadsheets
from archive.words.headings import HEADINGS, NUMBER, Row, column_of, share
from archive.words.tables import SAMPLE_LINES, find_delimiter

LARGEST_FILE = 8 * MEGABYTE

_WORD_HEADINGS = {*HEADINGS, "answers", "solution", "vastaus", "ratkaisu"}
_CLUE_HEADING = re.compile(r"(\w+ )?(clues?|hint|question|definition|vihje(et)?|määritelmä)[ _]?\d*")
_MOST_ROWS_ABOVE = 5


def read_setting(path: Path) -> str:
    """A line for each clue, with its word and a tab before it."""
    name, rows = str(path), _rows(path)
    top = next((place for place, row in enumerate(rows[:_MOST_ROWS_ABOVE]) if _is_a_heading(row)), None)
    body = rows if top is None else rows[top + 1 :]
    if not body:
        raise InputError(f"{name} has no clues.")
    word_place, clue_places = _guessed_places(body, name) if top is None else _named_places(rows[top])
    width, lines = max(map(len, rows)) if top is None else len(rows[top]), []
    for row in body:
        if any(row[width:]):
            raise InputError(
                f"{name} has more cells than headings in {_quoted(row)}. Put the clue in quotes."
            )
        cells = [*row, *[""] * width]
        clues = [cells[place] for place in clue_places if cells[place]]
        if clues and not cells[word_place]:
            raise InputError(f"{name} has a clue without a word, in {_quoted(row)}.")
        lines += [f"{cells[word_place]}\t{clue}\n" for clue in clues]
    if not lines:
        raise InputError(f"{name} has words, but no clues.")
    return "".join(dict.fromkeys(lines))


def _rows(path: Path) -> list[Row]:
    name, data = str(path), read_bytes(path, LARGEST_FILE)
    if spreadsheets.is_a_spreadsheet(data):
        text, _ = spreadsheets.as_text(data, name, 8 * LARGEST_FILE)
    else:
        text = re.sub(r"(?m)^(#.*|sep=.|\s*)$\n?", "", decode(data, name, LARGEST_FILE))
    if not (delimiter := find_delimiter(text.splitlines()[:SAMPLE_LINES], name, "any")):
        raise InputError(
            f"{name} is no table. Give each row a word and a clue, with a tab or a comma between."
        )
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # so it was typed, and its quotation marks are part of the clues
        rows = [line.split(delimiter) for line in text.splitlines()]
    return [cells for row in rows if any(cells := [" ".join(cell.split()) for cell in row])]


def _is_a_heading(row: Row) -> bool:
    """A row such as `hint,Clue` would be the word HINT, but it has no heading for the words."""
    names = [cell.lower() for cell in row]
    return not _WORD_HEADINGS.isdisjoint(names) and any(map(_CLUE_HEADING.fullmatch, names))


def _named_places(heading: Row) -> tuple[int, list[int]]:
    names = [cell.lower() for cell in heading]
    word_place = next(place for place, name in enumerate(names) if name in _WORD_HEADINGS)
    return word_place, [place for place, name in enumerate(names) if _CLUE_HEADING.fullmatch(name)]


def _guessed_places(rows: Sequence[Row], name: str) -> tuple[int, list[int]]:
    """Of the two columns of text, the words are in the one that has more single words."""
    columns = {place: column_of(rows, place) for place in range(max(map(len, rows)))}
    places = [place for place, cells in columns.items() if cells and share(cells, NUMBER) < 0.9]
    if len(places) != 2:
        raise InputError(
            f"{name} has no two plain columns, as in {_quoted(max(rows, key=len))}. Put a clue with a "
            "comma in quotes, or head the columns with Word and Clue."
        )
    word_place, clue_place = sorted(places, key=lambda place: -share(columns[place], r"[^\W\d_]+"))
    return word_place, [clue_place]


def _quoted(row: Row) -> str:
    return repr(" | ".join(row)[:80])
