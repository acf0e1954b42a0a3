"""Carry out the decision on a sighting."""

from collections.abc import Iterator

from sqlalchemy import Connection

from archive.db import Archive, sanalouhos
from archive.errors import InputError
from archive.query import sanalouhos as query
from archive.sanalouhos.sightings import MADE, Action, Decision, Sighting, decide
from jobs.runtime import clock
from jobs.runtime.runs import Run


class BoardConflictError(InputError):
    pass


def store_board(archive: Archive, run: Run, new: Sighting, *, replaces_board: bool = False) -> Decision:
    """Commit a board, before anything else can fail."""
    with archive.writing() as connection:
        refuse_to_mix(connection, is_made=new.source == MADE)
        twins = query.sightings(connection, new.day, new.letters)
        old = twins.pop(new.day, None)
        decision = decide(old, new, twins.values(), replaces_board=replaces_board)
        if decision.action == Action.STORE:
            sanalouhos.save_board(connection, decision.board, clock.now())
        elif decision.action == Action.UPDATE:
            sanalouhos.update_board(connection, decision.board)
        for day in decision.doubted_days:
            sanalouhos.update_board(connection, twins[day].doubted())
    if old and decision.action == Action.CONFLICT:
        raise BoardConflictError(
            f"{new.day} already has another board, {old.letters}. To store {new.letters}, add --replace."
        )
    twin = f"{max(twins)} has the same letters" if twins else "its date was never confirmed"
    for note in _notes(old, decision, twin):
        run.note(note)
    return decision


def refuse_to_mix(connection: Connection, *, is_made: bool) -> None:
    if query.are_made(connection) not in (None, is_made):
        held, other = ("the real game's", "made") if is_made else ("made", "scraped or typed")
        raise InputError(
            f"This archive holds {held} boards. It takes no {other} ones, as a day would not tell which game "
            "it is from. Choose another --db."
        )


def _notes(old: Sighting | None, decision: Decision, why_doubtful: str) -> Iterator[str]:
    board = decision.board
    trust = (
        "" if board.is_confirmed else f", doubtful: {why_doubtful}" if board.is_doubtful else ", unconfirmed"
    )
    if decision.action == Action.STORE and old:
        yield f"Replaced the board of {board.day} ({board.source}{trust}). {old.letters} is kept on record."
    elif decision.action == Action.STORE:
        yield f"Stored the board of {board.day} ({board.source}{trust})."
    elif decision.action == Action.REFUSE:
        yield f"Kept the board of {board.day}, and not {board.letters}, which is doubtful: {why_doubtful}."
    elif decision.action == Action.UPDATE and old and board.is_confirmed and not old.is_confirmed:
        yield f"The board of {board.day} is now confirmed."
    for day in decision.doubted_days:
        yield f"The board of {day} is now doubtful: {board.day} has the same letters."
