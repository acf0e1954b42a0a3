"""Read dates as people type them."""

import re
from datetime import date, timedelta

from archive.errors import InputError

YEARS = range(1900, 3000)
DAY_FIRST = "dmy"
MONTH_FIRST = "mdy"
EITHER_ORDER = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})")

_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)|(\d{4})(\d\d)(\d\d)")
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4})")
_MIDNIGHT = re.compile(r"[ T](0?0[:.]00([:.]00(\.0+)?)?Z?|12:00(:00)? ?AM)$", re.IGNORECASE)


class AmbiguousDateError(InputError):
    """A date such as 5/11/2024, in which either number may be the month."""


def as_day(value: date | str) -> date:
    """A day as a Python caller may give it: a date, a datetime (its own day), or text."""
    if isinstance(value, str):
        return parse_day(value)
    if not isinstance(value, date):
        raise InputError(
            f"{repr(value)[:40]} is not a date. Give a datetime.date, or text such as 2024-05-11."
        )
    return date(value.year, value.month, value.day)


def parse_day(typed: str, order: str | None = None) -> date:
    """The one parser of dates. `order` says which number of 5/11/2024 is the month."""
    text = without_midnight(typed)
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, filter(None, match.groups()))
    elif match := _DOTTED.fullmatch(text):
        day, month, year = map(int, match.groups())
    elif match := EITHER_ORDER.fullmatch(text):
        day, month, year = map(int, match.groups())
        if order is None and day != month and max(day, month) <= 12:
            raise AmbiguousDateError(
                f"{typed!r} may have the day or the month first. Write it like 2024-05-11."
            )
        if order == MONTH_FIRST or (order is None and month > 12):
            day, month = month, day
    else:
        return _with_named_month(text)
    return make_day(year, month, day, typed)


def without_midnight(typed: str) -> str:
    """Spreadsheets add a time to a date."""
    return _MIDNIGHT.sub("", typed.strip())


def _with_named_month(text: str) -> date:
    """Such as 1 Dec 2024, or Sunday, December 1st, 2024."""
    from dateutil.parser import parserinfo

    names = parserinfo()
    parts = re.findall(r"[0-9]{1,5}|[^\W\d]+|\S", text[:100])
    numbers = sorted((part for part in parts if part.isdecimal()), key=len)
    words = [part for part in parts if not part.isdecimal() and not names.jump(part)]
    months = [names.month(word) for word in words if names.weekday(word) is None]
    match months, [len(number) for number in numbers]:
        case [int(month)], [1 | 2, 4]:
            day = make_day(int(numbers[1]), month, int(numbers[0]), text)
            if {names.weekday(word) for word in words} - {None, day.weekday()}:
                raise InputError(f"{text!r} has the wrong weekday: {day} is a {day:%A}.")
            return day
    raise InputError(f"{text[:40]!r} is not a date. Write it like 2024-05-11, 11.5.2024 or 11 May 2024.")


def make_day(year: int, month: int, day: int, typed: str) -> date:
    if year not in YEARS:
        raise InputError(f"{typed!r} is not in the years {YEARS[0]} to {YEARS[-1]}.")
    try:
        return date(year, month, day)
    except ValueError:
        raise InputError(f"{typed!r} is not a day of the calendar.") from None


def days_from(first: date, last: date) -> list[date]:
    return [first + timedelta(days) for days in range((last - first).days + 1)]
