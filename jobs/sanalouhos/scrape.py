"""Ask the site for boards: politely, and with every attempt on record."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from urllib.parse import urlsplit

from archive.db import Archive, settings
from archive.db.sanalouhos import DOUBTFUL, FAILED, FOUND, NO_BOARD, save_attempt
from archive.errors import ArchiveError
from archive.query import sanalouhos as query
from archive.sanalouhos.sightings import API, BROWSER, Sighting
from jobs.runtime import clock
from jobs.runtime.patience import TransientError
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run
from jobs.sanalouhos.sources import NoBoardError, Site
from jobs.sanalouhos.store import BoardConflictError, store_board

AUTO = "auto"
MOST_IN_A_ROW = {FAILED: 3, NO_BOARD: 31, DOUBTFUL: 31}
"""How many attempts in a row with each outcome end a visit."""
_IN_WORDS = {FAILED: "failed", NO_BOARD: "had no board", DOUBTFUL: "had another day's board"}


@dataclass
class Scraper:
    """One visit to the site."""

    archive: Archive
    run: Run
    site: Site
    source: str = AUTO
    asks_again: bool = False
    """Whether to ask for confirmed days too, and to replace a board that differs."""
    today: date = field(default_factory=clock.helsinki_today)
    troubles: dict[date, list[str]] = field(default_factory=lambda: defaultdict(list))
    """What went wrong on each day."""
    _doubted: dict[date, str] = field(default_factory=dict)
    _outcomes: list[str] = field(default_factory=list)

    def scrape(self, days: Sequence[date], *, may_lack_past_days: bool) -> list[ArchiveError]:
        """Returns the troubles. Today goes first, but its page last, to have boards to compare it with."""
        with self.archive.reading() as connection:
            confirmed = query.confirmed_days(connection)
        wanted = sorted((day for day in days if self.asks_again or day not in confirmed), reverse=True)
        if wanted and (until := self._asked_to_wait()):
            self.troubles[wanted[0]].append(
                f"The site asked for no requests before {until:%Y-%m-%d %H:%M:%S} UTC."
            )
        elif self.source == BROWSER:
            for day in wanted:
                self._attempt(day, BROWSER, self._read_page)
        else:
            self._ask_api(wanted, may_lack_past_days)
            self._ask_api(self._cleared(), may_lack_past_days)
            if self.source == AUTO and self.today in self.troubles:
                self._fall_back(wanted)
            elif self.source == AUTO and self.today in self._doubted:
                self._fall_back(wanted)
                self._forgive(self.today)
        return [ArchiveError(trouble) for troubles in self.troubles.values() for trouble in troubles]

    def _ask_api(self, days: Sequence[date], may_lack_past_days: bool) -> None:
        with progress("Fetching boards", len(days)) as advance:
            for day in days:
                if reason := self._reason_to_stop():
                    self.troubles[day].append(f"Stopped before {day}: {reason}.")
                else:
                    self._attempt(day, API, self._read_api)
                if self._outcomes[-1:] == [NO_BOARD] and may_lack_past_days and day < self.today:
                    self._forgive(day)
                if reason:
                    return
                advance()

    def _cleared(self) -> list[date]:
        """The days that were doubted for another day's board, which this visit has corrected since."""
        with self.archive.reading() as connection:
            doubted = self._doubted.items()
            return [
                day for day, letters in doubted if query.sightings(connection, day, letters).keys() == {day}
            ]

    def _fall_back(self, asked: Sequence[date]) -> None:
        """The API gave no sound board for today, so the page must, unless it has done so already."""
        if (board := self._board(self.today)) and not board.is_doubtful:
            if not board.is_confirmed:
                self._forgive(self.today)
            return
        yesterday = self.today - timedelta(1)
        if self._outcomes[:1] == [NO_BOARD] and not self._board(yesterday) and yesterday not in asked:
            self._ask_api([yesterday], may_lack_past_days=True)  # to tell whether the page has rolled over
        if not self._asked_to_wait() and self._attempt(self.today, BROWSER, self._read_page):
            self._forgive(self.today)

    def _attempt(self, day: date, source: str, fetch: Callable[[date], Sighting]) -> bool:
        if self._outcomes:
            clock.sleep(self.site.patience.pause)
        try:
            sighting = fetch(day)
        except ArchiveError as error:
            self._record_failure(day, source, error)
            return False
        try:
            decision = store_board(self.archive, self.run, sighting, replaces_board=self.asks_again)
        except BoardConflictError as error:
            self.troubles[day].append(str(error))
            self._record(day, source, FOUND, sighting.letters)
            return False
        if decision.board.is_doubtful:
            self._doubted[day] = sighting.letters
        self._record(day, source, DOUBTFUL if decision.board.is_doubtful else FOUND, sighting.letters)
        return True

    def _read_api(self, day: date) -> Sighting:
        from jobs.sanalouhos.sources import api

        return api.fetch(self.site, day)

    def _read_page(self, day: date) -> Sighting:
        from jobs.sanalouhos.sources import browser

        sighting = browser.fetch(self.site, day)
        if clock.helsinki_today() != day:
            raise NoBoardError("midnight passed while it loaded, so its board may be either day's")
        with self.archive.reading() as connection:
            if earlier := query.sightings(connection, day, sighting.letters).keys() - {day}:
                raise NoBoardError(f"it has not rolled over, and still shows the board of {max(earlier)}")
        return sighting

    def _board(self, day: date) -> query.Board | None:
        with self.archive.reading() as connection:
            return next(iter(query.boards(connection, day)), None)

    def _record_failure(self, day: date, source: str, error: ArchiveError) -> None:
        cause = str(error).rstrip(".")
        self.troubles[day].append(f"{day}, {'the API' if source == API else 'the page'}: {cause}.")
        self._record(day, source, NO_BOARD if isinstance(error, NoBoardError) else FAILED, cause)
        if isinstance(error, TransientError) and error.retry_after:
            until = clock.now() + timedelta(seconds=error.retry_after)
            with self.archive.writing() as connection:
                settings.put(connection, self._wait_setting, until.isoformat())

    def _record(self, day: date, source: str, outcome: str, message: str) -> None:
        self._outcomes.append(outcome)
        with self.archive.writing() as connection:
            save_attempt(connection, day, source, outcome, message, clock.now())

    def _forgive(self, day: date) -> None:
        """The day's troubles are worth a note, but they do not fail the run."""
        for trouble in self.troubles.pop(day, ()):
            self.run.note(trouble)

    def _reason_to_stop(self) -> str | None:
        for outcome, most in MOST_IN_A_ROW.items():
            if self._outcomes[-most:] == [outcome] * most:
                return f"{most} days in a row {_IN_WORDS[outcome]}"
        return "the site asked for a wait" if self._asked_to_wait() else None

    def _asked_to_wait(self) -> datetime | None:
        with self.archive.reading() as connection:
            stored = settings.get(connection, self._wait_setting)
        until = datetime.fromisoformat(stored) if stored else None
        return until if until and until > clock.now() else None

    @property
    def _wait_setting(self) -> str:
        return f"{settings.NO_REQUESTS_BEFORE} {urlsplit(self.site.url).netloc.rpartition('@')[2]}"
