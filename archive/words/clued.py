"""Read words with their clues from a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archive.errors import InputError
from archive.words.headings import HEADINGS, NUMBER, Row, column_of, share
from archive.words.spreadsheets import Sheet, Unsure
from archive.words.text_tables import WORD, tables_in

_WORD_HEADINGS = (
    *("answer", "answers", "solution", "vastaus", "ratkaisu", "antwort", "lösung", "svar", "réponse"),
    *("respuesta", "ord", *HEADINGS),
)
_CLUE_HEADINGS = (
    r"(\w+[ _])?(clues?|hints?|vihje(et)?|hinweis|ledtråd|pista|indice)([ _]?(\d+|text))?",
    r"question|kysymys|frage|fråga|pregunta",
    r"definitions?|määritelmä|définition|definición|meaning",
)
"""A column of definitions holds the clues only if there is none of clues."""
_MOST_ROWS_ABOVE = 5
_HOW_TO_NAME = "Put a row above the others that names the columns, with Word and Clue."


class CluedWords(NamedTuple):
    pairs: list[tuple[str, str]]
    """Each is a word as it was written, and one of its clues."""
    remark: str
    """It says where they were found."""


class _Layout(NamedTuple):
    body: Sequence[Row]
    word_place: int
    clue_places: list[int]
    width: int


def read_clued_words(data: bytes, name: str, limit: int) -> CluedWords:
    """Read every sheet that has clues."""
    pairs: list[tuple[str, str]] = []
    remarks = []
    refusals = []
    for sheet in tables_in(data, name, limit):
        label = f"{name}, sheet {sheet.title!r}," if sheet.title else name
        try:
            layout = _layout_of(sheet, label)
        except InputError as error:
            refusals.append(error)
            remarks.append(
                f"Left out the sheet {sheet.title!r}, which has no clear columns of words and clues."
            )
            continue
        pairs += _pairs(layout, label)
        remarks.append(_where(sheet, layout))
    if not pairs:
        raise refusals[0] if refusals else InputError(f"{name} has no clues.")
    return CluedWords(list(dict.fromkeys(pairs)), " ".join(remarks))


def _layout_of(sheet: Sheet, name: str) -> _Layout:
    for place, row in enumerate(sheet.rows[:_MOST_ROWS_ABOVE]):
        if named := _named_places(row):
            return _Layout(sheet.rows[place + 1 :], *named, width=len(row))
    return _guessed_layout(sheet.rows, name)


def _named_places(row: Row) -> tuple[int, list[int]] | None:
    titles = [cell.lower().lstrip("# ") for cell in row]
    word_places = [titles.index(heading) for heading in _WORD_HEADINGS if heading in titles]
    clue_places = _clue_places(titles)
    return (word_places[0], clue_places) if word_places and clue_places else None


def _clue_places(titles: Row) -> list[int]:
    for pattern in _CLUE_HEADINGS:
        if places := [place for place, title in enumerate(titles) if re.fullmatch(pattern, title.lower())]:
            return places
    return []


def _guessed_layout(rows: Sequence[Row], name: str) -> _Layout:
    """Without a heading, there must be two columns of text, and one must plainly be that of the words."""
    sample = [row for row in rows if len(row) > 1 and not row[0].startswith("#")]
    if not sample:
        raise InputError(
            f"{name} is no table. Give each row a word and a clue, with a tab or a comma between."
        )
    width = max(map(len, sample))
    columns = {place: column_of(sample, place) for place in range(width)}
    places = [place for place, cells in columns.items() if cells and share(cells, NUMBER) < 0.9]
    if len(places) != 2:
        raise InputError(
            f"{name} has no two plain columns, as in {_quoted(max(sample, key=len))}. "
            f"Put a clue with a comma in quotes. {_HOW_TO_NAME}"
        )
    clue_place, word_place = sorted(places, key=lambda place: _likeness_to_words(columns[place]))
    is_in_doubt = _likeness_to_words(columns[word_place]) - _likeness_to_words(columns[clue_place]) < 0.4
    if is_in_doubt or clue_place in _clue_places(sample[0]):
        raise InputError(f"{name} does not show which column has the words. {_HOW_TO_NAME}")
    has_a_heading = _stands_out(columns[word_place])
    body = rows[rows.index(sample[0]) + 1 :] if has_a_heading else rows
    return _Layout(body, word_place, [clue_place], width)


def _likeness_to_words(cells: Row) -> float:
    """A word stands alone, and is written in one case. A clue begins with a capital."""
    in_one_case = sum(cell.islower() or cell.isupper() for cell in cells) / len(cells)
    return share(cells, WORD) + in_one_case / 2


def _stands_out(words: Row) -> bool:
    """A heading in any language has a capital, above words that are all in one case."""
    first, *others = words
    return first.istitle() and len(others) > 1 and all(word.islower() or word.isupper() for word in others)


def _pairs(layout: _Layout, name: str) -> Iterator[tuple[str, str]]:
    for row in layout.body:
        cells = [*row, *[""] * layout.width]
        word = cells[layout.word_place]
        if row[0].startswith("#") and not word[:1].isalpha():
            continue  # a comment, unlike the clue "#1 hit"
        if any(row[layout.width :]):
            raise InputError(
                f"{name} has more cells than headings in {_quoted(row)}. Put the clue in quotes."
            )
        for clue in filter(None, map(cells.__getitem__, layout.clue_places)):
            if not word:
                raise InputError(f"{name} has a clue without a word, in {_quoted(row)}.")
            if isinstance(clue, Unsure):
                raise InputError(
                    f"{name} has a number or a date as the clue of {word}, and may show it otherwise than "
                    f"as {clue}. Format that cell as text, or save the table as CSV."
                )
            yield word, clue


def _where(sheet: Sheet, layout: _Layout) -> str:
    clue_columns = " and ".join(str(place + 1) for place in layout.clue_places)
    of_sheet = f" of the sheet {sheet.title!r}" if sheet.title else ""
    return f"The words are in column {layout.word_place + 1}{of_sheet}, and the clues in {clue_columns}."


def _quoted(row: Row) -> str:
    return repr(" | ".join(row)[:80])
