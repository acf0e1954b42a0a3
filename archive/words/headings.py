"""Guess which rows at the top of a table are its heading."""

import re
from collections.abc import Sequence

NUMBER = r"[-+(]?\d[\d.,]*(?:[eE][-+]?\d+)?[%)]?"
PART_OF_SPEECH = r"(?i)[nvar]|noun|verb|adj(ective)?|adv(erb)?|prep|pron(oun)?|conj|interj|det|num"
HEADINGS = (
    *("word", "words", "hakusana", "sana", "sanat", "headword", "entry", "answer", "term", "lemma"),
    *("spelling", "ortho", "wort", "mot", "palabra", "parola", "woord"),
)
"""Of a column of words, the surest first."""
MOST_COLUMNS = 100
SCORE_HEADINGS = {"score", "scores", "rating"}

_EVERYDAY_WORDS = {"entry", "answer", "term", "spelling"}
"""Alone in a row, these are more likely words than headings."""
_OTHER_HEADINGS = {"id", "pos", "class", "category", "definition", "meaning", "count", "frequency", "score"}
_WEAK_HEADINGS = {"clue", "question", "solution", "vocabulary", "english", "notes", "translation"}
"""These count only in a row of nothing but headings."""
_KNOWN = {*HEADINGS, *_OTHER_HEADINGS, *_WEAK_HEADINGS, "description"}
_NO_VALUE = r"(?i)n[/.]?[ad]\.?|\\N|null|none|nan|nil|unknown|tbd|[-–—?.*]+|#\S+|[<>~] ?\d.*"
_DEFINITION = r"(?i)(an?|the|to) .+|(?!.*\b(speech|word|definition|meaning|example|sentence)\b)\S+ \S+ .+"
_MOST_ROWS = 5

Row = Sequence[str]


def heading_length(sample: Sequence[Row], wanted: str = "") -> int:
    """Titles and rows of grouped headings have gaps, and may stand above the heading proper."""
    length = 0
    is_past_whole_row = False
    for number, row in enumerate(sample[:_MOST_ROWS], 1):
        if any(re.fullmatch(NUMBER, cell) or re.fullmatch(_NO_VALUE, cell) for cell in row):
            break
        below = [other for other in sample[number:] if other != row]
        if is_past_whole_row and not (len(_names(row) & _KNOWN) > 1 and _stands_over_numbers(row, below)):
            break
        if _is_heading(row, below, wanted) and (number == 1 or len(_names(row)) > 1):
            length = number
        is_past_whole_row = len(row) > 1 and all(row)
    return length


def are_all_headings(row: Row) -> bool:
    names = set(map(str.lower, row))
    return len(names) > 1 and names <= _KNOWN


def column_of(rows: Sequence[Row], place: int) -> list[str]:
    return [row[place] for row in rows if len(row) > place and row[place]]


def share(cells: Row, pattern: str) -> float:
    return sum(bool(re.fullmatch(pattern, cell[:100])) for cell in cells) / max(len(cells), 1)


def _names(row: Row) -> set[str]:
    return {cell.lower() for cell in row if cell}


def _is_heading(row: Row, below: Sequence[Row], wanted: str) -> bool:
    names = _names(row)
    if wanted in names or are_all_headings(row) or _stands_over_numbers(row, below):
        return True
    if len(names) == 1:
        stands_out = not row[0].islower() and any(cell.islower() for cell in column_of(below, 0))
        return names <= {*HEADINGS} and (stands_out or row[0].lower() not in _EVERYDAY_WORDS)
    columns = [(cell, column_of(below, place)) for place, cell in enumerate(row[:MOST_COLUMNS])]
    if any(_is_a_value(cell, cells) for cell, cells in columns):
        return False
    return any(
        cell.lower() in HEADINGS or (cell.lower() in _OTHER_HEADINGS and not _are_words(cells))
        for cell, cells in columns
    )


def _stands_over_numbers(row: Row, below: Sequence[Row]) -> bool:
    """Whether it names each column that is in use, of which one is of numbers. The first may be unnamed."""
    columns = [(cell, column_of(below, place)) for place, cell in enumerate(row[:MOST_COLUMNS])]
    return all(cell or not cells for cell, cells in columns[1:]) and any(
        cell and 2 * share(cells, NUMBER) * len(cells) >= len(below) > 0 for cell, cells in columns
    )


def _is_a_value(cell: str, below: Row) -> bool:
    """Such as the `noun` or the `a period of time` beside the word `term`."""
    is_a_definition = re.fullmatch(_DEFINITION, cell[:100]) and share(below, r".* .*") > 0.5
    is_a_label = re.fullmatch(PART_OF_SPEECH, cell) and share(below, PART_OF_SPEECH) > 0.5
    return bool(is_a_definition or is_a_label or (cell in below and cell.lower() not in _KNOWN))


def _are_words(cells: Row) -> bool:
    """Single words that do not repeat, as labels do."""
    is_varied = len(set(cells)) > 0.8 * len(cells) and share(cells, PART_OF_SPEECH) < 0.5
    return is_varied and share(cells, r"[^\W\d_]+") > 0.5
