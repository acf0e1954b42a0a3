"""Writing something public counts as publishing. The archive remembers which days readers have got."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from archive import games, stored_words
from archive.days import calendars, decisions, editions, health, queries
from archive.days.tables import day_changes, day_undos, vetoes
from archive.days.values import Calendar, Change, Day, Edition, Reason
from archive.db import Archive, journal
from archive.errors import DatabaseError, InputError
from jobs.days import rows
from jobs.days.writer import CalendarWriter
from jobs.runtime import clock
from jobs.runtime.runs import exclusive, recorded
from jobs.words.store import LOCK

TRUST = "If it is right, add --trust-clock once."


def refuse_a_wrong_clock(connection: Connection) -> None:
    if fault := health.clock_behind(connection, clock.now()):
        raise InputError(f"{fault} {TRUST}")


def remember(archive: Archive, shown: Iterable[Edition]) -> str | None:
    """Note that readers have got these days. Return the journal's last entry, if any of them was new."""
    new = [one for one in shown if one.when > (one.calendar.exported_until or date.min)]
    last_days = {one.calendar.id: one.when for one in sorted(new, key=lambda one: one.when)}
    if not last_days:
        return None
    with suppress(DatabaseError), archive.writing() as connection:  # one who may only read can export too
        journal.hold(connection)
        for calendar in queries.all_calendars(connection):
            last = last_days.get(calendar.id, date.min)
            if last > (calendar.exported_until or date.min):
                journal.add(connection, clock.now(), f"Published the {calendar.game} days up to {last}.")
                rows.update_calendar(connection, calendar, exported_until=last)
        return journal.last_entry(connection)
    return None


def take_back(archive: Archive) -> None:
    """Make coming days again of those that went out under a wrong clock, each with a new pick."""
    with archive.reading() as connection:
        if not health.clock_behind(connection, clock.now()):
            return
    with (
        recorded(archive, "clock") as run,
        exclusive(archive, LOCK),
        run.undone_on_error(),
        archive.writing() as connection,
    ):
        journal.hold(connection)
        for calendar in calendars.in_use(connection):
            if calendars.is_ahead(calendar, clock.now()):
                _take_back(CalendarWriter(connection, run, calendar))


def keep_only_public_days(copy: Connection) -> list[Edition]:
    """In a copy of the archive, leave of the days only the editions that have come. Return those."""
    refuse_a_wrong_clock(copy)
    shown = []
    for calendar in queries.all_calendars(copy):
        if calendar.is_retired:
            rows.remove_calendar(copy, calendar)
        else:
            shown += _keep_editions(copy, calendar)
    for table in (day_changes, day_undos, vetoes):
        copy.execute(table.delete())
    return shown


def _take_back(writer: CalendarWriter) -> None:
    connection = writer.connection
    calendar = writer.calendar
    today = calendars.date_in_its_zone(connection, calendar, clock.now())
    note = f"Took back the {calendar.game} days after {today}, up to {calendar.exported_until}."
    journal.add(connection, clock.now(), note, calendar.id)
    writer.run.note(note)
    if writer.game.picks_its_days(connection):
        days = writer.days(today)
        writer.veto(day.puzzle for when, day in days.by_date.items() if today < when <= days.today)
        setter = writer.setter() if stored_words.find(connection, calendar.word_list) else None
        writer.apply(decisions.take_back(days, setter, today))
    rows.update_calendar(connection, calendar, exported_until=today)


def _keep_editions(copy: Connection, calendar: Calendar) -> list[Edition]:
    game = games.daily(calendar.game)
    shown = editions.public(copy, game, clock.now())
    public = {edition.when: _without_unused_theme_words(edition.day) for edition in shown}
    changes = [
        Change(when, Reason.AMENDED, day, public.get(when), was_published=when in public)
        for when, day in queries.days(copy, calendar).items()
        if public.get(when) != day
    ]
    rows.save_days(copy, calendar, {change.when: change.after for change in changes})
    game.save(copy, changes, clock.now())
    return shown


def _without_unused_theme_words(day: Day) -> Day:
    """The rest of a theme may be the answers of coming days."""
    return replace(day, wishes=replace(day.wishes, theme=None))
