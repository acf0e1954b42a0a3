"""Find the entries of a word file: one a line, alone or in a column of a table."""

import csv
import json
import re
from collections.abc import Sequence

from archive.errors import InputError, LimitError

MOST_LINES = 4_000_000
LONGEST_LINE = 100_000

_SAMPLE_LINES = 200
_DELIMITERS = "\t;,|"
_HEADINGS = ("word", "words", "hakusana", "sana", "sanat", "headword", "entry", "answer", "term", "lemma")
_NUMBER = r"[-+(]?\d[\d.,]*(?:[eE][-+]?\d+)?[%)]?"
_COUNT_BESIDE = re.compile(rf"^{_NUMBER}\s+|(?:\s+{_NUMBER})+$")
_LONGEST_COUNTED = 400  # that pattern is quadratic in a row of numbers
_REMARK = re.compile(r"[ \t]#.*")
_EXCEL_HINT = re.compile("sep=.")

Row = Sequence[str]


def find_entries(text: str, name: str) -> list[str]:
    """The entries as written: not yet checked against an alphabet."""
    if text.count("\n") > MOST_LINES:
        raise LimitError(f"{name} has more than the limit of {MOST_LINES:,} lines.")
    if re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        raise InputError(f"{name} is a web page, not a word list. Download the raw file.")
    if re.match(r'\s*[\[{]\s*"', text):
        return _json_entries(text, name)
    lines = _lines(text)
    if max(map(len, lines), default=0) > LONGEST_LINE:
        raise LimitError(
            f"{name} has a line longer than the limit of {LONGEST_LINE:,} characters. Put one word on each."
        )
    if delimiter := _delimiter(lines[:_SAMPLE_LINES]):
        return _table_entries(lines, delimiter, name)
    if lines and name.lower().endswith((".csv", ".tsv")) and lines[0].strip('" ').lower() in _HEADINGS:
        del lines[0]
    sample = [line.strip()[:_LONGEST_COUNTED] for line in lines[:_SAMPLE_LINES]]
    has_counts = 2 * sum(bool(_COUNT_BESIDE.search(line)) for line in sample) > len(sample)
    entries = [line if line.isalpha() else _lone_entry(line, has_counts) for line in lines]
    return [entry for entry in entries if entry]


def _lines(text: str) -> list[str]:
    if "#" in text:
        text = _REMARK.sub("", text)
    lines = [line for line in text.split("\n") if (bare := line.strip()) and bare[0] != "#"]
    return lines[1:] if lines and _EXCEL_HINT.fullmatch(lines[0]) else lines


def _lone_entry(line: str, has_counts: bool) -> str:
    entry = line.strip().strip(_DELIMITERS)
    if has_counts and len(entry) <= _LONGEST_COUNTED:
        entry = _COUNT_BESIDE.sub("", entry)
    return entry[1:-1].strip() if entry.startswith('"') and entry.endswith('"') else entry


def _json_entries(text: str, name: str) -> list[str]:
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts like JSON, but is not valid JSON.") from error
    values = entries.values() if isinstance(entries, dict) else ()
    if not all(isinstance(entry, str) for entry in entries) or any(
        isinstance(v, list | dict) for v in values
    ):
        raise InputError(f"{name} is JSON, but not a flat array of words.")
    return [entry.strip() for entry in entries if entry.strip()]


def _delimiter(sample: Sequence[str]) -> str | None:
    for delimiter in _DELIMITERS:
        if 2 * sum(delimiter in line.strip(" ") for line in sample) > len(sample):
            return delimiter
    return None


def _table_entries(lines: Sequence[str], delimiter: str, name: str) -> list[str]:
    sample = [row for line in lines[:_SAMPLE_LINES] if any(row := _cells(line, delimiter, name))]
    start, column = _heading(sample) or (0, _word_column(sample, name))
    rows = (_cells(line, delimiter, name) for line in lines)
    heading = sample[start - 1] if start else None
    entries = [row[column] for row in rows if row != heading and len(row) > column and row[column]]
    titles = sum(len(row) > column and bool(row[column]) for row in sample[: max(start - 1, 0)])
    return entries[titles:]


def _cells(line: str, delimiter: str, name: str) -> Row:
    """Each line is parsed alone, so that a stray quote cannot swallow the lines after it."""
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"{name} cannot be read as a table: {error}.") from error


def _heading(sample: Sequence[Row]) -> tuple[int, int] | None:
    """How many rows stand above the words, the heading among them, and the words' column."""
    for number, row in enumerate(sample[:5]):
        if _has_number(row):
            break
        names = [cell.lower() for cell in row]
        is_title = sum(map(bool, names)) < 2
        if (heading := next((known for known in _HEADINGS if known in names), None)) and not (
            is_title and number
        ):
            return number + 1, names.index(heading)
        if not is_title:
            break
    if (
        len(sample) > 1
        and all(sample[0][1:])
        and not _has_number(sample[0])
        and all(map(_has_number, sample[1:]))
    ):
        return 1, _first_column_with_letters(sample[1:])
    return None


def _word_column(sample: Sequence[Row], name: str) -> int:
    if sample and all(cell.isalpha() for row in sample for cell in row if cell):
        cells = [cell for row in sample for cell in row if cell]
        if len(cells) > len(sample) and len(set(cells)) == len(cells):
            raise InputError(f'{name} has several words on a line. Put one on each, or head a column "word".')
    return _first_column_with_letters(sample)


def _first_column_with_letters(sample: Sequence[Row]) -> int:
    for column in range(min(max(map(len, sample), default=0), 100)):
        cells = [row[column] for row in sample if len(row) > column]
        if 2 * sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells):
            return column
    return 0


def _has_number(row: Row) -> bool:
    return any(re.fullmatch(_NUMBER, cell) for cell in row)
