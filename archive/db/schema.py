"""What all table definitions share. The schema itself is made by the revisions in `migrations/`."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import Column, Date, DateTime, Dialect, MetaData, Numeric, Table, Text, TypeDecorator
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.types import TypeEngine

tables = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)
views = MetaData()

TEXT = Text().with_variant(Text(collation="C"), "postgresql")
"""Text that sorts by code point on both databases."""

SAME_AS = "same_as"
"""In a column's `info`: another column with the same value, from which a copy takes it."""
Kind = TypeEngine[Any] | type[TypeEngine[Any]]


class DayText(Date):
    """SQLite would compare a DATE with '2024' as with a number, and find every day greater. So there its
    type has TEXT in its name, which makes it compare as text. The same holds for `TimeText`."""


class TimeText(DateTime):
    pass


compiles(DayText, "sqlite")(lambda *_, **__: "DATE_TEXT")
compiles(TimeText, "sqlite")(lambda *_, **__: "DATETIME_TEXT")
sqlite.dialect.ischema_names |= {"DATE_TEXT": DayText, "DATETIME_TEXT": TimeText}


class Digits(TypeDecorator[str]):
    """A whole number of any size, which is written as its digits. From 2^63 on, SQLite rounds it."""

    impl = Numeric
    cache_ok = True

    @property
    def python_type(self) -> type[Decimal]:
        return Decimal

    def bind_processor(self, dialect: Dialect) -> None:
        """The database itself reads the digits."""


class UtcTime(TypeDecorator[datetime]):
    """A moment, stored as UTC without a zone, since SQLite would drop one."""

    impl = TimeText
    cache_ok = True

    @property
    def python_type(self) -> type[datetime]:
        return datetime

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def key(name: str, kind: Kind, *constraints: Any) -> Column[Any]:
    return Column(name, kind, *constraints, primary_key=True)


def required(name: str, kind: Kind, *constraints: Any) -> Column[Any]:
    return Column(name, kind, *constraints, nullable=False)


def view(view_name: str, /, **columns: Kind) -> Table:
    return Table(view_name, views, *(Column(name, kind) for name, kind in columns.items()))
