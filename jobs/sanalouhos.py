"""The Sanalouhos job: get boards, commit them, and then solve what is unsolved."""

from collections.abc import Iterable, Sequence
from datetime import date

from archive.db import Archive, settings
from archive.db.sanalouhos import BROWSER, Sighting
from archive.errors import ArchiveError, InputError
from jobs import boards, clock
from jobs.runs import recorded
from jobs.scrape import AUTO, Scraper, due_days
from jobs.sources import Site

JOB = "sanalouhos"


def add(
    archive: Archive, sightings: Iterable[Sighting], spec: str | None = None, *, may_replace: bool = False
) -> list[date]:
    """Store and solve boards that were given by hand. A conflict on one day does not hold up the others."""
    with recorded(archive, JOB) as run:
        days, troubles = [], []
        for sighting in sightings:
            try:
                boards.store_board(archive, run, sighting, may_replace=may_replace)
                days.append(sighting.day)
            except boards.BoardConflictError as error:
                troubles.append(str(error))
        _fail_if_any(troubles + boards.solve_missing(archive, run, spec, days, may_replace=may_replace))
        return days


def fetch(
    archive: Archive,
    site: Site,
    days: Sequence[date],
    source: str = AUTO,
    spec: str | None = None,
    *,
    may_replace: bool = False,
) -> None:
    """Scrape, store and solve. Among several days, a past one with no board is no failure."""
    today = clock.helsinki_today()
    if max(days) > today:
        raise InputError(f"{max(days)} has not come yet in Helsinki.")
    if source == BROWSER and list(days) != [today]:
        raise InputError("The page shows only today's board. Past days need --source api.")
    with recorded(archive, JOB) as run:
        scraper = Scraper(archive, run, site, source, may_replace)
        scraper.scrape(days, may_lack_past_days=len(days) > 1)
        _solve_after(scraper, spec, days)


def catch_up(archive: Archive, site: Site, since: date | None = None) -> None:
    """The scheduled job: today, and the days missed since `since` or since this job's first run."""
    with recorded(archive, JOB) as run:
        first_run = _first_run(archive)
        scraper = Scraper(archive, run, site)
        scraper.scrape(due_days(archive, since or first_run), may_lack_past_days=True)
        _solve_after(scraper)


def refresh(archive: Archive) -> None:
    """Solve again the boards whose word list has changed, if there are any."""
    if boards.outdated(archive):
        with recorded(archive, JOB) as run:
            _fail_if_any(boards.solve_outdated(archive, run))


def _first_run(archive: Archive) -> date:
    with archive.writing() as connection:
        first = settings.get(connection, settings.SCRAPING_SINCE) or clock.helsinki_today().isoformat()
        settings.put(connection, settings.SCRAPING_SINCE, first)
    return date.fromisoformat(first)


def _solve_after(scraper: Scraper, spec: str | None = None, days: Sequence[date] = ()) -> None:
    unsolved = boards.solve_missing(scraper.archive, scraper.run, spec, days, may_replace=scraper.may_replace)
    _fail_if_any([trouble for troubles in scraper.troubles.values() for trouble in troubles] + unsolved)


def _fail_if_any(troubles: list[str]) -> None:
    if troubles:
        raise ArchiveError("\n".join(troubles))
