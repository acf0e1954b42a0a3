"""The one reader of tables: their delimiter, their heading, and the column that holds the words."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from archive.errors import InputError
from archive.words.headings import (
    HEADINGS,
    MOST_COLUMNS,
    PART_OF_SPEECH,
    SCORE_HEADINGS,
    Row,
    are_all_headings,
    column_of,
    heading_length,
    share,
)

SAMPLE_LINES = 200
DELIMITERS = "\t;,|"
COLUMN_HINT = " To read another, give --column."

_USUAL_BEST_SCORE = 100
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]{1,2})?")
_UNFIT_LABELS = frozenset(
    {"interjektio", "interjection", "interj", "intj", "lyhenne", "abbreviation", "abbr"}
)
_WITH_A_LETTER = r".*[^\W\d_].*"


Scores = Sequence[tuple[str, int]]


class Heading(NamedTuple):
    place: int
    delimiter: str
    cells: Row


class Entries(NamedTuple):
    found: list[str]
    """As written: not yet checked against an alphabet."""
    remark: str = ""
    """What the user should know about how they were found."""
    scores: Scores = ()
    unfit: Sequence[str] = ()
    """Those that the file marks as abbreviations or interjections."""
    no_word_count: int = 0
    """How many more the file marks as no words."""


def split_row(line: str, delimiter: str, name: str) -> Row:
    """Each line is parsed alone, so that a stray quote cannot swallow the lines after it."""
    if delimiter == " ":
        return line.split()
    if '"' not in line:
        return list(map(str.strip, line.split(delimiter)))
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"{name} cannot be read as a table: {error}.") from error


def find_heading(lines: Iterable[str], name: str, is_heading: Callable[[Row], bool]) -> Heading | None:
    """The first line that some delimiter splits into such a heading."""
    for place, line in enumerate(lines):
        for delimiter in DELIMITERS:
            if is_heading(cells := split_row(line, delimiter, name)):
                return Heading(place, delimiter, cells)
    return None


def find_delimiter(sample: Sequence[str], name: str, wanted: str = "") -> str | None:
    """That of a row of headings, else that of most lines. A comma in a sentence is none."""
    if heading := find_heading(sample[:1], name, are_all_headings):
        return heading.delimiter
    for delimiter in DELIMITERS:
        lines = [line for line in sample if delimiter in line.strip(" ")]
        if delimiter in ",;" and wanted in ("", "1"):
            lines = [line for line in lines if not re.match(rf"\s*\w+ \w+ \w[^,;]*{delimiter} +\D", line)]
        if 2 * len(lines) > len(sample):
            return delimiter
    return None


def split_heading(
    rows: Sequence[Row], wanted: str = "", has_heading: bool | None = None
) -> tuple[Sequence[Row], str]:
    """The rows above the data, and a remark that names them. `has_heading` overrules the guess."""
    length = 0 if has_heading is False else heading_length(rows[:SAMPLE_LINES], wanted.lower())
    heading = rows[: max(length, has_heading or 0)]
    if heading:
        hint = "" if has_heading else " To keep it, give --no-heading."
        return heading, f"Left out {' and '.join(map(_quoted, heading))} as the heading.{hint}"
    if has_heading is None and rows and {*map(str.lower, rows[0])} & {*HEADINGS}:
        return heading, f"Read {_quoted(rows[0])} as data. If it is a heading, give --heading."
    return heading, ""


def read_table(
    lines: Sequence[str], delimiter: str, name: str, wanted: str, has_heading: bool | None
) -> Entries:
    """`wanted` is the heading or the number of the column of words, if the user gave one."""
    rows = [row for line in lines if any(row := split_row(line, delimiter, name))]
    heading, on_heading = split_heading(rows, wanted, has_heading)
    body = [row for row in rows[len(heading) :] if row not in heading]
    width = min(max(map(len, rows[:SAMPLE_LINES]), default=1), MOST_COLUMNS)
    titles = [column_of(heading, place) for place in range(width)]
    place = _word_place(titles, body[:SAMPLE_LINES], name, wanted)
    remarks = [on_heading]
    if wordless := [row for row in body if len(row) <= place or not row[place]]:
        body = [row for row in body if len(row) > place and row[place]]
        named = ", ".join(map(_quoted, wordless[:5]))
        remarks.append(f"Left out {len(wordless):,} of its rows for having no word, such as {named}.")
    scores, on_scores = _scores(titles, body, place, delimiter)
    remarks.append(on_scores)
    remarks.append(f"Read column {_label(titles, place)}{'' if heading else ', from the first row on'}.")
    return Entries(
        [row[place] for row in body],
        " ".join(filter(None, remarks)) + COLUMN_HINT,
        scores,
        [row[place] for row in body if not _UNFIT_LABELS.isdisjoint(row) and row[place] not in _UNFIT_LABELS],
    )


def _quoted(row: Row) -> str:
    return repr(", ".join(filter(None, row))[:60])


def _label(titles: Sequence[Row], place: int) -> str:
    return f"{place + 1} ({titles[place][-1][:30]})" if titles[place] else str(place + 1)


def _word_place(titles: Sequence[Row], sample: Sequence[Row], name: str, wanted: str) -> int:
    if wanted:
        return _wanted_place(wanted, titles, name)
    columns = [column_of(sample, place) for place in range(len(titles))]
    are_labels = [len(cells) > 2 and share(cells, PART_OF_SPEECH) == 1 for cells in columns]
    others = [[] if is_label else cells for is_label, cells in zip(are_labels, columns, strict=True)]
    places = _headed_places(titles, others) or _likely_places(others)
    if are_labels[places[0]]:
        raise InputError(f"{name} has parts of speech, but no column of words. Choose a --column.")
    if len(places) > 1:
        choices = "; ".join(f"{_label(titles, at)}: {', '.join(columns[at][:3])[:60]}" for at in places[:9])
        raise InputError(
            f"{name} has several words on a line. Put one on each, or choose a --column: {choices}."
        )
    return places[0]


def _wanted_place(wanted: str, titles: Sequence[Row], name: str) -> int:
    for place, title in enumerate(titles):
        if wanted.lower() in (str(place + 1), *map(str.lower, title)):
            return place
    labels = ", ".join(_label(titles, place) for place in range(len(titles)))
    raise InputError(f"{name} has no column {wanted!r}. Its columns are {labels}.")


def _headed_places(titles: Sequence[Row], columns: Sequence[Row]) -> list[int]:
    for known in HEADINGS:
        for place, title in enumerate(titles):
            if known in map(str.lower, title) and share(columns[place], _WITH_A_LETTER) > 0.5:
                return [place]
    return []


def _likely_places(columns: Sequence[Row]) -> list[int]:
    """Words differ from row to row, where parts of speech and other labels repeat."""
    variety = {
        place: len({cell for cell in cells if not re.fullmatch(PART_OF_SPEECH, cell)})
        for place, cells in enumerate(columns)
        if share(cells, r"[^\W\d_]+") > 0.5
    }
    with_letters = [place for place, cells in enumerate(columns) if share(cells, _WITH_A_LETTER) > 0.5]
    most = max(variety.values(), default=0)
    return [place for place, count in variety.items() if count >= 0.8 * most > 0] or with_letters[:1] or [0]


def _scores(titles: Sequence[Row], body: Sequence[Row], words: int, delimiter: str) -> tuple[Scores, str]:
    """Those under a heading such as `score`, or after the word in a table with no heading."""
    headed = [place for place, title in enumerate(titles) if SCORE_HEADINGS & {*map(str.lower, title)}]
    if any(titles) and not headed:
        return [], ""
    place = headed[0] if headed else words + 1
    pairs = [(row[words], row[place]) for row in body if len(row) > place]
    return scores_in(pairs, len(body), may_be_counts=not headed and delimiter != ";")


def scores_in(
    pairs: Sequence[tuple[str, str]], word_count: int, *, may_be_counts: bool
) -> tuple[Scores, str]:
    """Scores are whole numbers, which most words have. The remark tells of numbers that were passed over."""
    numbered = [(word, text) for word, text in pairs if text.lstrip("-+")[:1].isdecimal()]
    if not numbered or 2 * len(numbered) < word_count:
        return [], ""
    numbers = [(word, float(text.replace(",", "."))) for word, text in numbered if _NUMBER.fullmatch(text)]
    if len(numbers) < len(numbered) or not all(
        number.is_integer() and abs(number) < 1e9 for _, number in numbers
    ):
        return [], "Its numbers are not all whole, so they were not read as scores."
    if may_be_counts and any(number > _USUAL_BEST_SCORE for _, number in numbers):
        return (
            [],
            f"Its numbers go over {_USUAL_BEST_SCORE}, so they were taken for counts and not for scores.",
        )
    return [(word, int(number)) for word, number in numbers], ""
