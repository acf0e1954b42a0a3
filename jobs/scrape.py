"""Ask the site for boards: politely, and with every attempt on record."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from archive.db import Archive, settings
from archive.db.sanalouhos import API, BROWSER, FAILED, FOUND, NO_BOARD, Sighting, save_attempt
from archive.errors import ArchiveError
from archive.query import sanalouhos as query
from archive.sanalouhos.calendar import days_from, helsinki_day
from jobs import clock, web
from jobs.boards import BoardConflictError, store_board
from jobs.progress import progress
from jobs.runs import Run
from jobs.sources import NoBoardError, Site, api

AUTO = "auto"
MOST_FAILURES_IN_A_ROW = 3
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
    """The wait doubles from an hour. It is cut short if the site was down then and has answered since."""
    if not late or len(late) >= MOST_LATE_ATTEMPTS:
        return not late
    last = late[-1]
    is_back = last.outcome == FAILED and last_found is not None and last_found > last.attempted_at
    return is_back or now + _SLACK >= last.attempted_at + timedelta(hours=2 ** (len(late) - 1))


@dataclass
class Scraper:
    """One visit to the site."""

    archive: Archive
    run: Run
    site: Site
    source: str = AUTO
    may_replace: bool = False
    troubles: dict[date, list[str]] = field(default_factory=lambda: defaultdict(list))
    """What went wrong on each day."""
    _failures_in_a_row: int = 0
    _has_asked: bool = False

    def scrape(self, days: Sequence[date], *, may_lack_past_days: bool) -> None:
        """Today goes first. Its page goes last, when the boards to compare it with are stored."""
        today = clock.helsinki_today()
        with self.archive.reading() as connection:
            stored = {board.day: board for board in query.boards(connection)}
        wanted = [
            day for day in days if self.may_replace or day not in stored or not stored[day].is_confirmed
        ]
        if wanted and (until := self._asked_to_wait()):
            self.troubles[wanted[-1]].append(
                f"The site asked for no requests before {until:%Y-%m-%d %H:%M:%S} UTC."
            )
            return
        if self.source != BROWSER:
            self._ask_api(sorted(wanted, reverse=True), today if may_lack_past_days else date.min)
        needs_page = self.source == BROWSER or (
            self.source == AUTO and today in self.troubles and today not in stored
        )
        if (
            today in wanted
            and needs_page
            and not self._asked_to_wait()
            and self._attempt(today, BROWSER, self._read_page)
        ) or (self.source == AUTO and today in stored and not stored[today].is_confirmed):
            self._forgive(today)

    def _ask_api(self, days: Sequence[date], may_lack_before: date) -> None:
        with progress("Fetching boards", len(days)) as advance:
            for day in days:
                if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW or self._asked_to_wait():
                    self.troubles[day].append(f"Stopped before {day}, to leave the site in peace.")
                    return
                if (
                    not self._attempt(day, API, api.fetch)
                    and not self._failures_in_a_row
                    and day < may_lack_before
                ):
                    self._forgive(day)
                advance()

    def _attempt(self, day: date, source: str, fetch: Callable[[Site, date], Sighting]) -> bool:
        if self._has_asked:
            clock.sleep(self.site.manners.pause)
        self._has_asked = True
        try:
            sighting = fetch(self.site, day)
        except ArchiveError as error:
            self._record_failure(day, source, error)
            return False
        self._failures_in_a_row = 0
        try:
            store_board(self.archive, self.run, sighting, may_replace=self.may_replace)
        except BoardConflictError as error:
            self.troubles[day].append(str(error))
            return False
        finally:
            with self.archive.writing() as connection:
                save_attempt(connection, day, source, FOUND, sighting.letters, clock.now())
        return True

    def _record_failure(self, day: date, source: str, error: ArchiveError) -> None:
        is_absent = isinstance(error, NoBoardError)
        self._failures_in_a_row = 0 if is_absent else self._failures_in_a_row + 1
        cause = str(error).rstrip(".")
        self.troubles[day].append(f"{day}, {'the API' if source == API else 'the page'}: {cause}.")
        with self.archive.writing() as connection:
            save_attempt(connection, day, source, NO_BOARD if is_absent else FAILED, cause, clock.now())
            if isinstance(error, web.PassingError) and error.retry_after:
                until = clock.now() + timedelta(seconds=error.retry_after)
                settings.put(connection, settings.NO_REQUESTS_BEFORE, until.isoformat())

    def _read_page(self, site: Site, today: date) -> Sighting:
        from jobs.sources import browser

        sighting = browser.fetch(site, today)
        if clock.helsinki_today() != today:
            raise NoBoardError("midnight passed while it loaded, so its board may be either day's")
        with self.archive.reading() as connection:
            for board in query.boards(connection):
                if board.day < today and board.letters == sighting.letters:
                    raise NoBoardError(f"it has not rolled over, and still shows the board of {board.day}")
        return sighting

    def _forgive(self, day: date) -> None:
        """The day's troubles are worth a note, but they do not fail the run."""
        for trouble in self.troubles.pop(day, ()):
            self.run.note(trouble)

    def _asked_to_wait(self) -> datetime | None:
        with self.archive.reading() as connection:
            stored = settings.get(connection, settings.NO_REQUESTS_BEFORE)
        until = datetime.fromisoformat(stored) if stored else None
        return until if until and until > clock.now() else None
