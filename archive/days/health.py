"""What `status` and a round say of the calendars."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import Connection

from archive import games
from archive.days import queries
from archive.days.values import Calendar, stretches
from archive.db import rounds
from archive.query import words

LONGEST_LEAP = timedelta(days=400)
_TRUST = "puzzle-archive schedule --once --trust-clock"


def kept_calendars(connection: Connection, game: games.DailyGame) -> list[Calendar]:
    """Those that a round keeps filled. A side calendar ends with its list."""
    usual = queries.find(connection, game)
    return [
        calendar
        for calendar in queries.all_calendars(connection, game.name)
        if not calendar.is_scraped
        and queries.has_days(connection, calendar)
        and (calendar == usual or words.find(connection, calendar.word_list))
    ]


def problems(connection: Connection, now: datetime) -> Iterator[str]:
    yield from clock_behind(connection, now)
    last_round = rounds.last(connection)
    for game in games.daily_games() if last_round else ():
        for calendar in kept_calendars(connection, game):
            dates, today = queries.puzzles(connection, calendar), queries.today(connection, calendar, now)
            # Just after midnight, today's puzzle may still wait for the next round.
            is_due = last_round and queries.date_in_its_zone(connection, calendar, last_round) >= today
            if min(dates) < today not in dates and (is_due or today - timedelta(1) not in dates):
                yield none_for(connection, calendar, game, now)


def remarks(connection: Connection, now: datetime) -> Iterator[str]:
    for game in games.daily_games():
        for calendar in kept_calendars(connection, game):
            yield from empty_days(connection, calendar, game, now)


def none_for(connection: Connection, calendar: Calendar, game: games.DailyGame, now: datetime) -> str:
    remedy = "words default NAME" if game.has_a_calendar_for_each_list else f"{game.name} plan --words NAME"
    return (
        f"There is no {game.noun} for today, {queries.today(connection, calendar, now)}, from "
        f"{calendar.word_list}. If that list has run out, add words to it, or go on with another: "
        f"puzzle-archive {remedy}"
    )


def empty_days(
    connection: Connection, calendar: Calendar, game: games.DailyGame, now: datetime
) -> Iterator[str]:
    if gaps := queries.gaps(connection, calendar, now):
        yield (
            f"Between its published days, {calendar.word_list} has no {game.noun} for {stretches(gaps)}. "
            "If readers had puzzles on those days, the archive was put back to an older state. "
            f"To fill them anew: puzzle-archive {game.name} plan --from {gaps[0]}"
        )


def clock_behind(connection: Connection, now: datetime) -> Iterator[str]:
    if ahead := queries.ahead_of_the_clock(connection, now):
        yield (
            f"The clock says {now:%Y-%m-%d}, but days up to {max(str(one.exported_until) for one in ahead)} "
            f"have been exported. Set the clock right. If it is right, take those days back: {_TRUST}"
        )


def clock_leapt(connection: Connection, now: datetime) -> Iterator[str]:
    if (last := rounds.last_day(connection)) and now.date() - last > LONGEST_LEAP:
        yield (
            f"The clock says {now:%Y-%m-%d}, and the last round was on {last}. Nothing was done, as a wrong "
            f"clock would publish the coming days. If the clock is right, run: {_TRUST}"
        )
