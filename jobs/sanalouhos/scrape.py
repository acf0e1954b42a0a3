"""Ask the host for boards: politely, and with every attempt on record."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from urllib.parse import urlsplit

from archive.db import Archive, settings
from archive.errors import ArchiveError
from archive.sanalouhos import queries as query
from archive.sanalouhos.sightings import API, BROWSER, Sighting
from archive.sanalouhos.tables import DOUBTFUL, FAILED, FOUND, NO_BOARD, NO_REQUESTS_BEFORE, save_attempt
from jobs.runtime import clock
from jobs.runtime.patience import TransientError
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run
from jobs.sanalouhos.sources import TITLES, Host, NoBoardError, look
from jobs.sanalouhos.store import BoardConflictError, store_board
from jobs.sanalouhos.today import helsinki_today

AUTO = "auto"
MOST_IN_A_ROW = {FAILED: 3, NO_BOARD: 31, DOUBTFUL: 31}
"""How many attempts in a row with each outcome end a visit."""
_IN_WORDS = {FAILED: "failed", NO_BOARD: "had no board", DOUBTFUL: "had another day's board"}


@dataclass(frozen=True)
class _Answer:
    """What came of asking for one day."""

    day: date
    outcome: str
    letters: str = ""
    trouble: str = ""


@dataclass(frozen=True)
class Scraper:
    """One visit to the host. Each step takes the answers so far, and returns them with its own added."""

    archive: Archive
    run: Run
    host: Host
    source: str = AUTO
    asks_again: bool = False
    """Whether to ask for confirmed days too, and to replace a board that differs."""
    today: date = field(default_factory=helsinki_today)

    def scrape(self, days: Sequence[date], *, may_lack_past_days: bool) -> list[ArchiveError]:
        """Returns the troubles that fail the run. The others are noted."""
        with self.archive.reading() as connection:
            confirmed = query.confirmed_days(connection)
        wanted = sorted((day for day in days if self.asks_again or day not in confirmed), reverse=True)
        if wanted and (until := self._asked_to_wait()):
            return [ArchiveError(f"The host asked for no requests before {until:%Y-%m-%d %H:%M:%S} UTC.")]
        troubles = []
        answers = self._visit(wanted)
        for answer in (answer for answer in answers if answer.trouble):
            if answer.day == self.today:
                is_excused = self.source == AUTO and self._has_today(answers)
            else:
                is_excused = answer.outcome == NO_BOARD and (may_lack_past_days or answer.day not in wanted)
            if is_excused:
                self.run.note(answer.trouble)
            else:
                troubles.append(ArchiveError(answer.trouble))
        return troubles

    def _visit(self, days: Sequence[date]) -> list[_Answer]:
        """Today goes first, but its page last, to have boards to compare it with."""
        if self.source == BROWSER:
            return [self._ask(BROWSER, day, []) for day in days]
        answers = self._ask_api(days, [])
        answers = self._ask_api(self._cleared(answers), answers)
        is_unsure = any(a.day == self.today and (a.trouble or a.outcome == DOUBTFUL) for a in answers)
        return self._fall_back(days, answers) if self.source == AUTO and is_unsure else answers

    def _ask_api(self, days: Sequence[date], earlier: list[_Answer]) -> list[_Answer]:
        answers = list(earlier)
        with progress("Fetching boards", len(days)) as advance:
            for day in days:
                if answers and (reason := self._reason_to_stop(answers)):
                    stop = _Answer(day, answers[-1].outcome, trouble=f"Stopped before {day}: {reason}.")
                    return [*answers, stop]
                answers.append(self._ask(API, day, answers))
                advance()
        return answers

    def _cleared(self, answers: list[_Answer]) -> list[date]:
        """The days that were doubted for another day's board, which this visit has corrected since."""
        doubted = [answer for answer in answers if answer.outcome == DOUBTFUL and answer.letters]
        with self.archive.reading() as connection:
            return [a.day for a in doubted if query.sightings(connection, a.day, a.letters).keys() == {a.day}]

    def _fall_back(self, asked: Sequence[date], answers: list[_Answer]) -> list[_Answer]:
        """The API gave no sound board for today, so the page must, unless it has done so already."""
        if (board := self._board(self.today)) and not board.is_doubtful:
            return answers
        yesterday = self.today - timedelta(1)
        if answers[0].outcome == NO_BOARD and not self._board(yesterday) and yesterday not in asked:
            answers = self._ask_api([yesterday], answers)  # to tell whether the page has rolled over
        return answers if self._asked_to_wait() else [*answers, self._ask(BROWSER, self.today, answers)]

    def _has_today(self, answers: list[_Answer]) -> bool:
        """Whether the page has stood in for the API, or the API gave at least a doubtful board."""
        board = self._board(self.today)
        is_from_the_page = board is not None and not board.is_confirmed and not board.is_doubtful
        return is_from_the_page or any((a.day, a.outcome) == (self.today, DOUBTFUL) for a in answers)

    def _ask(self, source: str, day: date, earlier: list[_Answer]) -> _Answer:
        if earlier:
            clock.sleep(self.host.patience.pause)
        try:
            sighting = self._look(source, day)
        except ArchiveError as error:
            self._note_a_wait(error)
            message = str(error).rstrip(".")
            outcome = NO_BOARD if isinstance(error, NoBoardError) else FAILED
            advice = f" {self.host.advice}" if (source, outcome) == (BROWSER, FAILED) else ""
            answer = _Answer(day, outcome, trouble=f"{day}, {TITLES[source]}: {message}.{advice}")
        else:
            message = sighting.letters
            answer = self._store(sighting)
        with self.archive.writing() as connection:
            save_attempt(connection, day, source, answer.outcome, message, clock.now())
        return answer

    def _look(self, source: str, day: date) -> Sighting:
        """The page carries no date, so it is believed only if nothing speaks for another day."""
        sighting = look(source, self.host, day)
        if source == API:
            return sighting
        if helsinki_today() != day:
            raise NoBoardError("midnight passed while it loaded, so its board may be either day's")
        with self.archive.reading() as connection:
            if earlier := query.sightings(connection, day, sighting.letters).keys() - {day}:
                raise NoBoardError(f"it has not rolled over, and still shows the board of {max(earlier)}")
        return sighting

    def _store(self, sighting: Sighting) -> _Answer:
        found = _Answer(sighting.day, FOUND, sighting.letters)
        try:
            decision = store_board(self.archive, self.run, sighting, replaces_board=self.asks_again)
        except BoardConflictError as error:
            return replace(found, trouble=str(error))
        return replace(found, outcome=DOUBTFUL) if decision.board.is_doubtful else found

    def _board(self, day: date) -> query.Board | None:
        with self.archive.reading() as connection:
            return next(iter(query.boards(connection, day)), None)

    def _reason_to_stop(self, answers: list[_Answer]) -> str | None:
        for outcome, most in MOST_IN_A_ROW.items():
            if [answer.outcome for answer in answers[-most:]] == [outcome] * most:
                return f"{most} days in a row {_IN_WORDS[outcome]}"
        return "the host asked for a wait" if self._asked_to_wait() else None

    def _note_a_wait(self, error: ArchiveError) -> None:
        if isinstance(error, TransientError) and error.retry_after:
            until = clock.now() + timedelta(seconds=error.retry_after)
            with self.archive.writing() as connection:
                settings.put(connection, self._wait_setting, until.isoformat())

    def _asked_to_wait(self) -> datetime | None:
        with self.archive.reading() as connection:
            stored = settings.get(connection, self._wait_setting)
        until = datetime.fromisoformat(stored) if stored else None
        return until if until and until > clock.now() else None

    @property
    def _wait_setting(self) -> str:
        return f"{NO_REQUESTS_BEFORE} {urlsplit(self.host.url).netloc.rpartition('@')[2]}"
