"""The user's own SQL, which may read but not write."""

import re
import sqlite3
import statistics
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sqlalchemy import Connection

from archive.db import Archive
from archive.errors import InputError
from archive.query import sql_parameters
from archive.query.sql_parameters import Parameters
from archive.query.sql_schema import advice

_ONLY_READS = "sql only reads: give one SELECT, which neither changes the archive nor writes a file."
_SQLITE_READS = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_SQLITE_PRAGMAS = re.compile(r"(table|index)_(x?info|list)|foreign_key_(list|check)|(integrity|quick)_check")
_ROWS_AT_ONCE = 2000
_UNKNOWN_NAME = re.compile(r'no such (column|table): (\S+)|^(column|relation) "?([^" ]+)"? does not exist')
_DECLARED_AS = {"date_text": "date", "datetime_text": "datetime"}


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: Iterator[Sequence[Any]]
    types: Sequence[str] = ()
    """The database's name for each column's type, or "" where it tells none."""


class _Median:
    """SQLite has neither a median nor a standard deviation. Both pass over nulls, as PostgreSQL's do."""

    def __init__(self) -> None:
        self.numbers: list[float] = []

    def step(self, value: Any) -> None:
        if value is not None:
            self.numbers.append(value + 0.0)  # text raises

    def finalize(self) -> Any:
        return statistics.median(self.numbers) if self.numbers else None


class _Deviation(_Median):
    def finalize(self) -> Any:
        return statistics.stdev(self.numbers) if len(self.numbers) > 1 else None


@contextmanager
def run(archive: Archive, query: str, parameters: Parameters | None = None) -> Iterator[Result]:
    """Run one statement in a transaction of its own. Rows are fetched as they are asked for.

    `parameters` has the value of each :NAME in the query.
    """
    if not query.strip(" \t\r\n;") or "\0" in query:
        raise InputError("Give a query, such as: SELECT * FROM days LIMIT 5")
    if not isinstance(parameters or {}, Mapping):
        raise InputError("Give the parameters by name, as in {'word': 'game'} for :word.")
    values = {name: sql_parameters.as_stored(value) for name, value in (parameters or {}).items()}
    if values and (unused := values.keys() - sql_parameters.names_in(query)):
        raise InputError(f"The query has no parameter :{min(unused)}. A parameter stands outside quotes.")
    with archive.reading() as connection:
        execute = _on_sqlite if connection.dialect.name == "sqlite" else _on_postgres
        with execute(connection, query, values) as result:
            yield result


def _is_plan(query: str) -> bool:
    return bool(re.match(r"\s*explain\b", query, re.IGNORECASE))


def _failure(message: str, query: str, values: Parameters) -> InputError:
    """The database's complaint, with advice where a name is at fault."""
    if missing := [name for name in sql_parameters.names_in(query) if name not in values]:
        return InputError(f"The query needs a value for :{missing[0]}. Add: --param {missing[0]}=VALUE")
    if unknown := _UNKNOWN_NAME.search(message):
        kind, name = filter(None, unknown.groups())
        message += f"\n{advice(kind, name, query)}"
    elif message.startswith("user-defined aggregate"):
        message = "median and stddev take numbers."
    return InputError(f"The query failed: {message}")


@contextmanager
def _on_sqlite(connection: Connection, query: str, values: Parameters) -> Iterator[Result]:
    from archive.db.sqlite import driver_of

    driver = driver_of(connection)
    driver.create_aggregate("median", 1, _Median)
    driver.create_aggregate("stddev", 1, _Deviation)
    types = _sqlite_types(driver, sql_parameters.replaced(query, dict.fromkeys(values, "NULL")))
    exact = _exact_counts(driver)
    driver.execute("PRAGMA query_only = true")
    driver.set_authorizer(_authorize)  # even a read-only connection lets ATTACH and VACUUM INTO write files
    driver.set_progress_handler(lambda: None, 100_000)  # lets Python hear Ctrl-C
    try:
        cursor = driver.execute(query, values)
        columns = [column[0] for column in cursor.description or ()]
        counts = [
            place
            for place, (name, kind) in enumerate(zip_longest(columns, types))
            if name == "grid_count" or kind == "numeric"
        ]
        yield Result(columns, _with_every_digit(cursor, counts, exact) if counts else cursor, types)
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
        if code == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None
        if code in ("SQLITE_AUTH", "SQLITE_READONLY") or re.search("cannot (VACUUM|modify)", str(error)):
            raise InputError(_ONLY_READS) from None
        if code == "SQLITE_ERROR":
            raise _failure(str(error), query, values) from None
        raise
    finally:
        driver.set_authorizer(None)


def _exact_counts(driver: sqlite3.Connection) -> dict[float, int]:
    """SQLite holds a `grid_count` from 2^63 on as a float. These are the counts that the floats stand for."""
    selects = [f"SELECT grid_count, exact_count FROM grid_{kind}counts" for kind in ("", "mirror_", "word_")]
    rows = driver.execute(" UNION ".join(selects))
    return {rounded: int(digits) for rounded, digits in rows if isinstance(rounded, float)}


def _with_every_digit(
    rows: Iterator[Sequence[Any]], places: Sequence[int], exact: Mapping[float, int]
) -> Iterator[Sequence[Any]]:
    for row in rows:
        yield tuple(exact.get(value, value) if place in places else value for place, value in enumerate(row))


def _sqlite_types(driver: sqlite3.Connection, query: str) -> list[str]:
    """SQLite knows the type of a column that comes straight from a table, but tells it only for a view."""
    try:
        driver.execute(f"CREATE TEMP VIEW typed AS {query}")
        declared = driver.execute("SELECT lower(type) FROM pragma_table_info('typed')")
        return [_DECLARED_AS.get(kind, kind) for (kind,) in declared]
    except sqlite3.Error:
        return []  # EXPLAIN, or a fault that running the query will report
    finally:
        driver.execute("DROP VIEW IF EXISTS temp.typed")


def _authorize(action: int, subject: str | None, *_: str | None) -> int:
    is_allowed = (
        action in _SQLITE_READS
        or (action == sqlite3.SQLITE_PRAGMA and _SQLITE_PRAGMAS.fullmatch(str(subject).lower()))
        # Some versions ask this on first meeting a table-valued function, such as json_each.
        or (action == sqlite3.SQLITE_UPDATE and subject == "sqlite_master")
    )
    return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY


@contextmanager
def _on_postgres(connection: Connection, query: str, values: Parameters) -> Iterator[Result]:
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
    numbered = sql_parameters.replaced(query, {name: f"${number}" for number, name in enumerate(values, 1)})
    try:
        cursor: psycopg.Cursor[Any]
        if _is_plan(query):
            cursor = psycopg.RawCursor(driver).execute(numbered.encode(), list(values.values()), prepare=True)
        else:
            cursor = psycopg.RawServerCursor(driver, "result")
            cursor.itersize = _ROWS_AT_ONCE
            cursor.execute(numbered.encode(), list(values.values()))
        with cursor:
            columns = cursor.description or []
            types = [column.type_display.partition("(")[0] for column in columns]
            for place, kind in enumerate(types):
                if kind == "timestamp" and cursor.pgresult and cursor.pgresult.ftable(place):
                    types[place] = "timestamptz"  # the archive's own times are UTC
            yield Result([column.name for column in columns], iter(cursor), types)
    except psycopg.Error as error:
        if error.sqlstate is None:
            raise
        hint = "" if re.search(r"^\W*(select|with)\b", query, re.I | re.MULTILINE) else f"\n{_ONLY_READS}"
        raise _failure(f"{error.diag.message_primary}{hint}", query, values) from None
    finally:
        with suppress(psycopg.Error):
            driver.rollback()  # a few functions write even in a read-only transaction
