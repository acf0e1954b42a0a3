"""Questions about stored grid counts."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, Table, select

from archive.grids import ALL, MIRROR, ROTATIONAL, Size
from archive.grids.grid import check_kind, check_symmetry
from archive.grids.tables import grid_counts, grid_mirror_counts, grid_shards, grid_word_counts, matching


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


@dataclass(frozen=True)
class WordCount:
    """A row of `grid_word_counts`."""

    height: int
    width: int
    kind: str
    word_count: int
    grid_count: str
    approximate_count: float


def counts(connection: Connection, symmetry: str = ROTATIONAL) -> list[GridCount]:
    table = table_of(symmetry)
    return [GridCount(*row) for row in connection.execute(_rows(table))]


def find(connection: Connection, size: Size, kind: str, symmetry: str = ROTATIONAL) -> GridCount | None:
    check_kind(kind)
    table = table_of(symmetry)
    row = connection.execute(_rows(table).where(matching(table, size.checked(), kind))).first()
    return None if row is None else GridCount(*row)


def by_words(connection: Connection, size: Size | None = None, kind: str = ALL) -> list[WordCount]:
    """Of one size and kind, or all that are stored."""
    check_kind(kind)
    query = _rows(grid_word_counts)
    rows = connection.execute(
        query.where(matching(grid_word_counts, size.checked(), kind)) if size else query
    )
    return [WordCount(*row) for row in rows]


def table_of(symmetry: str) -> Table:
    check_symmetry(symmetry)
    return grid_mirror_counts if symmetry == MIRROR else grid_counts


def _rows(table: Table) -> Select[*tuple[Any, ...]]:
    """With the exact digits as `grid_count`."""
    names = [name for name in table.columns.keys() if name != "exact_count"]  # noqa: SIM118
    columns = [table.c["exact_count" if name == "grid_count" else name] for name in names]
    return select(*columns).order_by(*table.primary_key)


def saved_shards(connection: Connection, size: Size, kind: str, split: str) -> dict[int, tuple[int, float]]:
    """The count and the CPU seconds of each finished shard."""
    query = select(grid_shards).where(matching(grid_shards, size, kind), grid_shards.c.split == split)
    return {row.number: (int(row.grid_count, 0), row.cpu_seconds) for row in connection.execute(query)}
