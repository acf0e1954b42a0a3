"""What `status` says of made Sanalouhos boards."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import Connection

from archive.db import settings
from archive.formatting import plural
from archive.query import calendars, sanalouhos

_UNTIL_THE_NEXT_ROUND = timedelta(1)


def problems(connection: Connection, now: datetime) -> Iterator[str]:
    boards = sanalouhos.boards(connection) if sanalouhos.are_made(connection) else []
    if broken := [board for board in boards if board.counts and not board.counts.solution_count]:
        yield (
            f"{plural(len(broken), 'made board')} cannot be solved with {broken[-1].word_list}, the last on "
            f"{broken[-1].day}. Put back the words that were dropped, or use sanalouhos veto."
        )
    spare = _UNTIL_THE_NEXT_ROUND if calendars.scheduled(connection, "sanalouhos") else timedelta()
    has_run_out = boards and boards[-1].day + spare < sanalouhos.today(connection, now)
    if has_run_out and settings.get(connection, settings.ROUNDS):
        yield (
            f"The made boards ran out on {boards[-1].day}. "
            "Make more with sanalouhos make --from, or with schedule --make-boards."
        )
