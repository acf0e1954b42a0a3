"""Questions about calendars and their days."""

import json
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Row, exists, select, union

from archive import config
from archive.dates import days_from
from archive.days.tables import calendar_days, calendars, day_changes, vetoes
from archive.days.values import Calendar, Day, Wishes
from archive.errors import InputError, MissingError
from archive.games import DailyGame
from archive.query import words

_calendar, _day = calendars.c, calendar_days.c
_EARLIEST_ZONE = timedelta(hours=14)


def all_calendars(connection: Connection, game: str | None = None) -> list[Calendar]:
    rows = connection.execute(select(calendars).order_by(_calendar.id))
    return [Calendar(*row) for row in rows if game in (None, row.game)]


def find(
    connection: Connection, game: DailyGame, word_list: str | None = None, rules: str | None = None
) -> Calendar:
    """The calendar that these choose. If there is none yet, it has the id 0, and so no days."""
    rules = game.rule_sets[0] if rules is None else rules
    if rules not in game.rule_sets:
        choices = ", ".join(game.rule_sets) or "none"
        raise InputError(f"{game.name} has no rules called {rules!r}. Its rules are: {choices}.")
    name, stored = word_list or words.default_name(connection), all_calendars(connection, game.name)
    for calendar in stored:
        if not game.has_a_calendar_for_each_list or (calendar.word_list, calendar.rules) == (name, rules):
            return calendar
    return Calendar(0, game.name, name, rules, stored[0].time_zone if stored else game.usual_zone or "")


def today(connection: Connection, calendar: Calendar, now: datetime) -> date:
    """The last day that is published: it has come in the calendar's zone, or readers have been shown it."""
    return max(date_in_its_zone(connection, calendar, now), calendar.exported_until or date.min)


def date_in_its_zone(connection: Connection, calendar: Calendar, now: datetime) -> date:
    """A calendar that has no zone yet goes by the machine's."""
    name = zone(connection, calendar)
    return now.astimezone(ZoneInfo(name) if name else None).date()


def zone(connection: Connection, calendar: Calendar) -> str:
    """Scraped days begin where their publisher is."""
    chosen = None if calendar.is_scraped else config.values(connection)["time-zone"]
    return chosen or calendar.time_zone


def ahead_of_the_clock(connection: Connection, now: datetime) -> list[Calendar]:
    """Those that have exported a day which has not yet begun anywhere on earth."""
    latest = (now.astimezone(UTC) + _EARLIEST_ZONE).date()
    return [
        calendar for calendar in all_calendars(connection) if (calendar.exported_until or latest) > latest
    ]


def days(
    connection: Connection, calendar: Calendar, first: date = date.min, last: date = date.max
) -> dict[date, Day]:
    """Oldest first."""
    query = select(calendar_days).where(_day.calendar_id == calendar.id, _day.day.between(first, last))
    return {row.day: _parsed(row) for row in connection.execute(query.order_by(_day.day))}


def missing(game: DailyGame, calendar: Calendar, when: date) -> MissingError:
    command = f"fetch --date {when}" if calendar.is_scraped else f"plan --from {when}"
    return MissingError(
        f"There is no {game.noun} for {when}. To get one: puzzle-archive {game.name} {command}"
    )


def puzzles(connection: Connection, calendar: Calendar) -> dict[date, str]:
    """Oldest first."""
    query = select(_day.day, _day.puzzle).where(_day.calendar_id == calendar.id).order_by(_day.day)
    return dict(connection.execute(query).all())


def has_days(connection: Connection, calendar: Calendar, after: date = date.min) -> bool:
    return bool(connection.scalar(select(exists().where(_day.calendar_id == calendar.id, _day.day > after))))


def lacking_levels(connection: Connection) -> set[int]:
    """The ids of the calendars that have a day whose level is not worked out."""
    return set(connection.scalars(select(_day.calendar_id).where(_day.level.is_(None)).distinct()))


def gaps(connection: Connection, calendar: Calendar, now: datetime) -> list[date]:
    """The days that are empty between published ones, but for those that the editor emptied."""
    last, change = today(connection, calendar, now), day_changes.c
    published = {when for when in puzzles(connection, calendar) if when <= last}
    emptied = connection.scalars(
        select(change.day).where(change.puzzle == calendar.game, change.was_published)
    )
    between = days_from(min(published), max(published)) if published else []
    return sorted({*between} - published - {*emptied})


def vetoed(connection: Connection, calendar: Calendar) -> set[str]:
    return set(connection.scalars(select(vetoes.c.likeness).where(vetoes.c.calendar_id == calendar.id)))


def stored(connection: Connection) -> set[tuple[str, date, str]]:
    """The game, the date and the puzzle of every day of every calendar."""
    return {(game, when, puzzle) for game, when, puzzle in connection.execute(_STORED)}


def ever_stored(connection: Connection) -> set[tuple[str, date, str]]:
    """As `stored`, with those that are only on record."""
    on_record = select(*day_changes.c["puzzle", "day", "old_name"])
    return {(game, when, puzzle) for game, when, puzzle in connection.execute(union(_STORED, on_record))}


_STORED = select(_calendar.game, _day.day, _day.puzzle).join(calendar_days, _day.calendar_id == _calendar.id)


def _parsed(row: Row[Any]) -> Day:
    wishes = json.loads(row.wishes)
    return Day(
        puzzle=row.puzzle,
        words=tuple(row.words.split()),
        bonus_words=tuple(row.bonus_words.split()),
        content=json.loads(row.content),
        word_list=row.word_list,
        source=row.source,
        wishes=Wishes(wishes.pop("level", None), wishes),
        level=row.level,
    )
