"""JPZ, Crossword Compiler's XML. It is often zipped."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice, product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from archive.errors import InputError
from archive.grids.check import Cell
from archive.grids.crossword import Crossword, Entry
from archive.grids.formats import (
    GIVEN_LETTERS,
    as_answer,
    barred,
    direction_of,
    enumerated,
    numbers_in,
)
from archive.grids.grid import BLACK, LONGEST_READ_SIDE
from archive.markup import from_html

_TEXTS = {"title": "title", "author": "creator", "copyright": "copyright", "editor": "editor", "date": "date"}
_NOTES = ("description", "instructions")
_FRAMES = ("crossword-compiler", "crossword-compiler-applet", "rectangular-puzzle", "metadata", "crossword")
_READ_WITH = {
    **dict.fromkeys((*_FRAMES, "grid", "clues", "word", "cells"), None),
    "cell": {
        "x",
        "y",
        "type",
        "solution",
        "number",
        "background-shape",
        "background-color",
        "hint",
        "solve-state",
    },
    "clue": {"word", "number", "format", "is-link"},
}
"""The elements that hold others. For two, the attributes that are read."""
_OF_THE_PROGRAM = ("grid-look", "applet-settings")

_LONGEST_WORD = 200

Cells = Mapping[Cell, Mapping[str, str]]


def unzipped(data: bytes, name: str, limit: int) -> bytes:
    """The start of a zip file's first member, one byte longer than `limit` at most."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return archive.open(next(item for item in archive.infolist() if not item.is_dir())).read(
                limit + 1
            )
    except (zipfile.BadZipFile, zlib.error, EOFError, StopIteration, RuntimeError, ValueError):
        raise InputError(f"{name} is a damaged or locked zip file.") from None


def read(text: str, name: str) -> Crossword:
    # Publishers use HTML's named characters, which XML does not know.
    text = re.sub(r"&[A-Za-z]\w*;", lambda entity: html.escape(html.unescape(entity[0])), text)
    try:
        return _crossword(ElementTree.fromstring(text.strip()), name)
    except RecursionError:
        raise InputError(f"{name} is XML that is nested too deeply.") from None
    except ElementTree.ParseError as error:
        raise InputError(f"{name} starts like a JPZ file, but is not valid XML: {error}.") from None


def _crossword(root: Element, name: str) -> Crossword:
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    grid = root.find(".//crossword/grid")
    if grid is None:
        raise InputError(f"{name} is XML, but no JPZ crossword.")
    crossword, cells = _grid(grid, name)
    circles = {at for at, cell in cells.items() if cell.get("background-shape") == "circle"}
    coloured = {
        at for at, cell in cells.items() if cell.get("background-color", "#FFFFFF").upper() != "#FFFFFF"
    }
    shaded = {at for at in coloured if crossword.places[at] != BLACK}
    texts = {key: _text(root.find(f".//metadata/{tag}")) for key, tag in _TEXTS.items()}
    notes = "<br>".join(filter(None, (_html(root.find(f".//{tag}")) for tag in _NOTES)))
    labels = {at: cell["number"] for at, cell in cells.items() if "number" in cell}
    clues = list(_clues(root, crossword, labels))
    white = [cell for at, cell in cells.items() if crossword.places[at] != BLACK]
    return (
        replace(crossword, circles=frozenset(circles), shaded=frozenset(shaded))
        .with_texts({**texts, "notes": from_html(notes)})
        .with_clues([clue[:3] for clue in clues], labels)
        .with_links(entries for *_, entries in clues)
        .leaving_out(
            GIVEN_LETTERS, any(cell.get("hint") == "true" or cell.get("solve-state") for cell in white)
        )
        .leaving_out(
            "shapes other than circles", any(c.get("background-shape", "circle") != "circle" for c in white)
        )
        .leaving_out_unread(_unread(root))
    )


def _grid(grid: Element, name: str) -> tuple[Crossword, Cells]:
    """A cell that is omitted is a block."""
    try:
        height = int(grid.attrib["height"])
        width = int(grid.attrib["width"])
        cells = {(int(cell.attrib["y"]), int(cell.attrib["x"])): cell.attrib for cell in grid.findall("cell")}
    except (KeyError, ValueError):
        raise InputError(f"{name} lacks a whole number for its grid's size, or for a cell's place.") from None
    if not (cells and 0 < height <= LONGEST_READ_SIDE and 0 < width <= LONGEST_READ_SIDE):
        raise InputError(f"{name} has no cells, or is past the limit of {LONGEST_READ_SIDE} cells a side.")
    if any(
        key.endswith("-bar") and on in ("true", "1") for cell in cells.values() for key, on in cell.items()
    ):
        raise barred(name)

    def content(cell: Mapping[str, str] | None) -> str:
        is_white = cell is not None and cell.get("type", "letter") == "letter"
        return as_answer(cell.get("solution", ""), name) if cell and is_white else BLACK

    rows = [[content(cells.get((row + 1, column + 1))) for column in range(width)] for row in range(height)]
    crossword = Crossword.of(rows, name)
    if not cells.keys() <= crossword.places.keys():
        raise InputError(f"{name} has a cell outside its grid of {height}x{width}.")
    return crossword, cells


def _clues(
    root: Element, crossword: Crossword, labels: Mapping[Cell, str]
) -> Iterator[tuple[object, str, str, list[Entry]]]:
    """Give each clue's label, its direction, its text, and the entries that it is for.

    A clue's word tells its entries. Without one, its numbers and its heading do.
    """
    words = {word.get("id"): _cells_of(word) for word in root.iter("word")}
    by_start = {entry.cells[:2]: entry for entry in crossword.entries}
    for group in root.iter("clues"):
        for clue in group.findall("clue"):
            text = enumerated(_text(clue), clue.get("format"))
            cells = () if clue.get("is-link") else words.get(clue.get("word"), ())
            if entries := _entries_along(cells, by_start):
                yield labels.get(cells[0], entries[0].number), entries[0].direction, text, entries
                continue
            way = direction_of(_text(group.find("title")))
            numbers = numbers_in(clue.get("number"))
            named = (crossword.entry_called(number, own or way, labels) for number, own in numbers)
            yield numbers[0][0], way, text, list(filter(None, named))


def _entries_along(cells: tuple[Cell, ...], by_start: Mapping[tuple[Cell, ...], Entry]) -> list[Entry]:
    found = []
    while entry := by_start.get(cells[:2]):
        found.append(entry)
        cells = cells[len(entry.cells) :]
    return found


def _cells_of(word: Element) -> tuple[Cell, ...]:
    def span(text: str) -> range:
        found = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", text)
        return (
            range(int(found[1]), min(int(found[2] or found[1]), LONGEST_READ_SIDE) + 1) if found else range(0)
        )

    parts = (product(span(part.get("y", "")), span(part.get("x", ""))) for part in (word, *word))
    return tuple(islice(chain.from_iterable(parts), _LONGEST_WORD))


def _unread(element: Element) -> Iterator[str]:
    if element.tag in (*_TEXTS.values(), *_NOTES, *_OF_THE_PROGRAM):
        return
    if element.tag not in _READ_WITH:
        if element.attrib or len(element) or (element.text or "").strip():
            yield element.tag
        return
    if known := _READ_WITH[element.tag]:
        unknown = (key for key, value in element.items() if key not in known and value not in ("", "false"))
        yield from (f"{element.tag}s' {key}" for key in unknown)
    if element.tag != "clue":
        for child in element:
            yield from _unread(child)


def _html(element: Element | None) -> str:
    if element is None:
        return ""
    inner = (ElementTree.tostring(child, "unicode") for child in element)
    return re.sub(r"\n\s+", " ", "".join([html.escape(element.text or ""), *inner])).strip()


def _text(element: Element | None) -> str:
    return from_html(_html(element))
