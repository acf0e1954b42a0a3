"""Stored grid counts, and the shards of unfinished ones. A count may pass 64 bits, so its digits are kept."""

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Double, Integer, Table

from archive.db.schema import SAME_AS, TEXT, Digits, key, required, tables
from archive.grids import Size


def _size_and_kind() -> list[Column[Any]]:
    return [key("height", Integer), key("width", Integer), key("kind", TEXT)]


def _count() -> list[Column[Any]]:
    number = Column("grid_count", Digits, nullable=False, info={SAME_AS: "exact_count"})
    return [number, required("approximate_count", Double)]


def _table(name: str, *columns: Column[Any]) -> Table:
    return Table(name, tables, *_size_and_kind(), *columns, required("exact_count", TEXT))


grid_counts = _table("grid_counts", *_count(), required("cpu_seconds", Double))
grid_mirror_counts = _table("grid_mirror_counts", *_count(), required("cpu_seconds", Double))
grid_word_counts = _table("grid_word_counts", key("word_count", Integer), *_count())

# A shard's kind also says whether it is by words or of mirror grids.
grid_shards = Table(
    "grid_shards",
    tables,
    *_size_and_kind(),
    key("split", TEXT),
    key("number", Integer),
    required("grid_count", TEXT),
    required("cpu_seconds", Double),
)


def matching(table: Table, size: Size, kind: str) -> ColumnElement[bool]:
    return (table.c.height == size.height) & (table.c.width == size.width) & (table.c.kind == kind)


def save_shard(
    connection: Connection, size: Size, kind: str, split: str, number: int, count: int, cpu_seconds: float
) -> None:
    row = {
        "kind": kind,
        "split": split,
        "number": number,
        "grid_count": hex(count) if count >> 1000 else str(count),  # Python limits the length of decimals
        "cpu_seconds": cpu_seconds,
    }
    connection.execute(grid_shards.insert().values(**size._asdict(), **row))


def save_count(
    connection: Connection, table: Table, size: Size, kind: str, count: int, **more: float
) -> None:
    row = {"grid_count": str(count), "exact_count": str(count), "approximate_count": float(count), **more}
    connection.execute(table.insert().values(**size._asdict(), kind=kind, **row))


def remove_shards(connection: Connection, size: Size, kind: str) -> None:
    connection.execute(grid_shards.delete().where(matching(grid_shards, size, kind)))
