"""Which days the scheduler asks the site for, given the attempts so far."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from archive.dates import days_from, helsinki_day
from archive.db import Archive
from archive.db.sanalouhos import FAILED, FOUND
from archive.query import sanalouhos as query
from archive.sanalouhos.sightings import API
from jobs.runtime import clock

MOST_LATE_ATTEMPTS = 10
_SLACK = timedelta(minutes=10)


def due_days(archive: Archive, since: date) -> list[date]:
    """The days that the scheduler asks for now: today, and the past ones whose wait is over."""
    now = clock.now()
    with archive.reading() as connection:
        attempts = [attempt for attempt in query.attempts(connection) if attempt.source == API]
    last_found = max((attempt.attempted_at for attempt in attempts if attempt.outcome == FOUND), default=None)
    late = defaultdict(list)
    for attempt in attempts:
        if helsinki_day(attempt.attempted_at) > attempt.day:
            late[attempt.day].append(attempt)
    return [day for day in days_from(since, helsinki_day(now)) if _is_due(late[day], last_found, now)]


def _is_due(late: Sequence[query.Attempt], last_found: datetime | None, now: datetime) -> bool:
    """The wait doubles from an hour. A day that met an outage gets further tries once the site answers."""
    if not late:
        return True
    last = late[-1]
    if last.outcome == FAILED and last_found is not None and last_found > last.attempted_at:
        return len(late) < 2 * MOST_LATE_ATTEMPTS
    if len(late) >= MOST_LATE_ATTEMPTS:
        return False
    return now + _SLACK >= last.attempted_at + timedelta(hours=2 ** (len(late) - 1))
