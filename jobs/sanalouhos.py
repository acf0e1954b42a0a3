"""The Sanalouhos job: get boards, commit them, and then solve what is unsolved."""

from collections.abc import Sequence
from datetime import date

from archive.db import Archive, settings
from archive.db.sanalouhos import BROWSER, Sighting
from archive.errors import InputError
from jobs import boards, clock
from jobs.boards import JOB
from jobs.due_days import due_days
from jobs.runs import fail_if_any, recorded
from jobs.scrape import AUTO, Scraper
from jobs.sources import Site


def add(
    archive: Archive, sightings: Sequence[Sighting], spec: str | None = None, *, may_replace: bool = False
) -> list[date]:
    """Store and solve boards that were given by hand. A conflict on one day does not hold up the others."""
    _refuse_the_future([sighting.day for sighting in sightings])
    with recorded(archive, JOB) as run:
        days, troubles = [], []
        for sighting in sightings:
            try:
                boards.store_board(archive, run, sighting, may_replace=may_replace)
                days.append(sighting.day)
            except boards.BoardConflictError as error:
                troubles.append(str(error))
        fail_if_any(troubles + boards.solve_missing(archive, run, spec, days, may_replace=may_replace))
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
    _refuse_the_future(days)
    if source == BROWSER and list(days) != [clock.helsinki_today()]:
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


def _refuse_the_future(days: Sequence[date]) -> None:
    if days and max(days) > clock.helsinki_today():
        raise InputError(f"{max(days)} has not come yet in Helsinki.")


def _first_run(archive: Archive) -> date:
    with archive.writing() as connection:
        first = settings.get(connection, settings.SCRAPING_SINCE) or clock.helsinki_today().isoformat()
        settings.put(connection, settings.SCRAPING_SINCE, first)
    return date.fromisoformat(first)


def _solve_after(scraper: Scraper, spec: str | None = None, days: Sequence[date] = ()) -> None:
    unsolved = boards.solve_missing(scraper.archive, scraper.run, spec, days, may_replace=scraper.may_replace)
    fail_if_any([trouble for troubles in scraper.troubles.values() for trouble in troubles] + unsolved)
