"""Dump an archive to a state folder, and restore one from it."""

import logging
from pathlib import Path

from filelock import FileLock

from archive.db import Archive
from archive.errors import InputError
from archive.files import lock_file
from archive.formatting import plural
from archive.state import folder as state
from archive.state.folder import Dumped
from jobs import lists
from jobs.days.writer import index_words
from jobs.games import every_job
from jobs.runtime.runs import exclusive

log = logging.getLogger(__name__)

LOCK = "restore"


def dump(archive: Archive, folder: Path, with_history: bool = False) -> Dumped:
    """Write all that cannot be made again. Other publishers' imported days go in only `with_history`."""
    with FileLock(lock_file(folder)), archive.reading() as connection:
        return state.write(connection, folder, with_history=with_history)


def restore(archive: Archive, folder: Path) -> int:
    """Fill an empty archive, and compute the rest again. Returns the number of rows in the folder."""
    with exclusive(archive, LOCK):
        return _restore(archive, folder)


def resume(archive: Archive, folder: Path) -> None:
    """Restore, if the archive is empty and the folder is not."""
    with exclusive(archive, LOCK):
        with archive.reading() as connection:
            is_due = state.is_empty(connection) and state.has_state(folder)
        if is_due:
            log.info("Restored %s from %s.", plural(_restore(archive, folder), "row"), folder)


def _restore(archive: Archive, folder: Path) -> int:
    with FileLock(lock_file(folder)):
        found = state.read(folder)
    with archive.writing() as connection:
        if not state.is_empty(connection):
            raise InputError(f"{archive.name} is not empty. Restore into a new file or database, with --db.")
        state.forget_identity(connection)
        row_count = state.store(connection, found)
        index_words(connection)
        for job in every_job():
            job.recompute(connection)
    archive.settle(*state.COMPUTED)
    lists.follow(archive)
    return row_count
