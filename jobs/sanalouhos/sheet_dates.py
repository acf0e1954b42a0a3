"""Dates as spreadsheets write them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from archive.dates import make_day, parse_day
from archive.errors import InputError

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"

_MIDNIGHT = re.compile(r"[ T](0?0[:.]00([:.]00(\.0+)?)?Z?|12:00(:00)? ?AM)$", re.IGNORECASE)
_EITHER_ORDER = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})|(\d\d?)/(\d\d?)/(\d\d)")
_CLEAR_PATTERNS = (
    "%Y/%m/%d",
    "%d.%m.%y",
    "%d-%b-%y",
    "%d-%b-%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
)
_SERIAL_ZERO = date(1899, 12, 30)


def date_reader(column: Sequence[str], order: str | None) -> Callable[[str], date]:
    """5/11/2024 is read only if `order`, or another date in the column, shows which number is the month."""
    numbers = [found for cell in column if (found := _numbers(cell))]
    shown = {DAY_FIRST for first, *_ in numbers if first > 12} | {
        MONTH_FIRST for _, second, _ in numbers if second > 12
    }
    settled = order or (shown.pop() if len(shown) == 1 else None)
    return lambda cell: _read(cell, settled)


def _numbers(cell: str) -> list[int] | None:
    match = _EITHER_ORDER.fullmatch(_MIDNIGHT.sub("", cell))
    return [int(number) for number in match.groups() if number] if match else None


def _read(cell: str, order: str | None) -> date:
    if numbers := _numbers(cell):
        first, second, year = numbers
        if order is None and first != second:
            raise InputError(f"{cell!r} may have the day or the month first. Add --date-order dmy or mdy.")
        day, month = (first, second) if order == DAY_FIRST else (second, first)
        return make_day(year + 2000 * (year < 100), month, day, cell)
    cell = _MIDNIGHT.sub("", cell)
    if re.fullmatch("[4-7][0-9]{4}", cell):
        return _SERIAL_ZERO + timedelta(int(cell))
    for pattern in _CLEAR_PATTERNS:
        with suppress(ValueError):
            found = datetime.strptime(cell, pattern)  # noqa: DTZ007
            return make_day(found.year, found.month, found.day, cell)
    return parse_day(cell)
