"""`status` and a round say these things of the calendars and the clock."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from sqlalchemy import Connection

from archive import games
from archive.days import calendars, queries
from archive.days.values import Calendar, stretches
from archive.db import journal, rounds

LONGEST_LEAP = timedelta(days=180)
"""A mistyped year is a longer leap, and a summer's holiday a shorter one."""


def problems(connection: Connection, now: datetime) -> Iterator[str]:
    if fault := clock_behind(connection, now):
        yield f"{fault} If it is right, run your export or your round once with --trust-clock."
    if last_round := rounds.last(connection):
        for calendar in calendars.picked(connection):
            if _has_run_dry(connection, calendar, last_round, now):
                yield none_for_today(connection, calendar, now)


def remarks(connection: Connection, now: datetime) -> Iterator[str]:
    for calendar in calendars.picked(connection):
        yield from empty_days(connection, calendar, now)


def none_for_today(connection: Connection, calendar: Calendar, now: datetime) -> str:
    game = games.daily(calendar.game)
    return (
        f"There is no {game.noun} for today, {calendars.today(connection, calendar, now)}, from "
        f"{calendar.word_list}. If that list has run out, add words to it, or go on with another: "
        f"puzzle-archive {game.name} plan --words NAME"
    )


def empty_days(connection: Connection, calendar: Calendar, now: datetime) -> Iterator[str]:
    game = games.daily(calendar.game)
    if gaps := calendars.gaps(connection, calendar, now):
        day_count = (gaps[-1] - gaps[0]).days + 1
        yield (
            f"There is no {game.noun} for {stretches(gaps)}, as none was ready then. To fill those days: "
            f"puzzle-archive {game.name} plan --from {gaps[0]} --days {day_count}"
        )


def clock_behind(connection: Connection, now: datetime) -> str | None:
    """Tell of days that were exported, and that have not come by this clock."""
    ahead = [one for one in calendars.in_use(connection) if calendars.is_ahead(one, now)]
    if not ahead:
        return None
    last = max(str(calendar.exported_until) for calendar in ahead)
    return f"The clock says {now:%Y-%m-%d}, but days up to {last} have been exported. Set the clock right."


def clock_leapt(connection: Connection, now: datetime) -> str | None:
    last = _last_day_seen(connection)
    if last is None or abs(now.date() - last) <= LONGEST_LEAP:
        return None
    return (
        f"The clock says {now:%Y-%m-%d}, and the archive was last kept on {last}. Nothing was done, as a "
        "wrong clock would publish the wrong days. Set the clock right."
    )


def _last_day_seen(connection: Connection) -> date | None:
    """Before the first round, the day of the last change tells, if there are days to publish."""
    if last := rounds.last_day(connection):
        return last
    return journal.last_day(connection) if calendars.picked(connection) else None


def _has_run_dry(connection: Connection, calendar: Calendar, last_round: datetime, now: datetime) -> bool:
    dates = queries.puzzles(connection, calendar)
    today = calendars.today(connection, calendar, now)
    if today in dates or today < min(dates):
        return False
    has_had_its_round = calendars.date_in_its_zone(connection, calendar, last_round) >= today
    lacks_yesterday_too = today - timedelta(1) not in dates
    return has_had_its_round or lacks_yesterday_too
