"""Dates as people type them, and the day in Helsinki, where a new board comes at midnight."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from archive.errors import InputError

_ISO = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)")
_FINNISH = re.compile(r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})")
YEARS = range(1900, 3000)


def parse_day(typed: str) -> date:
    match = _ISO.fullmatch(typed.strip()) or _FINNISH.fullmatch(typed.strip())
    if match is None:
        raise InputError(f"{typed[:40]!r} is not a date. Write it like 2024-05-11 or 11.5.2024.")
    return make_day(int(match["year"]), int(match["month"]), int(match["day"]), typed)


def make_day(year: int, month: int, day: int, typed: str) -> date:
    if year not in YEARS:
        raise InputError(f"{typed!r} is not in the years {YEARS[0]} to {YEARS[-1]}.")
    try:
        return date(year, month, day)
    except ValueError:
        raise InputError(f"{typed!r} is not a day of the calendar.") from None


def days_from(first: date, last: date) -> list[date]:
    return [first + timedelta(days) for days in range((last - first).days + 1)]


def helsinki_day(moment: datetime) -> date:
    return moment.astimezone(ZoneInfo("Europe/Helsinki")).date()


def helsinki_midnight(day: date) -> datetime:
    return datetime.combine(day, datetime.min.time(), ZoneInfo("Europe/Helsinki"))
