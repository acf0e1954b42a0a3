"""Tell `status` which boards the archive has, and which it should have had."""

from datetime import date, datetime, timedelta

from sqlalchemy import Connection

from archive.dates import days_from
from archive.days.values import stretches
from archive.games import Holdings
from archive.sanalouhos import queries
from archive.sanalouhos.helsinki import helsinki_day

GRACE = timedelta(hours=3)
"""The day's board may be missing for this long after midnight in Helsinki."""


def holdings(connection: Connection, now: datetime) -> Holdings:
    boards = queries.boards(connection)
    troubled = {
        "missing": _missing_days(connection, {board.day for board in boards}, now),
        "unsolved": [board.day for board in boards if board.counts is None],
        "unconfirmed": [board.day for board in boards if not board.is_confirmed],
        "doubtful": [board.day for board in boards if board.is_doubtful],
    }
    facts = {
        "sanalouhos_board_count": len(boards),
        "is_overdue": is_overdue(connection, now),
        **{f"{trouble}_days": days for trouble, days in troubled.items()},
    }
    lines = [f"Sanalouhos boards {trouble}: {stretches(days)}" for trouble, days in troubled.items() if days]
    return Holdings(facts, lines)


def is_overdue(connection: Connection, now: datetime) -> bool:
    since = queries.first_scraped_day(connection)
    due = helsinki_day(now - GRACE)
    if since is None or since > due:
        return False
    latest = [*queries.boards(connection, due), *queries.boards(connection, helsinki_day(now))]
    return all(board.is_doubtful for board in latest)


def _missing_days(connection: Connection, stored: set[date], now: datetime) -> list[date]:
    if since := queries.first_scraped_day(connection):
        wanted = days_from(since, helsinki_day(now - GRACE))
    else:
        wanted = days_from(min(stored), max(stored)) if stored else []
    return [day for day in wanted if day not in stored]
