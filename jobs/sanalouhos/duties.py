"""What Sanalouhos offers to the scheduler, to a restore and to a list that changes."""

from datetime import date

from archive.db import Archive
from archive.words import FINNISH
from jobs.sanalouhos import days, made_days, solve
from jobs.sanalouhos.calendar import BoardCalendar
from jobs.sanalouhos.sources import Host
from jobs.words.resolve import Choice

CALENDAR = BoardCalendar
solve_again = solve.refresh
recompute = solve.recompute


def catch_up(
    archive: Archive,
    *,
    makes_boards: bool,
    word_list: str | None,
    plan_days: int,
    site: Host,
    since: date | None,
    **_: object,
) -> None:
    if makes_boards:
        made_days.catch_up(archive, word_list, plan_days)
    else:
        days.catch_up(archive, Choice("kotus", FINNISH), site, since)
