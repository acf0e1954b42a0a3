"""Give the cells of a spreadsheet, which are then read as those of any other table."""

import re
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from archive.errors import InputError, LimitError
from archive.text import MEGABYTE

MOST_CELLS = 8_000_000
"""A sheet is laid out whole, so the empty cells before its last one count too."""

_CELL_NAME = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d+)""")
_ODS_ROW = re.compile(rb"<table:table-row\b([^>]*?)(?:/>|>(.*?)</table:table-row>)", re.DOTALL)
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b([^>]*)>")
_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")
_NUMBER_FORMAT = re.compile(
    rb"""<xf [^>]*numFmtId=["'](?!0["']|49["'])"""
    rb"""|<number:(percentage|currency)-style|min-integer-digits="[2-9]"""
)


class Sheet(NamedTuple):
    title: str
    rows: list[list[str]]
    """None of them is empty."""


class Unsure(str):
    """It is a cell's value, and the cell may show something else, as 007 for 7 or Dec 25 for a date."""

    __slots__ = ()


def is_a_spreadsheet(data: bytes) -> bool:
    """Both .xlsx and .ods are zip files."""
    return data.startswith(b"PK\3\4")


def sheets_of(data: bytes, name: str, limit: int) -> list[Sheet]:
    """Give the sheets that are not hidden, and that have cells."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        parts = _parts(data, name, limit)
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        titles = [one.name for one in workbook.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
        values = {title: workbook.get_sheet_by_name(title).to_python() for title in titles}
    except (BadZipFile, CalamineError) as error:
        raise InputError(
            f"{name} is a zip file, but no sound .xlsx or .ods. Unpack it, or save it as CSV."
        ) from error
    has_formats = any(map(_NUMBER_FORMAT.search, parts))
    sheets = []
    for title, rows in values.items():
        texts = [[_text(value, has_formats) for value in row] for row in rows if row.count("") < len(row)]
        if texts:
            sheets.append(Sheet(title, texts))
    return sheets


def _parts(data: bytes, name: str, limit: int) -> list[bytes]:
    """Unpack the file, and refuse one whose cells would not fit in memory."""
    packed = ZipFile(BytesIO(data))
    if sum(member.file_size for member in packed.infolist()) > limit:
        raise LimitError(f"{name} holds more than the limit of {limit / MEGABYTE:g} MB.")
    parts = [packed.read(member) for member in packed.namelist() if member.endswith(".xml")]
    extents = [_extent(part) for part in parts]
    if sum(size for _, size in extents) > limit or sum(count for count, _ in extents) > MOST_CELLS:
        raise LimitError(
            f"{name} spreads over more than the limit of {MOST_CELLS:,} cells or {limit / MEGABYTE:g} MB. "
            "Delete any stray cell far from the others, or save it as CSV."
        )
    return parts


def _extent(part: bytes) -> tuple[int, int]:
    """Give the cells that a part spreads over, and the bytes of its rows once the repeats are written out."""
    if names := _CELL_NAME.findall(part):
        last_column = max((column for column, _ in names), key=lambda column: (len(column), column))
        width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last_column)))
        return width * max(int(row) for _, row in names), 0
    row_count = height = width = size = 0
    for attributes, cells in _ODS_ROW.findall(part):
        row_count += _repeats(attributes)
        if filled := _filled_width(cells):
            height = row_count
            width = max(width, filled)
            widest_repeat = max(_repeats(cell) for cell in _ODS_CELL.findall(cells) if b"value-type" in cell)
            size += len(cells) * _repeats(attributes) * widest_repeat
    return height * width, size


def _filled_width(cells: bytes) -> int:
    place = width = 0
    for attributes in _ODS_CELL.findall(cells):
        place += _repeats(attributes)
        if b"value-type" in attributes:
            width = place
    return width


def _repeats(attributes: bytes) -> int:
    found = _REPEATS.search(attributes)
    return int(found[1]) if found else 1


def _text(value: object, has_formats: bool) -> str:
    """A spreadsheet turns the words true and false into values."""
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, bool):
        return str(value).lower()
    text = str(value).removesuffix(".0")
    is_as_shown = isinstance(value, int | float) and not has_formats
    return text if is_as_shown else Unsure(text)
