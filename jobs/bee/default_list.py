"""The Bee's calendar goes with the default list."""

from sqlalchemy import Connection

from archive import stored_words
from archive.bee.game import GAME
from archive.days import calendars, queries
from archive.days.decisions import Amendment
from archive.days.values import Calendar
from archive.db import Archive, journal
from archive.errors import InputError
from archive.words import edits
from jobs.bee import build
from jobs.days import retired
from jobs.days.writer import CalendarWriter
from jobs.games import NewDefault
from jobs.runtime import clock
from jobs.runtime.runs import Run


def take_up(archive: Archive, run: Run, new: NewDefault) -> None:
    """Go on with the new list from the site's days, or else retire those for the list's own."""
    with archive.reading() as connection:
        own = calendars.of(connection, GAME)
        earlier = retired.find(connection, GAME, new.name, new.rules)
        _check_the_choice(connection, earlier, new)
    revived = earlier if new.keeps_days is False else None
    rules = revived.rules if revived else new.rules or own.rules
    has_nothing_to_move = not (own.id or earlier or new.rules)
    if has_nothing_to_move or (own.id and (own.word_list, own.rules) == (new.name, rules)):
        return
    build.ensure_built(archive, run, new.name, [rules])
    with run.undone_on_error(), archive.writing() as connection:
        journal.hold(connection)
        calendar = calendars.of(connection, GAME)
        if new.keeps_days is False or not calendar.id:
            wanted = revived or calendars.unstored(GAME, new.name, rules)
            calendar = retired.switch(connection, run, calendar, wanted)
        writer = CalendarWriter(connection, run, calendar)
        writer.point_to(new.name, rules)
        struck = edits.struck(stored_words.recipe_of(connection, new.name))
        following = {word_list for word_list, _ in queries.lists_and_rules(connection, writer.calendar)}
        writer.renew(new.name, Amendment(struck), following)


def _check_the_choice(connection: Connection, earlier: Calendar | None, new: NewDefault) -> None:
    if earlier is None or new.keeps_days is False:
        return
    if new.keeps_days is None:
        raise InputError(
            f"{new.name} has a retired calendar. To keep the days that the site shows, add --keep-days. "
            f"To change to those of {new.name}, add --no-keep-days."
        )
    today = calendars.today(connection, earlier, clock.now())
    has_published_days = min(queries.puzzles(connection, earlier)) <= today
    if has_published_days and not new.replaces_day:
        raise InputError(
            f"The site's days would take the name {new.name} from its retired calendar, which has published "
            "days. To give that calendar another name, add --replace."
        )
