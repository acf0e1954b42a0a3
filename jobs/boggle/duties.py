"""What Boggle offers to a list that changes."""

from sqlalchemy import Connection

from archive.db import boggle
from archive.query.words import StoredList
from jobs.boggle import store
from jobs.runtime.runs import Run

solve_again = store.refresh


def forget(connection: Connection, run: Run, stored: StoredList) -> None:
    boggle.remove_boards(connection, stored.id)
