"""Write a backup: a whole one, or one that is fit to publish."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, select

from archive import config, games
from archive.copies.rule import WRITTEN_FROM
from archive.copies.transfer import backing_up
from archive.db import journal, settings
from archive.db.opening import Target, locate, open_for_exporting
from archive.db.runs import job_runs
from archive.db.words import KEPT_OF_REMOVED, word_lists
from archive.files import without_folders
from archive.gate import Audience
from jobs.days import publishing


def back_up(target: Target, path: Path, *, overwrites_file: bool) -> None:
    with backing_up(locate(target, writable=False), path, Audience.PRIVATE, overwrites_file=overwrites_file):
        pass


def publish_a_copy(target: Target, path: Path, *, overwrites_file: bool, trusts_clock: bool) -> None:
    """Leave out the coming days, other publishers' days, the secret, paths and the record of runs."""
    archive = open_for_exporting(target)
    if trusts_clock:
        publishing.take_back(archive)
    with backing_up(archive, path, Audience.PUBLIC, overwrites_file=overwrites_file) as draft:
        with draft.writing() as copy:
            shown = publishing.keep_only_public_days(copy)
            entry = publishing.remember(archive, shown) or journal.last_entry(copy)
            _clear(copy)
            settings.put(copy, WRITTEN_FROM, entry or "")
        with closing(sqlite3.connect(draft.path)) as file:
            file.execute("VACUUM")  # or the deleted rows would still be in the file


def _clear(copy: Connection) -> None:
    for name in copy.scalars(select(settings.settings.c.name)).all():
        is_public = name in (*config.SETTINGS, settings.DEFAULT_WORD_LIST)
        if not is_public and not name.startswith(tuple(KEPT_OF_REMOVED.values())):
            settings.put(copy, name, None)
    for stored in copy.execute(select(word_lists)).all():
        cleaned = {name: without_folders(getattr(stored, name)) for name in ("source", "learned_from")}
        copy.execute(word_lists.update().where(word_lists.c.id == stored.id).values(cleaned))
    for table in (journal.journal, job_runs):
        copy.execute(table.delete())
    for game in games.every_game():
        game.make_public(copy)
