"""Copy a whole archive, from one snapshot, while jobs go on."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, Table, inspect, select

from archive.db import bee, models, settings
from archive.db.base import Archive
from archive.db.bulk import insert_typed_rows
from archive.db.migrate import upgrade
from archive.db.opening import (
    UPGRADE_LOCK,
    Target,
    current_revision,
    is_url,
    locate,
    require_current,
    revision_of,
)
from archive.db.schema import SAME_AS
from archive.db.sqlite import SqliteArchive, driver_of
from archive.errors import DatabaseError, InputError
from archive.files import clear_drafts, real_path, replacing

_ROWS_AT_ONCE = 10_000


def copy_archive(source: Archive, target: Archive) -> int:
    """Fill an empty database, schema and all, in one transaction. Returns the number of rows."""
    target.check_encoding()
    if target.exists() and revision_of(target):
        with target.reading() as connection:
            _check_empty(connection, target.name)
    with target.lock(UPGRADE_LOCK):
        target.prepare_to_write()
        with source.reading() as reading, target.migrating() as writing:
            _check_empty(writing, target.name)
            upgrade(writing)
            settings.put(writing, settings.ARCHIVE_ID, None)  # a copy is the same archive
            row_count = sum(_copy_table(table, reading, writing) for table in models.tables.sorted_tables)
            bee.update_statistics(writing)
    bee.settle(target)
    return row_count


def back_up(target: Target, path: Path, *, overwrites_file: bool = False) -> None:
    """Write a SQLite file that stands alone, and opens from a read-only folder too."""
    source = locate(target, writable=False)
    if not (isinstance(source, SqliteArchive) and source.exists() and revision_of(source)):
        source = require_current(source)  # only a file can be backed up in an older format
    _check_destination(source, path, overwrites_file)
    path.parent.mkdir(parents=True, exist_ok=True)
    clear_drafts(path.parent)
    with replacing(path) as draft:
        _write_backup(source, draft)


def _check_destination(source: Archive, path: Path, overwrites_file: bool) -> None:
    if is_url(str(path)):
        raise InputError("A backup is a file. To fill another database, use: puzzle-archive copy URL")
    if isinstance(source, SqliteArchive) and source.path == real_path(path):
        raise InputError(f"{path} is the archive itself. Choose another file.")
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not overwrites_file:
        raise InputError(f"{path} exists already. Choose another file, or add --replace.")
    if path.exists() and not _is_a_backup(path):
        raise InputError(f"{path} is not a backup, and was left alone. Remove it, or choose another file.")
    if path.exists() and (lost := _board_days(SqliteArchive(path, writable=False)) - _board_days(source)):
        raise InputError(
            f"{path} has a Sanalouhos board for {min(lost)}, which {source.name} lacks, and was left alone. "
            "Check --db, or remove the file."
        )
    if Path(f"{path}-wal").exists():
        # A reader may have left it behind. The last connection that can write removes it on closing.
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA schema_version").fetchall()
    if Path(f"{path}-wal").exists():
        raise InputError(f"{path}-wal shows that {path} is an archive in use. Choose another file.")


def _is_a_backup(path: Path) -> bool:
    """One that is too damaged to tell is judged by its name."""
    try:
        with closing(sqlite3.connect(f"{real_path(path).as_uri()}?immutable=1", uri=True)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    except sqlite3.Error:
        return path.suffix in (".db", ".sqlite", ".sqlite3")
    return not tables or {"job_runs", "word_lists"} <= tables


def _board_days(archive: Archive) -> set[str]:
    """Also of boards that are only on record, and in an archive of any format."""
    tables = ("sanalouhos_days", "sanalouhos_replaced_boards")
    query = " UNION ".join(f"SELECT CAST(day AS text) FROM {table}" for table in tables)
    with suppress(DatabaseError), archive.reading() as connection:
        return set(connection.exec_driver_sql(query).scalars())
    return set()


def _write_backup(source: Archive, path: Path) -> None:
    if not isinstance(source, SqliteArchive):
        try:
            copy_archive(source, SqliteArchive(path, writable=True))
        finally:
            shutil.rmtree(f"{path}.locks", ignore_errors=True)
    with source.reading() as connection:
        try:
            with closing(sqlite3.connect(path)) as backup:
                if isinstance(source, SqliteArchive):
                    driver_of(connection).backup(backup)
                backup.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:  # or the source would get the blame
            raise OSError(None, str(error)) from error


def _check_empty(connection: Connection, name: str) -> None:
    if current_revision(connection, name) is None:
        return
    present = set(inspect(connection).get_table_names())
    for table in models.tables.sorted_tables:
        rows = select(1).select_from(table).limit(1)
        if table is settings.settings:
            rows = rows.where(table.c.name != settings.ARCHIVE_ID)
        if table.name in present and connection.execute(rows).first():
            raise DatabaseError(f"{name} is not empty. Copy into a new database or file.")


def _copy_table(table: Table, reading: Connection, writing: Connection) -> int:
    columns = [table.c[column.info.get(SAME_AS, column.name)] for column in table.columns]
    query = select(*columns).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
    return insert_typed_rows(writing, table, reading.execute(query))
