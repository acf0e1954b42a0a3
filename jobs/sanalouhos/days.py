"""Fill days with boards: by hand, from the host, or on schedule."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from archive.db import Archive, sanalouhos
from archive.errors import ArchiveError, InputError
from archive.query import sanalouhos as query
from archive.sanalouhos.sightings import BROWSER, MADE, Action, Sighting, decide
from jobs.runtime import clock
from jobs.runtime.runs import exclusive, fail_if_any, recorded
from jobs.sanalouhos.due_days import due_days, first_day
from jobs.sanalouhos.scrape import AUTO, Scraper
from jobs.sanalouhos.solve import JOB, solve_missing
from jobs.sanalouhos.sources import TITLES, Host
from jobs.sanalouhos.store import BoardConflictError, refuse_to_mix, store_board
from jobs.words.resolve import Choice
from jobs.words.store import LOCK


def add(
    archive: Archive,
    choice: Choice,
    sightings: Sequence[Sighting],
    *,
    solves_again: bool = False,
    replaces_board: bool = False,
) -> None:
    """Store and solve boards that were given by hand. A conflict on one day does not hold up the others."""
    _refuse_the_future([sighting.day for sighting in sightings if sighting.source != MADE])
    with recorded(archive, JOB) as run:
        days, troubles = set(), list[ArchiveError]()
        for sighting in sightings:
            try:
                if store_board(archive, run, sighting, replaces_board=replaces_board).action == Action.REFUSE:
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
    if source == BROWSER and list(days) != [clock.helsinki_today()]:
        raise InputError("The page shows only today's board. Past days need --source api.")
    with recorded(archive, JOB) as run:
        with archive.reading() as connection:
            refuse_to_mix(connection, is_made=False)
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


def remove(archive: Archive, day: date) -> None:
    with recorded(archive, JOB) as run, exclusive(archive, LOCK), archive.writing() as connection:
        letters = query.board(connection, day).letters
        sanalouhos.remove_board(connection, day, clock.now())
        run.note(f"Removed the board of {day}. {letters} is kept on record.")


def move(archive: Archive, day: date, new_day: date, *, replaces_board: bool = False) -> None:
    """Whoever moves a board vouches for its new date."""
    with recorded(archive, JOB) as run, exclusive(archive, LOCK), archive.writing() as connection:
        letters = query.board(connection, day).letters
        others = query.sightings(connection, new_day, letters)
        moved = replace(others.pop(day), day=new_day, is_confirmed=True, seen_at=None, is_doubtful=False)
        _refuse_the_future([] if moved.source == MADE else [new_day])
        if day == new_day:
            raise InputError(f"The board is at {day} already.")
        if others.pop(new_day, None) and not replaces_board:
            raise InputError(f"{new_day} already has a board. To replace it, add --replace.")
        sanalouhos.move_board(connection, day, moved, clock.now())
        for twin in decide(None, moved, others.values()).doubted_days:
            sanalouhos.update_board(connection, others[twin].doubted())
        run.note(f"Moved the board of {day} to {new_day}. The old entry is kept on record.")


def _refuse_the_future(days: Sequence[date]) -> None:
    if days and max(days) > clock.helsinki_today():
        raise InputError(f"{max(days)} has not come yet in Helsinki.")
