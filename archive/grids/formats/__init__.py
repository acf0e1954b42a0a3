"""The file formats of crosswords, one to a module. Each is read as a `Crossword`."""

import html
import re
from collections.abc import Container, Iterable, Iterator

from archive.errors import InputError
from archive.grids.crossword import ACROSS, DOWN
from archive.grids.grid import BLACK
from archive.markup import as_html, from_html

GIVEN_LETTERS = "the letters that are filled in for the solver"
OTHER_ANSWERS = "some cells' other answers"
LOCKED = "the locked solution"


def barred(name: str) -> InputError:
    return InputError(f"{name} has bars between its cells, and only grids of blocks can be read.")


def as_answer(letters: str, name: str) -> str:
    """For a cell that is known to be white."""
    if letters.strip().startswith(BLACK):
        raise InputError(f"{name} has {BLACK} as a letter, and here that is a block. Write it as a word.")
    return letters


def direction_of(heading: str) -> str:
    for direction, names in ((ACROSS, "across|horizontal"), (DOWN, "down|vertical")):
        if re.search(names, heading, re.IGNORECASE):
            return direction
    return ""


def numbers_in(label: object) -> list[tuple[str, str]]:
    """A clue may be for several entries, as in "1, 4 down". Give each number, and its direction or ""."""
    found = re.findall(r"(\d+|[^\W\d]+)(?:[- ]?(a(?:c(?:ross)?)?|d(?:own|n)?)\b)?", str(label), re.IGNORECASE)
    return [(number, {"a": ACROSS, "d": DOWN}.get(way[:1].lower(), "")) for number, way in found] or [
        ("", "")
    ]


def enumerated(clue: str, lengths: object) -> str:
    """With its answer's lengths at its end, as papers print them."""
    if not clue or not lengths or re.search(r"\(\d[^()]*\)$", clue):
        return clue
    written = re.sub(r"(?<=\d)(, *| +)(?=\d)", ",", str(lengths).strip("() "))
    return from_html(f"{as_html(clue)} ({html.escape(written)})")


def unread(records: Iterable[object], known: Container[str], of: str = "") -> Iterator[str]:
    """The keys of JSON objects that hold something, and that the reader does not know."""
    for record in records:
        if isinstance(record, dict):
            for key, value in record.items():
                if key not in known and value not in (None, "", [], {}, False):
                    yield f"{of}{key}"
