"""Questions about the calendars."""

from datetime import date, datetime, tzinfo
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, select

from archive import config
from archive.db.calendars import Key, calendars

_calendar = calendars.c


def today(connection: Connection, puzzle: str, now: datetime, usual_zone: tzinfo | None = None) -> date:
    """The last day of a puzzle that has come. `usual_zone`, or else the machine's, serves until the puzzle
    has a calendar or the archive has a time zone."""
    query = select(_calendar.time_zone, _calendar.last_day).where(_calendar.puzzle == puzzle)
    own_zone, last_day = connection.execute(query).first() or (None, date.min)
    zone = config.values(connection)["time-zone"] or own_zone
    return max(now.astimezone(ZoneInfo(zone) if zone else usual_zone).date(), last_day)


def behind(connection: Connection, now: datetime) -> dict[str, date]:
    """The puzzles whose calendars have not yet noted today, each with its today."""
    noted = dict(connection.execute(select(_calendar.puzzle, _calendar.last_day)).all())
    todays = {puzzle: today(connection, puzzle, now) for puzzle in noted}
    return {puzzle: day for puzzle, day in todays.items() if day > noted[puzzle]}


def followed_digests(connection: Connection) -> dict[Key, str]:
    rows = connection.execute(select(*_calendar[*Key._fields], _calendar.word_list_digest))
    return {Key(*calendar): digest for *calendar, digest in rows}


def scheduled(connection: Connection, puzzle: str) -> Key | None:
    query = select(*_calendar[*Key._fields]).where(_calendar.puzzle == puzzle, _calendar.is_scheduled)
    row = connection.execute(query).first()
    return Key(*row) if row else None
