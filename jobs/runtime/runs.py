"""The record of every run, and the lock that keeps two apart."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field

from archive.db import Archive, runs
from archive.errors import ArchiveError, DatabaseError
from jobs.runtime import clock

log = logging.getLogger(__name__)


@dataclass
class Run:
    notes: list[str] = field(default_factory=list)

    def note(self, message: str) -> None:
        """Tell the user, and keep it for `job_runs`."""
        log.info(message)
        self.notes.append(message)

    def tell(self, message: str) -> None:
        """For what is no change to the archive."""
        log.info(message)


@contextmanager
def recorded(archive: Archive, job: str, work: str = "") -> Iterator[Run]:
    """Run a job once no rival is at the same `work`, and record how it went."""
    lock_name = f"{job}-{work}" if work else job
    with exclusive(archive, lock_name):
        with archive.writing() as connection:
            run_id = runs.start(connection, job, lock_name, clock.now())

        def finish(status: str, message: str) -> None:
            with archive.writing() as connection:
                runs.finish(connection, run_id, status, message, clock.now())

        run = Run()
        try:
            yield run
        except BaseException as error:
            with suppress(DatabaseError):  # the first error is the one to tell
                finish(runs.FAILED if isinstance(error, Exception) else runs.INTERRUPTED, describe(error))
            raise
        finish(runs.SUCCEEDED, _summary(run.notes))


def exclusive(archive: Archive, lock_name: str) -> AbstractContextManager[None]:
    has_told = False

    def wait(seconds: float) -> None:
        nonlocal has_told
        if not has_told:
            log.info("Waiting for another run to finish the same work (%s).", lock_name)
            has_told = True
        clock.sleep(seconds)

    return archive.lock(lock_name, wait)


def fail_if_any(troubles: list[str]) -> None:
    """For a job that goes on past its troubles, and tells them all at the end."""
    if troubles:
        raise ArchiveError("\n".join(troubles))


def describe(error: BaseException) -> str:
    if isinstance(error, ArchiveError):
        return str(error)
    return (
        f"{type(error).__name__}: {error}" if isinstance(error, Exception) else "Stopped before it finished."
    )


def _summary(notes: list[str], most: int = 8) -> str:
    more = [f"(And {len(notes) - most:,} more.)"] if len(notes) > most else []
    return " ".join(notes[:most] + more) or "Nothing to do."
