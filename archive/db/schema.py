"""What all table definitions share. The schema itself is made by the revisions in `migrations/`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, DateTime, Dialect, MetaData, Table, Text, TypeDecorator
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

Kind = TypeEngine[Any] | type[TypeEngine[Any]]


class UtcTime(TypeDecorator[datetime]):
    """A moment, stored as UTC without a zone, since SQLite would drop one."""

    impl = DateTime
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
