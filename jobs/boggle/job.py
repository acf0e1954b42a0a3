"""Boggle's stored boards follow their list."""

from sqlalchemy import Connection
from typing_extensions import override

from archive.boggle import tables
from archive.db import Archive
from archive.stored_words import StoredList
from jobs.boggle import store
from jobs.games import Job


class BoggleJob(Job):
    @override
    def solve_again(self, archive: Archive) -> None:
        store.refresh(archive)

    @override
    def forget(self, connection: Connection, removed: StoredList) -> None:
        tables.remove_boards(connection, removed.id)


JOB = BoggleJob("boggle")
