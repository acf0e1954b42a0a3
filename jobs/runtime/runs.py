"""The record of every run, and the lock that keeps two apart."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection

from archive.days.values import DayChange
from archive.db import Archive, runs
from archive.errors import ArchiveError, DatabaseError, InputError, MissingError
from jobs.runtime import clock

log = logging.getLogger(__name__)


@dataclass
class Run:
    notes: list[str] = field(default_factory=list)
    changed_days: list[DayChange] = field(default_factory=list)
    _held: list[str] | None = None

    def note(self, message: str) -> None:
        """Tell the user, and keep it for `job_runs`."""
        self.tell(message)
        self.notes.append(message)

    def tell(self, message: str) -> None:
        """For what is no change to the archive."""
        if self._held is None:
            log.info(message)
        else:
            self._held.append(message)

    @contextmanager
    def undone_on_error(self) -> Iterator[None]:
        """Around a transaction, so that nothing is told of changes that are then rolled back."""
        note_count = len(self.notes)
        change_count = len(self.changed_days)
        self._held = []
        try:
            yield
        except BaseException:
            del self.notes[note_count:], self.changed_days[change_count:], self._held[:]
            raise
        finally:
            held = self._held
            self._held = None
            for message in held:
                self.tell(message)


@contextmanager
def recorded(archive: Archive, job: str, work: str = "") -> Iterator[Run]:
    """Run a job once no rival is at the same `work`, and record how it went."""
    lock_name = f"{job}-{work}" if work else job
    with exclusive(archive, lock_name):
        with archive.writing() as connection:
            run_id = runs.start(connection, job, lock_name, clock.now())

        run = Run()
        try:
            yield run
        except BaseException as error:
            with (
                suppress(DatabaseError),
                archive.writing() as connection,
            ):  # the first error is the one to tell
                _record_error(connection, run_id, run, error)
            raise
        with archive.writing() as connection:
            runs.finish(connection, run_id, runs.SUCCEEDED, _summary(run.notes), clock.now())


def _record_error(connection: Connection, run_id: int, run: Run, error: BaseException) -> None:
    """A command that refuses its input has told its user, so `status` need not count it as failed."""
    if not isinstance(error, InputError | MissingError):
        status = runs.FAILED if isinstance(error, Exception) else runs.INTERRUPTED
        runs.finish(connection, run_id, status, describe(error), clock.now())
    elif run.notes:
        runs.finish(
            connection, run_id, runs.SUCCEEDED, f"{_summary(run.notes)} Refused: {error}", clock.now()
        )
    else:
        runs.forget(connection, run_id)


def record_failure(archive: Archive, job: str, error: Exception, since: datetime) -> None:
    """For the scheduler. Nobody sees its errors but through `status`, so each one counts as a failed run."""
    with archive.writing() as connection:
        if not runs.has_failed(connection, job, since):
            run_id = runs.start(connection, job, f"{job}-failure", since)
            runs.finish(connection, run_id, runs.FAILED, describe(error), clock.now())


def exclusive(archive: Archive, lock_name: str) -> AbstractContextManager[None]:
    has_told = False

    def wait(seconds: float) -> None:
        nonlocal has_told
        if not has_told:
            log.info("Waiting for another run to finish the same work (%s).", lock_name)
            has_told = True
        clock.sleep(seconds)

    return archive.lock(lock_name, wait)


def fail_if_any(troubles: Sequence[ArchiveError]) -> None:
    """For a job that goes on past its troubles, and tells them all at the end."""
    if troubles:
        kind = InputError if all(isinstance(trouble, InputError) for trouble in troubles) else ArchiveError
        raise kind("\n".join(map(str, troubles)))


def describe(error: BaseException) -> str:
    if isinstance(error, ArchiveError):
        return str(error)
    return (
        f"{type(error).__name__}: {error}" if isinstance(error, Exception) else "Stopped before it finished."
    )


def _summary(notes: list[str], most: int = 8) -> str:
    more = [f"(And {len(notes) - most:,} more.)"] if len(notes) > most else []
    return " ".join(notes[:most] + more)
