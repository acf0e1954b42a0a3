"""Load many rows in each database's fastest way."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any

from sqlalchemy import Boolean, Connection, Index, Integer, Table, Text, func, select
from sqlalchemy.exc import DBAPIError

_SQLITE_PARAMETERS = 999
_ROWS_A_BLOCK = 1000


def insert_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows of plain Python values, in the order of the table's columns. Dates go as ISO text."""
    if connection.dialect.name == "postgresql":
        _copy(connection, table, rows)
    else:
        _insert_in_batches(connection, table, rows)


def insert_typed_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> int:
    """Fill an empty table with rows as SQLAlchemy reads them, ids included. Returns how many there are."""
    dialect = connection.dialect
    encoders = [column.type.dialect_impl(dialect).bind_processor(dialect) for column in table.columns]
    encoded = (
        [encode(value) if encode else value for encode, value in zip(encoders, row, strict=True)]
        for row in rows
    )
    insert_rows(connection, table, encoded if any(encoders) else rows)
    if dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        connection.execute(select(func.setval(sequence, func.max(serial))))
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


@contextmanager
def indexing_afterwards(connection: Connection, *tables: Table) -> Iterator[None]:
    """For loads into empty tables: an index is made faster in one go than row by row. On PostgreSQL, whoever
    starts to read those tables meanwhile waits for the commit."""
    empty = [table for table in tables if not connection.execute(select(table).limit(1)).first()]
    indexes = sorted((index for table in empty for index in table.indexes), key=lambda index: str(index.name))
    keyed = []
    if connection.dialect.name == "sqlite":  # its primary key is the table itself
        for index in indexes:
            index.drop(connection)
    elif _drop_with_keys(connection, empty, indexes):
        keyed = empty
    else:
        indexes = []
    yield
    for table in keyed:
        columns = ", ".join(table.primary_key.columns.keys())
        connection.exec_driver_sql(f"ALTER TABLE {table} ADD CONSTRAINT pk_{table} PRIMARY KEY ({columns})")
    for index in indexes:
        index.create(connection)


def _drop_with_keys(connection: Connection, tables: list[Table], indexes: list[Index]) -> bool:
    """PostgreSQL refuses while the tables have a reader, or if they are another role's."""
    with suppress(DBAPIError), connection.begin_nested():
        for table in tables:
            connection.exec_driver_sql(f"LOCK TABLE {table} NOWAIT")
            connection.exec_driver_sql(f"ALTER TABLE {table} DROP CONSTRAINT pk_{table}")
        for index in indexes:
            index.drop(connection)
        return True
    return False


def analyze(connection: Connection, *tables: Table) -> None:
    """Tell the query planner what a bulk load has changed."""
    for table in tables:
        connection.exec_driver_sql(f"ANALYZE {table.name}")


def _copy(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    from archive.db.postgres import driver_of

    remaining = map(tuple, rows)
    is_plain = all(isinstance(column.type, Integer | Boolean | Text) for column in table.columns)
    with driver_of(connection).cursor().copy(f"COPY {_target(table)} FROM STDIN") as copy:
        while block := list(islice(remaining, _ROWS_A_BLOCK)):
            if is_plain and (text := _unescaped_text(block)):
                copy.write(text)
            else:
                for row in block:
                    copy.write_row(row)


def _unescaped_text(block: list[tuple[Any, ...]]) -> str | None:
    """The rows in COPY's text format, unless one may hold a null or something to escape."""
    width = len(block[0])
    text = "".join(map(("\t".join(["%s"] * width) + "\n").__mod__, block))
    is_sound = (text.count("\n"), text.count("\t")) == (len(block), len(block) * (width - 1))
    return text if is_sound and not any(sign in text for sign in ("None", "\\", "\r")) else None


def _insert_in_batches(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    from archive.db.sqlite import driver_of

    driver = driver_of(connection)
    width = len(table.columns)
    one_row = f"({','.join('?' * width)})"
    remaining = iter(rows)
    first = list(islice(remaining, 1))
    if first and len(first[0]) != width:
        raise ValueError(f"{table.name} has {width} columns, but its writer gives {len(first[0])}")
    values = chain.from_iterable(chain(first, remaining))
    # OR FAIL spares SQLite a journal for each statement. The whole transaction is rolled back anyway.
    insert = f"INSERT OR FAIL INTO {_target(table)} VALUES "
    while batch := list(islice(values, _SQLITE_PARAMETERS // width * width)):
        driver.execute(insert + ",".join([one_row] * (len(batch) // width)), batch)


def _target(table: Table) -> str:
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    return f"{table.name} ({columns})"
