"""Which days the scheduler asks the host for, given the attempts so far."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from archive.dates import days_from
from archive.db import Archive, settings
from archive.sanalouhos import queries as query
from archive.sanalouhos.helsinki import helsinki_day
from archive.sanalouhos.sightings import Sighting
from archive.sanalouhos.tables import FOUND, LOADED_UNTIL, NO_BOARD, SCRAPING_SINCE
from jobs.runtime import clock
from jobs.sanalouhos.today import helsinki_today

MOST_LATE_ATTEMPTS = 10
_SLACK = timedelta(minutes=10)


def first_day(archive: Archive) -> date:
    """The day from which the scheduler wants boards: that of its first round, or where a loaded file ends."""
    with archive.writing() as connection:
        marks = [settings.get(connection, name) for name in (SCRAPING_SINCE, LOADED_UNTIL)]
        first = min([helsinki_today(), *(date.fromisoformat(mark) for mark in marks if mark)])
        settings.put(connection, SCRAPING_SINCE, first.isoformat())
    return first


def carry_on_after(archive: Archive, loaded: Sequence[Sighting]) -> None:
    """Have the scheduler ask for the days that were missed since these boards were dumped."""
    with archive.writing() as connection:
        stored = set() if query.are_made(connection) else {board.day for board in query.boards(connection)}
        days = [str(board.day) for board in loaded if board.day in stored]
        sure = [str(board.day) for board in loaded if board.day in stored and board.is_confirmed]
        if days:
            earlier = settings.get(connection, LOADED_UNTIL) or ""
            settings.put(connection, LOADED_UNTIL, max([earlier, min(days), *sure]))


def due_days(archive: Archive, since: date) -> list[date]:
    """Today, and the missing, unconfirmed and doubtful days whose wait is over."""
    now = clock.now()
    late = defaultdict(list)
    with archive.reading() as connection:
        days = {*days_from(since, helsinki_day(now)), *query.doubtful_days(connection)}
        days -= query.confirmed_days(connection)
        for attempt in query.open_attempts(connection):
            if helsinki_day(attempt.attempted_at) > attempt.day:
                late[attempt.day].append(attempt)
        sound = query.sound_answers(connection) if late else []
    return [day for day in sorted(days) if _is_due(late[day], sound, now)]


def _is_due(late: Sequence[query.Attempt], sound: Sequence[tuple[date, int]], now: datetime) -> bool:
    """`late` are the attempts for a day after it had passed. `sound` are all in which the host gave a
    board."""
    if not late or late[-1].outcome == FOUND:
        return True
    last = late[-1]
    tries = len(late)
    waited = now + _SLACK - last.attempted_at
    has_answered_since = bool(sound) and sound[-1][1] > last.id
    if has_answered_since and _met_an_unwell_host(last, sound):  # so the day is never given up
        return tries < 2 * MOST_LATE_ATTEMPTS or waited >= timedelta(days=1)
    doubling_wait = timedelta(hours=2 ** min(tries - 1, MOST_LATE_ATTEMPTS))
    return tries < MOST_LATE_ATTEMPTS and waited >= doubling_wait


def _met_an_unwell_host(attempt: query.Attempt, sound: Sequence[tuple[date, int]]) -> bool:
    """A "no board" is believed only from a host that had given the board of the day it was asked on."""
    asked_on = helsinki_day(attempt.attempted_at)
    was_up_to_date = any(day == asked_on and number < attempt.id for day, number in reversed(sound))
    return attempt.outcome != NO_BOARD or not was_up_to_date
