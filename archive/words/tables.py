"""Find the column of a table that holds the words."""

import csv
import re
from collections.abc import Sequence

from archive.errors import InputError

SAMPLE_LINES = 200
DELIMITERS = "\t;,|"
NUMBER = r"[-+(]?\d[\d.,]*(?:[eE][-+]?\d+)?[%)]?"
HEADINGS = (
    *("word", "words", "hakusana", "sana", "sanat", "headword", "entry", "answer", "term", "lemma"),
    *("spelling", "ortho", "wort", "mot", "palabra", "parola", "woord"),
)
"""Of a column of words, the surest first."""

_OTHER_HEADINGS = {"id", "pos", "class", "category", "definition", "meaning", "count", "frequency", "score"}
_WEAK_HEADINGS = {
    "clue",
    "question",
    "solution",
    "vocabulary",
    "english",
    "notes",
    "translation",
    "description",
}
"""Common words, which count only in a first row of nothing but headings."""
_PART_OF_SPEECH = r"(?i)[nvar]|noun|verb|adj(ective)?|adv(erb)?|prep|pron(oun)?|conj|interj|det|num"
_MOST_HEADER_ROWS, _MOST_COLUMNS = 5, 100
COLUMN_HINT = " To read another, give --column."

Row = Sequence[str]


def find_delimiter(sample: Sequence[str], wanted: str = "") -> str | None:
    """That of a row of headings, else that of most lines. A comma in a sentence is none."""
    for delimiter in DELIMITERS:
        if sample and _are_all_headings(sample[0].replace('"', "").split(delimiter)):
            return delimiter
    for delimiter in DELIMITERS:
        lines = [line for line in sample if delimiter in line.strip(" ")]
        if delimiter in ",;" and wanted in ("", "1"):
            lines = [line for line in lines if not re.match(rf"\s*\w+ \w+ \w[^,;]*{delimiter} +\D", line)]
        if 2 * len(lines) > len(sample):
            return delimiter
    return None


def read_column(lines: Sequence[str], delimiter: str, name: str, wanted: str) -> tuple[list[str], str]:
    """The entries, and a remark on which column they are from. `wanted` is a heading or a number, if any."""
    rows = [row for line in lines if any(row := _cells(line, delimiter, name))]
    header = rows[: _header_length(rows[:SAMPLE_LINES], wanted.lower())]
    body = [row for row in rows[len(header) :] if row not in header]
    width = min(max(map(len, rows[:SAMPLE_LINES]), default=1), _MOST_COLUMNS)
    columns = [_column(body[:SAMPLE_LINES], place) for place in range(width)]
    headings = [_column(header, place) for place in range(width)]
    labels = [
        f"{place} ({heading[-1][:30]})" if heading else str(place)
        for place, heading in enumerate(headings, 1)
    ]
    if wanted:
        places = [_wanted_place(wanted, headings, labels, name)]
    else:
        are_labels = [len(cells) > 2 and _share(cells, _PART_OF_SPEECH) == 1 for cells in columns]
        others = [[] if is_label else cells for is_label, cells in zip(are_labels, columns, strict=True)]
        places = _headed_places(headings, others) or _likely_places(others)
        if are_labels[places[0]]:
            raise InputError(f"{name} has parts of speech, but no column of words. Choose a --column.")
    if len(places) > 1:
        choices = "; ".join(f"{labels[place]}: {', '.join(columns[place][:3])[:60]}" for place in places[:9])
        raise InputError(
            f"{name} has several words on a line. Put one on each, or choose a --column: {choices}."
        )
    start = "" if header else ", from the first row on"
    return _column(body, places[0]), f"Read column {labels[places[0]]}{start}.{COLUMN_HINT}"


def _cells(line: str, delimiter: str, name: str) -> Row:
    """Each line is parsed alone, so that a stray quote cannot swallow the lines after it."""
    if delimiter == " ":
        return line.split()
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"{name} cannot be read as a table: {error}.") from error


def _column(rows: Sequence[Row], place: int) -> list[str]:
    return [row[place] for row in rows if len(row) > place and row[place]]


def _header_length(sample: Sequence[Row], wanted: str) -> int:
    """Titles and rows of grouped headings have gaps, and may stand above the headings proper."""
    length = int(bool(sample) and _are_all_headings(sample[0]))
    for number, row in enumerate(sample[:_MOST_HEADER_ROWS], 1):
        names = {cell.lower() for cell in row if cell}
        if _has_number(row):
            is_numbered = all(map(_has_number, sample[number:]))
            return number - 1 if is_numbered and all(sample[max(number - 2, 0)][1:]) else length
        if names & {*HEADINGS, *_OTHER_HEADINGS, wanted} and (len(names) > 1 or number == 1):
            length = number
        is_whole = len(names) > 1 and all(row)
        if is_whole and not any(map(_has_number, sample[number : number + 2])):
            break
    return length


def _are_all_headings(row: Row) -> bool:
    names = {cell.strip().lower() for cell in row}
    return len(names) > 1 and names <= {*HEADINGS, *_OTHER_HEADINGS, *_WEAK_HEADINGS}


def _wanted_place(wanted: str, headings: Sequence[Row], labels: Sequence[str], name: str) -> int:
    for place, heading in enumerate(headings):
        if wanted.lower() in (str(place + 1), *map(str.lower, heading)):
            return place
    raise InputError(f"{name} has no column {wanted!r}. Its columns are {', '.join(labels)}.")


def _headed_places(headings: Sequence[Row], columns: Sequence[Row]) -> list[int]:
    for known in HEADINGS:
        for place, heading in enumerate(headings):
            if known in map(str.lower, heading) and _share(columns[place], r".*[^\W\d_].*") > 0.5:
                return [place]
    return []


def _likely_places(columns: Sequence[Row]) -> list[int]:
    """Words differ from row to row, where parts of speech and other labels repeat."""
    variety = {
        place: len({cell for cell in cells if not re.fullmatch(_PART_OF_SPEECH, cell)})
        for place, cells in enumerate(columns)
        if _share(cells, r"[^\W\d_]+") > 0.5
    }
    with_letters = [place for place, cells in enumerate(columns) if _share(cells, r".*[^\W\d_].*") > 0.5]
    most = max(variety.values(), default=0)
    return [place for place, count in variety.items() if count >= 0.8 * most > 0] or with_letters[:1] or [0]


def _share(cells: Row, pattern: str) -> float:
    return sum(bool(re.fullmatch(pattern, cell[:100])) for cell in cells) / max(len(cells), 1)


def _has_number(row: Row) -> bool:
    return any(re.fullmatch(NUMBER, cell) for cell in row)
