"""Questions about stored grid counts."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from archive.db.grids import grid_counts, grid_shards, matching
from archive.grids import Size


@dataclass(frozen=True)
class GridCount:
    """A row of `grid_counts`."""

    height: int
    width: int
    kind: str
    grid_count: str
    """Exact digits."""
    approximate_count: float
    cpu_seconds: float


def counts(connection: Connection) -> list[GridCount]:
    return [
        GridCount(*row) for row in connection.execute(select(grid_counts).order_by(*grid_counts.primary_key))
    ]


def find(connection: Connection, size: Size, kind: str) -> GridCount | None:
    row = connection.execute(select(grid_counts).where(matching(grid_counts, size, kind))).first()
    return None if row is None else GridCount(*row)


def saved_shards(connection: Connection, size: Size, kind: str, split: str) -> dict[int, tuple[int, float]]:
    """The count and the CPU seconds of each finished shard."""
    query = select(grid_shards).where(matching(grid_shards, size, kind), grid_shards.c.split == split)
    return {row.number: (int(row.grid_count), row.cpu_seconds) for row in connection.execute(query)}
