"""The record of every run, and the lock that keeps two apart."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from sqlalchemy import Connection

from archive.db import Archive, runs
from archive.errors import ArchiveError, DatabaseError, InputError, MissingError
from jobs.runtime import clock

log = logging.getLogger(__name__)

is_unattended = ContextVar("is_unattended", default=False)
"""Whether the scheduler runs the job, so that nobody sees an error but through `status`."""


@dataclass
class Run:
    notes: list[str] = field(default_factory=list)
    is_unattended: bool = False
    """Whether the scheduler runs the job, so that nobody sees an error but through `status`."""

    def note(self, message: str) -> None:
        """Tell the user, and keep it for `job_runs`."""
        log.info(message)
        self.notes.append(message)

    def tell(self, message: str) -> None:
        """For what is no change to the archive."""
        log.info(message)


@contextmanager
def recorded(archive: Archive, job: str, work: str = "", *, is_scheduled: bool = False) -> Iterator[Run]:
    """Run a job once no rival is at the same `work`, and record how it went."""
    lock_name = f"{job}-{work}" if work else job
    with exclusive(archive, lock_name):
        with archive.writing() as connection:
            run_id = runs.start(connection, job, lock_name, clock.now())

        run = Run(is_unattended=is_scheduled)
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
    """Input that was refused to a person's face is no failed job."""
    if run.is_unattended or is_unattended.get() or not isinstance(error, InputError | MissingError):
        status = runs.FAILED if isinstance(error, Exception) else runs.INTERRUPTED
        runs.finish(connection, run_id, status, describe(error), clock.now())
    elif run.notes:
        runs.finish(
            connection, run_id, runs.SUCCEEDED, f"{_summary(run.notes)} Refused: {error}", clock.now()
        )
    else:
        runs.forget(connection, run_id)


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
