"""The boards as a small CSV file, which reads back after a spreadsheet has saved it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from datetime import date
from itertools import takewhile
from pathlib import Path

from archive import gate
from archive.days.values import MADE, MANUAL
from archive.errors import InputError
from archive.sanalouhos import parse_board
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.helsinki import helsinki_midnight
from archive.sanalouhos.queries import Board
from archive.sanalouhos.sightings import API, BROWSER, Sighting
from archive.text import MEGABYTE, read_text
from archive.words import FINNISH, Alphabet
from archive.words.tables import find_heading, split_row
from jobs.runtime import clock
from jobs.sanalouhos.sheet_dates import date_reader

LARGEST_FILE = 10 * MEGABYTE

SOURCES = (API, BROWSER, MANUAL, MADE)
_COLUMNS = ("day", "letters", "source", "is_confirmed")
_TRUE = ("true", "t", "yes", "y", "1", "1.0", "1,0", "tosi", "sant", "wahr", "vrai")
_FALSE = ("false", "f", "no", "n", "0", "0.0", "0,0", "epätosi", "falskt", "falsch", "faux")

Row = dict[str, str]


def dump(boards: Iterable[Board]) -> str:
    rows = [
        (str(board.day), board.letters, board.source, str(board.is_confirmed).lower()) for board in boards
    ]
    return "".join(",".join(row) + "\n" for row in [_COLUMNS, *rows])


def save(boards: Sequence[Board], on_record: Set[tuple[date, str]], path: Path) -> None:
    """Replace the file in one step, and never one with a board that would be lost."""
    if path.is_file() and path.stat().st_size:
        _check_nothing_is_lost(boards, on_record, path)
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file.")
    with gate.output_file(path, gate.Audience.PRIVATE, overwrites_file=True) as draft:
        draft.write_bytes(dump(boards).encode())


def load(path: Path, date_order: str | None = None, alphabet: Alphabet = FINNISH) -> list[Sighting]:
    return parse(read_text(path, LARGEST_FILE), str(path), date_order, alphabet)


def parse(
    text: str, name: str, date_order: str | None = None, alphabet: Alphabet = FINNISH
) -> list[Sighting]:
    """Every line is checked before any board is returned."""
    rows = list(_rows(text, name))
    read_date = date_reader([row["day"] for _, _, row in rows], date_order)
    boards: dict[object, Sighting] = {}
    for number, line, row in rows:
        try:
            board = Sighting(
                read_date(row["day"]), parse_board(row["letters"], alphabet), *_origin(row), line.encode()
            )
            if boards.setdefault(board.day, board).letters != board.letters:
                raise InputError(f"{board.day} has another board on an earlier line.")
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
    confirmed = Counter(board.letters for board in boards.values() if board.is_confirmed)
    return [_dated(board, is_unique=confirmed[board.letters] == 1) for board in boards.values()]


def _dated(board: Sighting, *, is_unique: bool) -> Sighting:
    """A dump does not say when a board was seen. If it alone is confirmed with its letters, that was in
    time."""
    if board.is_confirmed and board.source in (MANUAL, MADE):
        return board
    seen_at = helsinki_midnight(board.day) if board.is_confirmed and is_unique else clock.now()
    return replace(board, seen_at=seen_at, is_doubtful=board.source == API and not board.is_confirmed)


def _check_nothing_is_lost(boards: Sequence[Board], on_record: Set[tuple[date, str]], path: Path) -> None:
    """An unconfirmed board may give way to another for its day."""
    letters = {board.day: board.letters for board in boards}
    try:
        saved = load(path, alphabet=board_alphabet("".join(letters.values())))
    except InputError:
        raise InputError(
            f"{path} exists, and does not read as a dump. Remove it, or choose another file."
        ) from None
    for board in (board for board in saved if (board.day, board.letters) not in on_record):
        if board.day not in letters or (board.is_confirmed and board.letters != letters[board.day]):
            raise InputError(
                f"{path} has a board for {board.day} which the archive lacks. Load or remove the file first."
            )


def _rows(text: str, name: str) -> Iterator[tuple[int, str, Row]]:
    """Titles may stand above the heading, but no board: that one would be lost."""
    numbered = enumerate(text.split("\n"), 1)
    lines = {number: line for number, line in numbered if line.strip(' \t,;|"') and line[0] != "#"}
    above_boards = takewhile(lambda line: not re.search(r"[^\W\d_]{30}", line), lines.values())
    found = find_heading(above_boards, name, lambda cells: {"day", "letters"} <= {*_headings(cells)})
    if found is None:
        raise InputError(f"{name} needs a heading above its boards: {','.join(_COLUMNS)}")
    headings = _headings(found.cells)
    for number, line in list(lines.items())[found.place :]:
        cells = [cell.removeprefix("'") for cell in split_row(line, found.delimiter, name)]
        if _headings(cells) != headings:
            yield number, line, {"day": "", "letters": ""} | dict(zip(headings, cells, strict=False))


def _headings(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.lower().removeprefix("'")) for cell in cells]


def _origin(row: Row) -> tuple[str, bool]:
    source = row.get("source", "").lower() or MANUAL
    is_confirmed = row.get("is_confirmed", "").lower()
    if source not in SOURCES:
        raise InputError(f"The source is one of {', '.join(SOURCES)}, not {source[:40]!r}.")
    if is_confirmed and is_confirmed not in _TRUE + _FALSE:
        raise InputError(f"is_confirmed is true or false, not {is_confirmed[:40]!r}.")
    return source, is_confirmed in _TRUE if is_confirmed else source != BROWSER
