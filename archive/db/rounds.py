"""When the scheduler last made a round, and so when the next one is overdue."""

import json
from datetime import date, datetime, timedelta
from itertools import pairwise

from sqlalchemy import Connection

from archive.db import settings

_REMEMBERED = 4
_SPARE = timedelta(hours=3)
_AFTER_A_FIRST_ROUND = timedelta(hours=26)


def record(connection: Connection, now: datetime, interval: timedelta | None) -> None:
    """Without an interval, as under cron, the longest recent gap between rounds stands for it."""
    earlier = json.loads(settings.get(connection, settings.ROUNDS) or "{}").get("times", [])
    times = [*map(datetime.fromisoformat, earlier), now][-_REMEMBERED:]
    gaps = [later - before for before, later in pairwise(times)]
    wait = 3 * interval if interval else max(2 * max(gaps), _SPARE) if gaps else _AFTER_A_FIRST_ROUND
    value = {"times": [time.isoformat() for time in times], "next_by": (now + wait).isoformat()}
    settings.put(connection, settings.ROUNDS, json.dumps(value))
    settings.put(connection, settings.LAST_ROUND_DAY, now.date().isoformat())


def last(connection: Connection) -> datetime | None:
    """The time of the last round on this machine."""
    value = json.loads(settings.get(connection, settings.ROUNDS) or "null")
    return datetime.fromisoformat(value["times"][-1]) if value else None


def last_day(connection: Connection) -> date | None:
    """The day of the last round on any machine, in UTC."""
    value = settings.get(connection, settings.LAST_ROUND_DAY)
    return date.fromisoformat(value) if value else None


def stopped_since(connection: Connection, now: datetime) -> datetime | None:
    """The time of the last round, if the next is overdue."""
    value = json.loads(settings.get(connection, settings.ROUNDS) or "null")
    if value and now > datetime.fromisoformat(value["next_by"]):
        return datetime.fromisoformat(value["times"][-1])
    return None
