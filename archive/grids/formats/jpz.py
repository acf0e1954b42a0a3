"""JPZ, Crossword Compiler's XML. It is often zipped."""

import html
import io
import re
import zipfile
import zlib
from dataclasses import replace
from xml.etree import ElementTree

from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.formats import barred
from archive.grids.grid import BLACK, in_rows

_TEXTS = {"title": "title", "author": "creator", "copyright": "copyright", "notes": "description"}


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
        root = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise InputError(f"{name} starts like a JPZ file, but is not valid XML: {error}.") from None
    grid = root.find(".//{*}crossword/{*}grid")
    if grid is None:
        raise InputError(f"{name} is XML, but no JPZ crossword.")
    try:
        height, width = int(grid.attrib["height"]), int(grid.attrib["width"])
        cells = {
            (int(cell.attrib["y"]), int(cell.attrib["x"])): cell.attrib for cell in grid.findall("{*}cell")
        }
    except (KeyError, ValueError):
        raise InputError(f"{name} lacks a whole number for its grid's size, or for a cell's place.") from None
    if any(
        key.endswith("-bar") and value in ("true", "1")
        for cell in cells.values()
        for key, value in cell.items()
    ):
        raise barred(name)
    letters = [
        cell.get("solution", "").strip(BLACK) if cell.get("type", "letter") == "letter" else BLACK
        for _, cell in sorted(cells.items())
    ]
    crossword = Crossword.of(in_rows(letters, height, width, name), name)
    if cells.keys() != crossword.places.keys():
        raise InputError(f"{name} has a cell outside its grid of {height}x{width}.")
    circles = {at for at, cell in cells.items() if cell.get("background-shape") == "circle"}
    clues = [
        (clue.get("number"), _text(group.find("{*}title")).lower(), _text(clue))
        for group in root.findall(".//{*}clues")
        for clue in group.findall("{*}clue")
    ]
    return (
        replace(crossword, circles=frozenset(circles))
        .with_texts({key: _text(root.find(f".//{{*}}metadata/{{*}}{tag}")) for key, tag in _TEXTS.items()})
        .with_clues(clues, {at: cell["number"] for at, cell in cells.items() if "number" in cell})
        .leaving_out("shading", any("background-color" in cell for cell in cells.values()))
    )


def _text(element: ElementTree.Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()
