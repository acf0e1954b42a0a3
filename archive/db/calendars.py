"""The calendars, and the record of changed days. Each puzzle keeps the days themselves in its own tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import Boolean, Column, ColumnElement, Connection, Integer, Table, and_, select

from archive.calendar.days import Change
from archive.db.schema import TEXT, Day, UtcTime, key, required, tables


class Key(NamedTuple):
    """Which calendar."""

    puzzle: str
    word_list: str
    rules: str = ""

    def within(self, table: Table) -> ColumnElement[bool]:
        return and_(*(table.c[name] == value for name, value in self._asdict().items()))


@dataclass(frozen=True)
class DayChange:
    """A change as commands report it."""

    puzzle: str
    word_list: str
    rules: str
    day: date
    reason: str
    was_published: bool
    old_name: str | None
    new_name: str | None
    added: list[str]
    dropped: list[str]
    """These two are the words that it gained and lost, if its puzzle stays."""

    @classmethod
    def of(cls, key: Key, change: Change) -> "DayChange":
        old, new = (entry.name if entry else None for entry in (change.before, change.after))
        return cls(*key, change.day, change.reason, change.was_published, old, new, *change.difference)


calendars = Table(
    "calendars",
    tables,
    *(key(name, TEXT) for name in Key._fields),
    required("time_zone", TEXT),  # the time-zone setting overrules it
    required("last_day", Day),  # the last day that has come
    required("word_list_digest", TEXT),  # of the words that its coming days have
    required("is_scheduled", Boolean),
)

day_changes = Table(
    "day_changes",
    tables,
    key("id", Integer),
    *(required(name, TEXT) for name in Key._fields),
    required("day", Day),
    required("reason", TEXT),
    required("was_published", Boolean),
    required("old_name", TEXT),
    Column("new_name", TEXT),
    required("old_words", TEXT),
    required("changed_at", UtcTime),
)

_calendar = calendars.c


def begin(connection: Connection, calendar: Key, time_zone: str, today: date) -> None:
    """All of a puzzle's calendars agree on the day, so a later one takes the zone of the first."""
    earlier = connection.scalar(select(_calendar.time_zone).where(_calendar.puzzle == calendar.puzzle))
    row = {
        "time_zone": earlier or time_zone,
        "last_day": today,
        "word_list_digest": "",
        "is_scheduled": False,
    }
    connection.execute(calendars.insert().values(**calendar._asdict(), **row))


def advance(connection: Connection, puzzle: str, today: date) -> None:
    """The last day that has come never moves back."""
    is_behind = (_calendar.puzzle == puzzle) & (_calendar.last_day < today)
    connection.execute(calendars.update().where(is_behind).values(last_day=today))


def mark_followed(connection: Connection, calendar: Key, digest: str) -> None:
    connection.execute(calendars.update().where(calendar.within(calendars)).values(word_list_digest=digest))


def mark_scheduled(connection: Connection, calendar: Key) -> None:
    """It is now the one of its puzzle that the scheduler fills."""
    update = calendars.update().where(_calendar.puzzle == calendar.puzzle)
    connection.execute(update.values(is_scheduled=calendar.within(calendars)))


def unschedule(connection: Connection) -> None:
    connection.execute(calendars.update().values(is_scheduled=False))


def record(connection: Connection, calendar: Key, changes: Iterable[Change], now: datetime) -> None:
    """Keep the old entries, but for coming days that only follow their list."""
    rows = [
        {
            "day": change.day,
            "reason": str(change.reason),
            "was_published": change.was_published,
            "old_name": change.before.name,
            "new_name": change.after and change.after.name,
            "old_words": " ".join(change.before.words),
        }
        for change in changes
        if change.before and (change.was_published or not change.keeps_puzzle)
    ]
    if rows:
        connection.execute(day_changes.insert().values(**calendar._asdict(), changed_at=now), rows)
