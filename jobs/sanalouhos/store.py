"""Carry out the ruling on a sighting, and propose its board to the calendar."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import Connection

from archive.days import decisions
from archive.days.values import Day, Reason
from archive.db import Archive, journal
from archive.errors import InputError
from archive.sanalouhos import queries as query
from archive.sanalouhos import tables
from archive.sanalouhos.sightings import Action, Ruling, Sighting, decide
from jobs.days.writer import CalendarWriter
from jobs.runtime import clock
from jobs.runtime.runs import Run


class BoardConflictError(InputError):
    pass


def board_writer(connection: Connection, run: Run) -> CalendarWriter:
    """It needs no lock of the lists, so that no other job holds up the scrape."""
    journal.hold(connection)
    calendar = query.calendar(connection)
    return CalendarWriter(connection, run, calendar if calendar.id else replace(calendar, word_list="kotus"))


def refuse_to_mix(connection: Connection, *, is_real: bool) -> None:
    """An archive without boards may take either kind."""
    has_the_other_kind = query.are_made(connection) if is_real else query.are_real(connection)
    if has_the_other_kind:
        held, other = ("made", "scraped or typed") if is_real else ("the real game's", "made")
        raise InputError(
            f"This archive holds {held} boards. It takes no {other} ones, as a day would not tell which game "
            "it is from. Choose another --db."
        )


def store_made_board(archive: Archive, run: Run, board: Sighting, *, replaces_board: bool) -> None:
    """One of a dump. It is solved later."""
    with run.undone_on_error(), archive.writing() as connection:
        writer = board_writer(connection, run)
        refuse_to_mix(connection, is_real=False)
        days = writer.days(board.day, board.day)
        if (old := days.by_date.get(board.day)) and old.puzzle == board.letters:
            return
        if old and not replaces_board:
            raise _conflict(board, old.puzzle)
        new = {board.day: Day(board.letters, (), source=board.source)}
        writer.apply(decisions.put(days, new, Reason.SET, replaces_day=True))


def store_board(archive: Archive, run: Run, new: Sighting, *, replaces_board: bool = False) -> Ruling:
    """Commit a board, before anything else can fail."""
    with archive.writing() as connection:
        writer = board_writer(connection, run)
        refuse_to_mix(connection, is_real=True)
        twins = query.sightings(connection, new.day, new.letters)
        old = twins.pop(new.day, None)
        ruling = decide(old, new, twins.values(), replaces_board=replaces_board)
        if ruling.action == Action.STORE:
            proposed = {new.day: Day(new.letters, (), source=new.source)}
            writer.write(
                decisions.put(
                    writer.days(new.day, new.day), proposed, Reason.SCRAPED, replaces_day=True
                ).changes
            )
            tables.save_sighting(connection, ruling.board, clock.now())
        elif ruling.action == Action.UPDATE:
            journal.add(
                connection, clock.now(), f"Saw the board of {new.day} again.", ruling.board.is_confirmed
            )
            tables.update_sighting(connection, ruling.board)
        for day in ruling.doubted_days:
            tables.update_sighting(connection, twins[day].doubted())
    if old and ruling.action == Action.CONFLICT:
        raise _conflict(new, old.letters)
    twin = f"{max(twins)} has the same letters" if twins else "its date was never confirmed"
    for note in _notes(old, ruling, twin):
        run.note(note)
    return ruling


def _conflict(new: Sighting, old: str) -> BoardConflictError:
    return BoardConflictError(
        f"{new.day} already has another board, {old}. To store {new.letters}, add --replace."
    )


def _notes(old: Sighting | None, ruling: Ruling, why_doubtful: str) -> Iterator[str]:
    board = ruling.board
    trust = (
        "" if board.is_confirmed else f", doubtful: {why_doubtful}" if board.is_doubtful else ", unconfirmed"
    )
    if ruling.action == Action.STORE and old:
        yield f"Replaced the board of {board.day} ({board.source}{trust}). {old.letters} is kept on record."
    elif ruling.action == Action.STORE:
        yield f"Stored the board of {board.day} ({board.source}{trust})."
    elif ruling.action == Action.REFUSE:
        yield f"Kept the board of {board.day}, and not {board.letters}, which is doubtful: {why_doubtful}."
    elif ruling.action == Action.UPDATE and old and board.is_confirmed and not old.is_confirmed:
        yield f"The board of {board.day} is now confirmed."
    for day in ruling.doubted_days:
        yield f"The board of {day} is now doubtful: {board.day} has the same letters."
