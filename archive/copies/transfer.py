"""Copy a whole archive, from one snapshot, while jobs go on. A backup is a copy into a file."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, func, inspect, select

from archive import gate
from archive.copies import rule
from archive.db import models
from archive.db.base import Archive
from archive.db.bulk import analyze, insert_typed_rows
from archive.db.migrate import upgrade
from archive.db.opening import (
    FIRST_WITH_A_JOURNAL,
    REVISIONS,
    UPGRADE_LOCK,
    admit_archive,
    current_revision,
    is_url,
    require_current,
    revision_of,
)
from archive.db.runs import job_runs
from archive.db.schema import SAME_AS
from archive.db.sqlite import SqliteArchive, driver_of
from archive.errors import DatabaseError, InputError
from archive.files import check_output, clear_drafts, real_path, replacing
from archive.state import folder as state

_ROWS_AT_ONCE = 10_000


def copy_archive(source: Archive, target: Archive) -> int:
    """Fill an empty database, schema and all, in one step. Returns the number of rows."""
    admit_archive(target)
    if isinstance(target, SqliteArchive) and not target.exists():
        with _new_file(source, target.path):
            pass
    else:
        _copy_rows(source, target)
    with target.reading() as connection:
        counts = (select(func.count()).select_from(table) for table in models.tables.sorted_tables)
        return sum(connection.execute(count).scalar_one() for count in counts)


@contextmanager
def backing_up(
    source: Archive, path: Path, audience: gate.Audience, *, overwrites_file: bool
) -> Iterator[SqliteArchive]:
    """Give the draft of a SQLite file that stands alone, and opens from a read-only folder too."""
    is_an_archive_file = isinstance(source, SqliteArchive) and source.exists() and revision_of(source)
    if not is_an_archive_file:
        require_current(source)  # only a file can be backed up in an older format
    _check_destination(source, path, audience, overwrites_file)
    with _new_file(source, path) as draft:
        yield draft


@contextmanager
def _new_file(source: Archive, path: Path) -> Iterator[SqliteArchive]:
    """Give a draft of the copy, which then takes its place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    clear_drafts(path.parent)
    with replacing(path) as draft:
        copy = SqliteArchive(draft, writable=True)
        if not isinstance(source, SqliteArchive):
            try:
                _copy_rows(source, copy)
            finally:
                shutil.rmtree(f"{draft}.locks", ignore_errors=True)
        with source.reading() as connection:
            try:
                with closing(sqlite3.connect(draft)) as file:
                    if isinstance(source, SqliteArchive):
                        driver_of(connection).backup(file)
                    file.execute("PRAGMA journal_mode = DELETE")
            except sqlite3.Error as error:  # or the source would get the blame
                raise OSError(None, str(error)) from error
        yield copy


def _copy_rows(source: Archive, target: Archive) -> None:
    target.check_encoding()
    if target.exists() and revision_of(target):
        with target.reading() as connection:
            _check_empty(connection, target.name)
    with target.lock(UPGRADE_LOCK):
        target.prepare_to_write()
        with source.reading() as reading, target.migrating() as writing:
            _check_empty(writing, target.name)
            upgrade(writing)
            state.forget_identity(writing)
            for table in models.tables.sorted_tables:
                _copy_table(table, reading, writing)
            analyze(writing, *models.tables.sorted_tables)
    target.settle(*models.tables.sorted_tables)


def _check_destination(source: Archive, path: Path, audience: gate.Audience, overwrites_file: bool) -> None:
    if is_url(str(path)):
        raise InputError("A backup is a file. To fill another database, use: puzzle-archive copy URL")
    if isinstance(source, SqliteArchive) and source.path == real_path(path):
        raise InputError(f"{path} is the archive itself. Choose another file.")
    gate.admit(path, audience)
    check_output(path, overwrites_file=overwrites_file)
    if not path.exists():
        return
    if copy := _earlier_backup(path):
        with _in_todays_format(source) as connection:
            rule.check(connection, copy, "Choose another file, or remove this one.")
    if Path(f"{path}-wal").exists():
        # A reader may have left it behind. The last connection that can write removes it on closing.
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA schema_version").fetchall()
    if Path(f"{path}-wal").exists():
        raise InputError(f"{path}-wal shows that {path} is an archive in use. Choose another file.")


def _earlier_backup(path: Path) -> rule.Copy | None:
    """None for a file that is empty, or that has a database's name but is too damaged to read."""
    backup = SqliteArchive(path, writable=False)
    try:
        with backup.reading() as connection:
            inspect(connection).get_table_names()
    except DatabaseError:
        if path.suffix in (".db", ".sqlite", ".sqlite3"):
            return None
        raise InputError(
            f"{path} is not a backup, and was left alone. Remove it, or choose another file."
        ) from None
    if (revision := revision_of(backup)) is None:
        return None
    with _in_todays_format(backup) as connection:
        return rule.Copy.of(path, connection, had_a_journal=revision >= FIRST_WITH_A_JOURNAL)


@contextmanager
def _in_todays_format(archive: Archive) -> Iterator[Connection]:
    """To read a file of an older format, a copy of it is migrated."""
    if revision_of(archive) == REVISIONS[-1]:
        with archive.reading() as connection:
            yield connection
        return
    with (
        TemporaryDirectory(prefix="puzzle-archive-") as folder,
        _new_file(archive, Path(folder, "old.db")) as copy,
        copy.migrating() as connection,
    ):
        upgrade(connection)
        yield connection


def _check_empty(connection: Connection, name: str) -> None:
    revision = current_revision(connection, name)
    if revision is None:
        return
    if (
        revision != REVISIONS[-1]
        or connection.scalar(select(job_runs.c.id).limit(1))
        or not state.is_empty(connection)
    ):
        raise DatabaseError(f"{name} is not empty. Copy into a new database or file.")


def _copy_table(table: Table, reading: Connection, writing: Connection) -> int:
    columns = [table.c[column.info.get(SAME_AS, column.name)] for column in table.columns]
    query = select(*columns).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
    return insert_typed_rows(writing, table, reading.execute(query))
