"""A retired calendar is one that the site no longer shows. It stays whole, and can only be read."""

import shlex
from itertools import count

from sqlalchemy import Connection

from archive import games
from archive.days import calendars, queries
from archive.days.values import Calendar
from archive.db import journal
from archive.errors import InputError
from jobs.days import rows
from jobs.runtime import clock
from jobs.runtime.runs import Run


def find(connection: Connection, game: games.DailyGame, word_list: str, rules: str | None) -> Calendar | None:
    """Give the retired calendar that these name, if it has days."""
    calendar = calendars.named(connection, game, word_list, rules)
    return calendar if calendar.is_retired and queries.has_days(connection, calendar) else None


def refuse_to_change(connection: Connection, game: games.DailyGame, word_list: str, rules: str) -> None:
    if find(connection, game, word_list, rules):
        command = f"puzzle-archive words default {shlex.quote(word_list)} --rules {rules}"
        raise InputError(
            f"The {game.noun}s of {word_list} under {rules} rules are a retired calendar, which can only be "
            f"read. To show them in place of the site's days: {command} --no-keep-days\n"
            f"To go on from the site's days with that list: {command} --keep-days --replace"
        )


def switch(connection: Connection, run: Run, old: Calendar, new: Calendar) -> Calendar:
    """Retire a game's calendar for another, which may be retired or not stored yet. Return the new one."""
    journal.add(
        connection, clock.now(), f"The {new.game} calendar became that of {new.word_list}.", new.rules
    )
    rows.update_calendar(connection, old, is_retired=True)
    if queries.has_days(connection, old):
        run.note(f"The days of {old.word_list} are retired. They leave the site, and can still be read.")
    make_room(connection, run, new)
    return rows.update_calendar(connection, new, is_retired=False)


def namesakes(connection: Connection, calendar: Calendar) -> list[Calendar]:
    """Give the retired calendars whose days the views would not tell from this one's."""
    own_rules = _rules_of(connection, calendar)
    return [
        other
        for other in queries.all_calendars(connection, calendar.game)
        if other.id != calendar.id
        and other.word_list == calendar.word_list
        and own_rules & _rules_of(connection, other)
    ]


def make_room(connection: Connection, run: Run, calendar: Calendar) -> None:
    """Give its namesakes another name. One that has no days goes."""
    for other in namesakes(connection, calendar):
        if not queries.has_days(connection, other):
            rows.remove_calendar(connection, other)
            continue
        name = _free_name(connection, other)
        journal.add(connection, clock.now(), f"A retired calendar was named {name}.", other.id)
        rows.update_calendar(connection, other, word_list=name)
        run.note(f"The retired days of {other.word_list} now go by the name {name}.")


def _rules_of(connection: Connection, calendar: Calendar) -> set[str]:
    return {calendar.rules, *(rules for _, rules in queries.lists_and_rules(connection, calendar))}


def _free_name(connection: Connection, calendar: Calendar) -> str:
    taken = {other.word_list for other in queries.all_calendars(connection, calendar.game)}
    names = (f"{calendar.word_list}-retired-{number}" for number in count(1))
    return next(name for name in names if name not in taken)
