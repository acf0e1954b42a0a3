"""Spreadsheets, which are then read as any other table."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from archive.errors import InputError, LimitError
from archive.text import MEGABYTE


def is_a_spreadsheet(data: bytes) -> bool:
    """Both .xlsx and .ods are zip files."""
    return data.startswith(b"PK\3\4")


def as_text(data: bytes, name: str, limit: int) -> tuple[str, str]:
    """The first sheet that has cells, with tabs between them, and a remark if there are more sheets."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if sum(member.file_size for member in ZipFile(BytesIO(data)).infolist()) > limit:
            raise LimitError(f"{name} holds more than the limit of {limit / MEGABYTE:g} MB.")
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = {title: workbook.get_sheet_by_name(title).to_python() for title in workbook.sheet_names}
    except (BadZipFile, CalamineError) as error:
        raise InputError(
            f"{name} is a zip file, but no sound .xlsx or .ods. Unpack it, or save it as CSV."
        ) from error
    first, *others = [title for title, rows in sheets.items() if rows] or [""]
    text = "".join("\t".join(map(_cell, row)) + "\n" for row in sheets.get(first, ()))
    return text, f"Read the sheet {first!r}, and left out {', '.join(map(repr, others))}." if others else ""


def _cell(value: object) -> str:
    """A spreadsheet turns the words true and false into values."""
    text = str(value).lower() if isinstance(value, bool) else " ".join(str(value).split())
    text = text.removesuffix(".0") if isinstance(value, float) else text
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text
