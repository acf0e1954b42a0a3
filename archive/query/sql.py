"""The user's own SQL, which may read but not write."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from archive.db import Archive
from archive.errors import InputError

_ONLY_READS = "sql only reads: give one SELECT, which neither changes the archive nor writes a file."
_SQLITE_READS = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_SQLITE_PRAGMAS = re.compile(r"(table|index)_(x?info|list)|foreign_key_(list|check)|(integrity|quick)_check")
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: Iterator[Sequence[Any]]


@contextmanager
def run(archive: Archive, query: str) -> Iterator[Result]:
    """Run one statement in a transaction of its own. Rows are fetched as they are asked for."""
    if not query.strip(" \t\r\n;") or "\0" in query:
        raise InputError("Give a query, such as: SELECT * FROM bee_puzzles LIMIT 5")
    with archive.reading() as connection:
        execute = _on_sqlite if connection.dialect.name == "sqlite" else _on_postgres
        with execute(connection, query) as result:
            yield result


@contextmanager
def _on_sqlite(connection: Connection, query: str) -> Iterator[Result]:
    from archive.db.sqlite import driver_of

    driver = driver_of(connection)
    driver.execute("PRAGMA query_only = true")
    driver.set_authorizer(_authorize)  # even a read-only connection lets ATTACH and VACUUM INTO write files
    driver.set_progress_handler(lambda: None, 100_000)  # lets Python hear Ctrl-C
    try:
        cursor = driver.execute(query)
        yield Result([column[0] for column in cursor.description or ()], cursor)
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
        if code == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None
        if code in ("SQLITE_AUTH", "SQLITE_READONLY") or re.search("cannot (VACUUM|modify)", str(error)):
            raise InputError(_ONLY_READS) from None
        if code == "SQLITE_ERROR":
            raise InputError(f"The query failed: {error}") from None
        raise
    finally:
        driver.set_authorizer(None)


def _authorize(action: int, subject: str | None, *_: str | None) -> int:
    is_allowed = (
        action in _SQLITE_READS
        or (action == sqlite3.SQLITE_PRAGMA and _SQLITE_PRAGMAS.fullmatch(str(subject).lower()))
        # Some versions ask this on first meeting a table-valued function, such as json_each.
        or (action == sqlite3.SQLITE_UPDATE and subject == "sqlite_master")
    )
    return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY


@contextmanager
def _on_postgres(connection: Connection, query: str) -> Iterator[Result]:
    import psycopg

    from archive.db.postgres import driver_of

    driver = driver_of(connection)
    driver.execute("SET LOCAL cursor_tuple_fraction = 1")
    if driver.info.parameter_status("is_superuser") == "on":
        # Under another role, "$user" in the search path would name another schema.
        schemas = "array_to_string(array(SELECT quote_ident(unnest(current_schemas(false)))), ',')"
        driver.execute(f"SELECT set_config('search_path', {schemas}, true)")
        driver.execute("SET LOCAL ROLE pg_read_all_data")  # a read-only transaction still lets it write files
    # A named cursor streams, and takes nothing but one query. A prepared statement cannot hide a second one.
    is_plan = re.match(r"\s*explain\b", query, re.IGNORECASE)
    try:
        if is_plan:
            cursor = driver.execute(query.encode(), prepare=True)
        else:
            cursor = driver.cursor("result")
            cursor.itersize = _ROWS_AT_ONCE
            cursor.execute(query.encode())
        with cursor:
            yield Result([column.name for column in cursor.description or ()], iter(cursor))
    except psycopg.Error as error:
        if error.sqlstate is None:
            raise
        advice = "" if re.match(r"\W*select\b", query, re.IGNORECASE) else f"\n{_ONLY_READS}"
        raise InputError(f"The query failed: {error.diag.message_primary}{advice}") from None
    finally:
        with suppress(psycopg.Error):
            driver.rollback()  # a few functions write even in a read-only transaction
