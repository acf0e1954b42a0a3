"""Fill days with boards: by hand, from the host, or on schedule."""

from collections.abc import Sequence
from datetime import date

from archive.days.values import MADE
from archive.db import Archive
from archive.errors import ArchiveError, InputError
from archive.sanalouhos import queries as query
from archive.sanalouhos.sightings import BROWSER, Action, Sighting
from jobs.runtime.runs import fail_if_any, recorded
from jobs.sanalouhos.due_days import due_days, first_day
from jobs.sanalouhos.scrape import AUTO, Scraper
from jobs.sanalouhos.solve import JOB, solve_missing
from jobs.sanalouhos.sources import TITLES, Host
from jobs.sanalouhos.store import BoardConflictError, refuse_to_mix, store_board, store_made_board
from jobs.sanalouhos.today import helsinki_today
from jobs.words.resolve import Choice


def add(
    archive: Archive,
    choice: Choice,
    sightings: Sequence[Sighting],
    *,
    solves_again: bool = False,
    replaces_board: bool = False,
) -> None:
    """Store and solve boards that were given by hand. A conflict on one day does not hold up the others."""
    are_made = any(sighting.source == MADE for sighting in sightings)
    _refuse_the_future([] if are_made else [sighting.day for sighting in sightings])
    with recorded(archive, JOB) as run:
        days = set()
        troubles = list[ArchiveError]()
        for sighting in sightings:
            try:
                if are_made:
                    store_made_board(archive, run, sighting, replaces_board=replaces_board)
                elif (
                    store_board(archive, run, sighting, replaces_board=replaces_board).action == Action.REFUSE
                ):
                    raise BoardConflictError(
                        f"The board given for {sighting.day} is doubtful, and was left out."
                    )
                days.add(sighting.day)
            except BoardConflictError as error:
                troubles.append(error)
        fail_if_any(troubles + solve_missing(archive, run, choice, days, solves_again=solves_again))


def fetch(
    archive: Archive,
    choice: Choice,
    host: Host,
    days: Sequence[date],
    source: str = AUTO,
    *,
    solves_again: bool = False,
    asks_again: bool = False,
) -> None:
    """Scrape, store and solve. Among several days, a past one with no board is no failure."""
    if source not in (AUTO, *TITLES):
        raise InputError(f"There is no source called {source!r}. Choose from {AUTO}, {', '.join(TITLES)}.")
    _refuse_the_future(days)
    if source == BROWSER and list(days) != [helsinki_today()]:
        raise InputError("The page shows only today's board. Past days need --source api.")
    with recorded(archive, JOB) as run:
        with archive.reading() as connection:
            refuse_to_mix(connection, is_real=True)
        troubles = Scraper(archive, run, host, source, asks_again).scrape(
            days, may_lack_past_days=len(days) > 1
        )
        fail_if_any(troubles + solve_missing(archive, run, choice, days, solves_again=solves_again))


def catch_up(archive: Archive, choice: Choice, host: Host, since: date | None = None) -> None:
    """The scheduled job: today, and the days missed since `since` or since this job's first run."""
    with recorded(archive, JOB) as run:
        with archive.reading() as connection:
            if query.are_made(connection):
                return
        first = first_day(archive)
        days = due_days(archive, since or first)
        troubles = Scraper(archive, run, host).scrape(days, may_lack_past_days=True)
        fail_if_any(troubles + solve_missing(archive, run, choice, days))


def _refuse_the_future(days: Sequence[date]) -> None:
    if days and max(days) > helsinki_today():
        raise InputError(f"{max(days)} has not come yet in Helsinki.")
