"""The editor's work on the days of made boards: make, veto, and keep some ready."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from archive.calendar import decisions
from archive.calendar.days import Calendar
from archive.db import Archive, calendars, sanalouhos
from archive.db.calendars import Key
from archive.errors import InputError, MissingError
from archive.levels import checked_level
from archive.query import made_days
from archive.query import sanalouhos as query
from archive.words import FINNISH
from jobs.calendar.keeper import keeping
from jobs.runtime.runs import exclusive, recorded
from jobs.sanalouhos.calendar import BoardCalendar
from jobs.sanalouhos.make import Order, Wishes, Workshop, read_order
from jobs.sanalouhos.solve import JOB
from jobs.sanalouhos.store import refuse_to_mix
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure


def make_days(
    archive: Archive, choice: Choice, order: Order, first: date, *, replaces_board: bool = False
) -> list[date]:
    """Store boards on consecutive days: all of them, or none."""
    with _editing(archive, choice) as keeper:
        connection, run = keeper.connection, keeper.run
        wishes, using = read_order(connection, run, keeper.word_list, order)
        if using is not None:
            wishes = replace(wishes, pool=sanalouhos.save_pool(connection, using))
        days = keeper.span(first, order.count)
        others = [mark for day, mark in keeper.marks() if not days[0] <= day <= days[-1]]
        workshop = Workshop(run, keeper.word_list, keeper.frequencies, wishes, using, order.seed, others)
        stored = {board.day: board.letters for board in query.boards(connection)}
        boards = zip(days, workshop.make_all(days), strict=True)
        new = {day: keeper.entry(made, wishes) for day, made in boards if stored.get(day) != made.letters}
        if (taken := new.keys() & stored.keys()) and not replaces_board:
            raise InputError(f"{min(taken)} already has a board. Start later, or add --replace.")
        keeper.apply(decisions.put(_of_every_list(keeper, days), new, replaces_day=replaces_board))
        return days


def veto(archive: Archive, day: date, level: str | None, *, replaces_day: bool) -> None:
    with archive.reading() as connection:
        board = query.board(connection, day)
    with _editing(archive, Choice(board.word_list or "kotus", FINNISH)) as keeper:
        if (entry := keeper.entries(day, day).get(day)) is None:
            raise MissingError(f"The board of {day} is not solved yet, so it has no list to be made from.")
        if level:
            entry = replace(
                entry, wishes=str(replace(Wishes.parse(entry.wishes), level=checked_level(level)))
            )
        decision = decisions.veto(
            Calendar(keeper.today, {day: entry}), keeper, [day], replaces_day=replaces_day
        )
        keeper.apply(keeper.whole(decision))


def catch_up(archive: Archive, word_list: str | None, day_count: int) -> None:
    """The scheduled job. It goes on with the list of the latest board, if there is one."""
    with archive.reading() as connection:
        used = made_days.word_lists(connection)
    with _editing(archive, Choice(used[-1] if used else word_list or "kotus", FINNISH)) as keeper:
        calendars.mark_scheduled(keeper.connection, keeper.key)
        days = keeper.span(None, day_count)
        keeper.warn_if_short(keeper.apply(decisions.plan(_of_every_list(keeper, days), keeper, days, "")))


@contextmanager
def _editing(archive: Archive, choice: Choice) -> Iterator[BoardCalendar]:
    with recorded(archive, JOB) as run, exclusive(archive, LOCK):
        with archive.reading() as connection:
            refuse_to_mix(connection, is_made=True)
        with keeping(archive, run, BoardCalendar, Key(JOB, ensure(archive, run, choice))) as keeper:
            yield keeper


def _of_every_list(keeper: BoardCalendar, days: list[date]) -> Calendar:
    """Unlike a Bee, a day has only one board, whatever its list."""
    return Calendar(keeper.today, made_days.entries(keeper.connection, None, days[0], days[-1]))
