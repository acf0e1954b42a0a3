"""A table that the state folder keeps, and how its rows turn into JSON values and back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Table, select, true

from archive.db.schema import SAME_AS

Record = dict[str, Any]
"""A row, by column name."""

_PARSERS: dict[type, Callable[[str], object]] = {
    date: date.fromisoformat,
    datetime: datetime.fromisoformat,
    bytes: lambda text: text.encode(errors="surrogateescape"),
}


@dataclass(frozen=True, eq=False)
class Kept:
    table: Table
    where: ColumnElement[bool] = field(default_factory=true)
    without: tuple[str, ...] = ()
    """Columns that are computed. They are restored blank, and an `id` as the row's number."""
    order: tuple[str, ...] = ()
    """The columns to sort by, if not the primary key."""
    nested: int = 0
    """How many of the last columns share a line, as a day's answers do."""
    cleaned: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """By column, what takes this machine's paths out of it."""
    is_history: bool = False

    @property
    def file_name(self) -> str:
        return f"{self.table.name}.jsonl"

    def lines(self, connection: Connection) -> Iterator[list[Any]]:
        """The heading, and then the rows."""
        names = [column.name for column in self.table.columns if column.name not in self.without]
        order = self.table.c[*self.order] if self.order else self.table.primary_key
        found = connection.execute(select(*self.table.c[*names]).where(self.where).order_by(*order))
        rows: Iterator[list[Any]] = map(list, found.all())
        if self.cleaned:
            rows = ([self.cleaned.get(n, _same)(v) for n, v in zip(names, row, strict=True)] for row in rows)
        if not self.nested:
            yield names
            yield from rows
            return
        cut = -self.nested
        yield [*names[:cut], [names[cut:]]]
        for shared, group in groupby(rows, lambda row: row[:cut]):
            yield [*shared, [row[cut:] for row in group]]

    def records(self, lines: Sequence[list[Any]]) -> Iterator[Record]:
        """The reverse of `lines`. A column that the lines lack is blank."""
        is_nested = isinstance(lines[0][-1], list)
        rows = ([*line[:-1], *rest] for line in lines for rest in line[-1]) if is_nested else iter(lines)
        names = next(rows)
        kinds = {name: self.table.c[name].type.python_type for name in names}
        parsers = {name: _PARSERS[kind] for name, kind in kinds.items() if kind in _PARSERS}
        blank = {column.name: _blank(column) for column in self.table.columns if column.name not in names}
        for number, row in enumerate(rows, 1):
            record: Record = blank | {"id": number} | dict(zip(names, row, strict=True))
            yield record | {
                name: parse(record[name]) for name, parse in parsers.items() if record[name] is not None
            }


def as_json(value: date | bytes) -> str:
    """For the values that JSON has no type for."""
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value.isoformat()


def _same(value: Any) -> Any:
    return value


def _blank(column: Column[Any]) -> Any:
    return None if column.nullable or SAME_AS in column.info else column.type.python_type()
