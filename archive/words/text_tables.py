"""Give the rows of a table of words and texts, from any kind of file."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from archive.errors import InputError
from archive.text import decode
from archive.words.headings import Row, column_of, share
from archive.words.spreadsheets import Sheet, is_a_spreadsheet, sheets_of
from archive.words.tables import SAMPLE_LINES, find_delimiter

WORD = r"[^\W\d_]+"

_UNZIPPED_FACTOR = 8
_WORD_THEN_TEXT = re.compile(r"\s*(\S+?)(?:\s*:|\s+[-–—=~])?\s+(.*)")
_QUOTED = r'"(?:[^"]|"")*"'


def tables_in(data: bytes, name: str, limit: int) -> list[Sheet]:
    """Only a spreadsheet may have more than one."""
    if is_a_spreadsheet(data):
        return sheets_of(data, name, _UNZIPPED_FACTOR * limit)
    text = decode(data, name, limit)
    rows = _json_rows(text, name) if re.match(r'\s*[\[{][\s\[{]*"', text) else _text_rows(text, name)
    tidy = [[" ".join(cell.split()) for cell in row] for row in rows]
    return [Sheet("", [row for row in tidy if any(row)])]


def _text_rows(text: str, name: str) -> list[list[str]]:
    text = re.sub(r"\Asep=.\n", "", text)
    lines = [line for line in text.splitlines() if line.strip()]
    sample = [line for line in lines[:SAMPLE_LINES] if not line.startswith("#")] or lines[:SAMPLE_LINES]
    if delimiter := find_delimiter(sample, name, "any"):
        rows = _without_quoting(list(_raw_rows(text, delimiter)), delimiter)
        if delimiter == "\t" or _has_a_column_of_words(rows):
            return rows
    return [list(found.groups()) if (found := _WORD_THEN_TEXT.fullmatch(line)) else [line] for line in lines]


def _has_a_column_of_words(rows: Sequence[Row]) -> bool:
    """Otherwise the commas are those of sentences."""
    sample = rows[:SAMPLE_LINES]
    columns = (column_of(sample, place) for place in range(max(map(len, sample))))
    is_short = r"\s*[^\W\d_]+([-'’ ][^\W\d_]+)?\s*"
    return any(share(cells, is_short) * len(cells) > 0.7 * len(sample) for cells in columns)


def _raw_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """The cells keep their quotation marks. One in marks may hold a line break or the delimiter, not both."""
    mark = re.escape(delimiter)
    quoted = rf'"(?:[^"\n]|"")*"|"(?:[^"{mark}]|"")*"'
    row = []
    for found in re.finditer(rf" *(?:({quoted}) *|([^\n{mark}]*))({mark}|\n|\Z)", text):
        row.append(found[1] or found[2].strip())
        if found[3] != delimiter:
            if any(row):
                yield row
            row = []


def _without_quoting(rows: list[list[str]], delimiter: str) -> list[list[str]]:
    """Marks that no program would have put there are the text's own, as in "Hi there!"."""
    quoted = [cell for row in rows for cell in row if re.fullmatch(_QUOTED, cell)]
    with_commas = [cell for row in rows for cell in row if "," in cell]
    is_from_a_program = (
        any('""' in cell[1:-1] for cell in quoted)
        or any(sum(cell.startswith('"') for cell in row) > 1 for row in rows[:1])
        or len(quoted) >= max(2, len(rows) - 1)
        or quoted == with_commas
    )

    def bare(cell: str) -> str:
        is_needed = delimiter in cell or "\n" in cell
        if re.fullmatch(_QUOTED, cell) and (is_from_a_program or is_needed):
            return cell[1:-1].replace('""', '"')
        return cell

    return [list(map(bare, row)) for row in rows]


def _json_rows(text: str, name: str) -> list[list[str]]:
    """Take an array of objects or of arrays, or an object with a key for each word, perhaps inside a key."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts like JSON, but is not valid JSON: {error}.") from error
    document = _unwrapped(document)
    if isinstance(document, dict):
        pairs = [[word, _cell(one)] for word, texts in document.items() for one in _as_list(texts)]
        return [["word", "clue"], *pairs]
    if all(isinstance(record, dict) for record in document):
        keys = list(dict.fromkeys(key for record in document for key in record))
        return [keys, *(row for record in document for row in _rows_of(record, keys))]
    return [list(map(_cell, _as_list(record))) for record in document]


def _unwrapped(document: Any) -> Any:
    while isinstance(document, dict):
        inner = [value for value in document.values() if _holds_a_table(value)]
        if len(inner) != 1:
            break
        document = inner[0]
    return document


def _holds_a_table(value: object) -> bool:
    has_records = isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
    return has_records or isinstance(value, dict)


def _rows_of(record: dict[str, Any], keys: list[str]) -> Iterator[list[str]]:
    """A record with several texts under one key gives a row for each."""
    values = [_as_list(record.get(key)) or [None] for key in keys]
    for place in range(max(map(len, values), default=0)):
        yield [_cell(some[min(place, len(some) - 1)]) for some in values]


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _cell(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""
