"""Stored grid counts, and the shards of unfinished ones. Counts are digits, as they pass 64 bits."""

from sqlalchemy import ColumnElement, Connection, Double, Integer, Table

from archive.db.schema import TEXT, key, required, tables
from archive.grids import Size

grid_counts = Table(
    "grid_counts",
    tables,
    key("height", Integer),
    key("width", Integer),
    key("kind", TEXT),
    required("grid_count", TEXT),
    required("approximate_count", Double),
    required("cpu_seconds", Double),
)

grid_shards = Table(
    "grid_shards",
    tables,
    key("height", Integer),
    key("width", Integer),
    key("kind", TEXT),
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
        "grid_count": str(count),
        "cpu_seconds": cpu_seconds,
    }
    connection.execute(grid_shards.insert().values(**size._asdict(), **row))


def save_count(connection: Connection, size: Size, kind: str, count: int, cpu_seconds: float) -> None:
    """The total takes the place of its shards."""
    for table in (grid_shards, grid_counts):
        connection.execute(table.delete().where(matching(table, size, kind)))
    row = {"grid_count": str(count), "approximate_count": float(count), "cpu_seconds": round(cpu_seconds, 3)}
    connection.execute(grid_counts.insert().values(**size._asdict(), kind=kind, **row))
