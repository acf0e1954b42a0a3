"""Carry out the decision on a sighting."""

from dataclasses import replace

from archive.db import Archive, sanalouhos
from archive.errors import ArchiveError
from archive.query import sanalouhos as query
from archive.sanalouhos.sightings import Action, Sighting, decide
from jobs.runtime import clock
from jobs.runtime.runs import Run
from jobs.sanalouhos.sources import NoBoardError


class BoardConflictError(ArchiveError):
    pass


def store_board(archive: Archive, run: Run, new: Sighting, *, replaces_board: bool = False) -> None:
    """Commit a board, before anything else can fail."""
    with archive.writing() as connection:
        others = {
            b.day: Sighting(b.day, b.letters, b.source, b.is_confirmed) for b in query.boards(connection)
        }
        old = others.pop(new.day, None)
        action = decide(old, new, others.values(), clock.helsinki_today(), replaces_board)
        if action in (Action.STORE, Action.STORE_UNCONFIRMED):
            sanalouhos.save_board(connection, replace(new, is_confirmed=action == Action.STORE), clock.now())
        elif action == Action.CONFIRM:
            sanalouhos.confirm(connection, new.day)
    if action == Action.NOT_ROLLED_OVER:
        raise NoBoardError("it has not rolled over, and still shows an earlier day's board")
    if old and action == Action.CONFLICT:
        raise BoardConflictError(
            f"{new.day} already has another board, {old.letters}. To store {new.letters}, add --replace."
        )
    if action == Action.CONFIRM:
        run.note(f"The API confirmed the board of {new.day}.")
    elif old and action != Action.KEEP:
        run.note(f"Replaced the board of {new.day} ({new.source}). {old.letters} is kept on record.")
    elif action != Action.KEEP:
        remark = "" if action == Action.STORE else ", unconfirmed"
        run.note(f"Stored the board of {new.day} ({new.source}{remark}).")
