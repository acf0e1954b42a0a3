"""Which list is used without `--words`. The calendars that go by the default list keep their days."""

import shlex

from sqlalchemy import Connection

from archive import games
from archive.days import decisions, queries, tables
from archive.days.decisions import Amendment
from archive.days.values import Calendar
from archive.db import Archive, journal, settings
from archive.errors import InputError
from archive.formatting import plural
from archive.query import words
from archive.words import ENGLISH, edits
from jobs.days.desk import Desk
from jobs.games import job_of
from jobs.runtime import clock
from jobs.runtime.runs import Run


def choose(archive: Archive, run: Run, name: str, *, keeps_days: bool | None, replaces_day: bool) -> None:
    """With None, the days are kept unless the new list has its own. The caller holds the lists' lock."""
    with archive.reading() as connection:
        new, old = words.require(connection, name), words.default_name(connection)
        moving = _with_days(connection, old) if old != name and keeps_days is not False else []
        if keeps_days is None and any(_own_days(connection, calendar, name) for calendar in moving):
            raise InputError(
                f"Both {old} and {name} have days. To keep those of {old}, which the site shows, add "
                f"--keep-days. To change to those of {name}, add --no-keep-days."
            )
        ruled_out = edits.struck(words.recipe_of(connection, old))
        let_in = ruled_out.intersection(words.load(connection, new).words) if ruled_out else set()
    for calendar in moving:
        job_of(calendar.game).prepare(archive, run, name, calendar.rules)
    with run.undone_on_error(), archive.writing() as connection:
        _set_default(connection, name)
        run.note(f"The default list is now {name}.")
        if let_in:
            run.tell(f"It has {plural(len(let_in), 'word')} that you ruled out of {old}.")
        for calendar in moving:
            desk = Desk(
                connection, run, queries.find(connection, games.daily(calendar.game), old, calendar.rules)
            )
            _take_up(desk, name, replaces_day=replaces_day)
            following = {day.word_list for day in desk.days().by_date.values()}
            desk.renew(name, Amendment(edits.struck(new.recipe)), following)


def hand_over(connection: Connection, run: Run, removed: words.StoredList, heir: str | None) -> None:
    """When the default list is removed, its heir follows it, or else scowl. No day changes, so that cannot
    be a list with another alphabet, or with days of its own."""
    if words.default_name(connection) != removed.name:
        return
    name, moving = heir or "scowl", _with_days(connection, removed.name)
    is_alike = removed.recipe.alphabet == (words.recipe_of(connection, name).alphabet if heir else ENGLISH)
    if moving and name != removed.name and not (is_alike and not _with_days(connection, name)):
        run.tell(
            f"The site keeps the days of {removed.name}, but gets no new ones until you choose a list, as "
            f"in: puzzle-archive words default {shlex.quote(name)} --keep-days"
        )
        return
    _set_default(connection, heir)
    for calendar in moving if name != removed.name else ():
        _take_up(Desk(connection, run, calendar), name, replaces_day=False)


def _set_default(connection: Connection, name: str | None) -> None:
    if name != settings.get(connection, settings.DEFAULT_WORD_LIST):
        journal.add(connection, clock.now(), f"The default list became {name or 'unset'}.")
        settings.put(connection, settings.DEFAULT_WORD_LIST, name)


def _take_up(desk: Desk, name: str, *, replaces_day: bool) -> None:
    """Point the calendar to a list. If that has a calendar of its own, the two become one."""
    connection = desk.connection
    if (own := queries.find(connection, desk.game, name, desk.calendar.rules)).id:
        other = Desk(connection, desk.run, own)
        kept, lost = decisions.merge(desk.days(), other.days(), replaces_day=replaces_day)
        other.apply(lost)
        desk.apply(kept)
        tables.save_vetoes(connection, desk.calendar, queries.vetoed(connection, own))
        tables.remove_calendar(connection, own)
    desk.point_to(name)


def _with_days(connection: Connection, name: str) -> list[Calendar]:
    """The calendars that are found by this list's name."""
    return [
        calendar
        for calendar in queries.all_calendars(connection)
        if calendar.word_list == name
        and games.daily(calendar.game).has_a_calendar_for_each_list
        and queries.has_days(connection, calendar)
    ]


def _own_days(connection: Connection, calendar: Calendar, name: str) -> bool:
    return queries.has_days(
        connection, queries.find(connection, games.daily(calendar.game), name, calendar.rules)
    )
