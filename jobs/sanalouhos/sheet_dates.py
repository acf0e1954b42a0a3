"""What only a spreadsheet does to a column of dates: short years, serial numbers, and one order for all."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from archive.dates import (
    DAY_FIRST,
    EITHER_ORDER,
    MONTH_FIRST,
    AmbiguousDateError,
    parse_day,
    without_midnight,
)
from archive.errors import InputError

_SHORT_YEAR = re.compile(r"^(\d\d?([/.])\d\d?\2|\d\d?-[A-Za-z]+-)(\d\d)$")
_SERIAL_ZERO = date(1899, 12, 30)


def date_reader(column: Sequence[str], order: str | None) -> Callable[[str], date]:
    """5/11/2024 is read only if `order`, or another date in the column, shows which number is the month."""
    matches = [match for cell in column if (match := EITHER_ORDER.fullmatch(_in_full(cell)))]
    shown = {DAY_FIRST for match in matches if int(match[1]) > 12}
    shown |= {MONTH_FIRST for match in matches if int(match[2]) > 12}
    settled = order or (shown.pop() if len(shown) == 1 else None)
    return lambda cell: _read(_in_full(cell), settled)


def _in_full(cell: str) -> str:
    return _SHORT_YEAR.sub(r"\g<1>20\3", without_midnight(cell))


def _read(cell: str, order: str | None) -> date:
    if re.fullmatch("[4-7][0-9]{4}", cell):
        return _SERIAL_ZERO + timedelta(int(cell))
    try:
        return parse_day(cell, order)
    except AmbiguousDateError:
        raise InputError(
            f"{cell!r} may have the day or the month first. Add --date-order dmy or mdy."
        ) from None
