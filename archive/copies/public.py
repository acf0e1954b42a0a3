"""Clear a copy of all that only its owner may see: coming days, the secret, paths and the record of runs."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from archive import config, games
from archive.copies.rule import WRITTEN_FROM
from archive.days import queries, tables
from archive.days.values import Change, Reason
from archive.db import journal, settings
from archive.db.runs import job_runs
from archive.db.sqlite import SqliteArchive
from archive.db.words import KEPT_OF_REMOVED, word_lists
from archive.files import without_folders


def make_public(copy: SqliteArchive, now: datetime) -> None:
    with copy.writing() as connection:
        _remove_coming_days(connection, now)
        _remove_private_settings(connection)
        for stored in connection.execute(select(word_lists)).all():
            cleaned = {name: without_folders(getattr(stored, name)) for name in ("source", "learned_from")}
            connection.execute(word_lists.update().where(word_lists.c.id == stored.id).values(cleaned))
        for table in (journal.journal, job_runs, tables.vetoes):
            connection.execute(table.delete())
        for game in games.every_game():
            game.make_public(connection)
    with closing(sqlite3.connect(copy.path)) as file:
        file.execute("VACUUM")  # or the deleted rows would still be in the file


def _remove_coming_days(connection: Connection, now: datetime) -> None:
    change = tables.day_changes.c
    connection.execute(tables.day_changes.delete().where(~change.was_published))
    for calendar in queries.all_calendars(connection):
        today = queries.today(connection, calendar, now)
        coming = queries.days(connection, calendar, today + timedelta(1))
        tables.save_days(connection, calendar, dict.fromkeys(coming))
        changes = [Change(when, Reason.REMOVED, day, None, False) for when, day in coming.items()]
        games.daily(calendar.game).save(connection, calendar, changes, now)
        connection.execute(
            tables.day_changes.delete().where(change.puzzle == calendar.game, change.day > today)
        )


def _remove_private_settings(connection: Connection) -> None:
    for name in connection.scalars(select(settings.settings.c.name)).all():
        is_public = name in (*config.SETTINGS, settings.DEFAULT_WORD_LIST)
        if not is_public and not name.startswith(tuple(KEPT_OF_REMOVED.values())):
            settings.put(connection, name, None)
    settings.put(connection, WRITTEN_FROM, journal.last_entry(connection))
