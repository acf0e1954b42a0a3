"""A query's result as a Parquet file, written a group of rows at a time.

SQLite types values and not columns, so a column's type is known only at the end. The groups therefore wait
in a temporary file, and memory holds one at a time.
"""

import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice, zip_longest
from pathlib import Path
from typing import IO, Any

from archive.db.models import tables, views
from archive.errors import MissingExtraError
from archive.formatting import to_json

try:
    import pyarrow as pa
    from pyarrow import parquet
except ImportError:
    raise MissingExtraError("--format parquet", "parquet") from None

_ROWS_A_GROUP = 50_000
_EXACT_IN_A_DOUBLE = 2**53
_DECIMAL_DIGITS = 38
"""DuckDB reads a longer decimal as a double, so longer counts are written as text."""
_TYPE_NAMED: dict[str, type] = {
    **dict.fromkeys(("integer", "bigint", "int", "int2", "int4", "int8"), int),
    **dict.fromkeys(("double", "float", "real", "float4", "float8"), float),
    **dict.fromkeys(("boolean", "bool"), bool),
    **dict.fromkeys(("datetime", "timestamptz"), datetime),
    "date": date,
    "numeric": Decimal,
    "bytea": bytes,
}
Convert = Callable[[Any], object] | None


class _Column:
    def __init__(self, name: str, in_query: str, told: str) -> None:
        self.name = name
        self._told = told
        self._declared = _declared_type(in_query, told)
        self._is_a_count = in_query == "grid_count" and self._declared is Decimal
        self._kinds: set[type] = set()
        self._largest = self._scale = 0

    def see(self, values: Sequence[Any]) -> None:
        kinds = set(map(type, values)) - {type(None)}
        self._kinds |= kinds
        if self._declared is bool and not set(values) <= {0, 1, None}:
            self._declared = int
        if str in kinds and self._declared in _FROM_TEXT:
            try:
                values = [_FROM_TEXT[self._declared](value) for value in values if value is not None]
            except (ValueError, TypeError):
                self._declared = str  # a query gave the name to something else
        if kinds & {int, Decimal}:
            for value in values:
                if isinstance(value, Decimal) and not value.is_finite():
                    self._kinds.add(float)
                elif isinstance(value, int | Decimal):
                    self._largest = max(self._largest, abs(int(value)))
                    if isinstance(value, Decimal):
                        self._scale = max(self._scale, -int(value.as_tuple().exponent))

    def array(self, values: Sequence[Any]) -> pa.Array:
        kind, convert = self._type()
        return pa.array([v if v is None else convert(v) for v in values] if convert else values, kind)

    def _type(self) -> tuple[pa.DataType, Convert]:
        """A type that holds every value exactly, and what converts a value to it."""
        kinds = self._kinds or {self._declared}
        declared = self._declared
        fits_decimal = (
            self._largest < 10 ** (_DECIMAL_DIGITS - self._scale) and self._scale <= _DECIMAL_DIGITS
        )
        if self._told in ("json", "jsonb"):
            return pa.string(), to_json
        if self._told == "timestamp":  # a time whose zone is not known
            return pa.timestamp("us"), None
        if declared is bool and kinds == {int}:
            return pa.bool_(), bool
        if declared in _FROM_TEXT and self._kinds <= {str}:
            return _PLAIN[declared], _FROM_TEXT[declared]
        is_a_decimal = self._scale or self._is_a_count or (declared is Decimal and not self._kinds)
        if kinds <= {int, Decimal} and not is_a_decimal and self._largest < 2**63:
            return pa.int64(), int if Decimal in kinds else None
        if kinds <= {int, Decimal} and fits_decimal:
            return pa.decimal128(_DECIMAL_DIGITS, self._scale), None
        if float in kinds and kinds <= {int, float, Decimal} and self._largest <= _EXACT_IN_A_DOUBLE:
            return pa.float64(), float
        if len(kinds) == 1 and kinds <= _PLAIN.keys():
            return _PLAIN[next(iter(kinds))], None
        return pa.string(), _as_text


def _day(text: str) -> date:
    day = date.fromisoformat(text)
    if day.isoformat() != text:  # Python would also read a week, such as 2024-W19
        raise ValueError(text)
    return day


_FROM_TEXT: dict[type, Callable[[str], Any]] = {
    date: _day,
    datetime: datetime.fromisoformat,
}
_PLAIN = {
    bool: pa.bool_(),
    bytes: pa.binary(),
    date: pa.date32(),
    datetime: pa.timestamp("us", "UTC"),
}


def _as_text(value: object) -> str:
    if isinstance(value, dict | list):
        return to_json(value)
    return value.hex() if isinstance(value, bytes) else str(value)


def _declared_type(name: str, told: str) -> type:
    """What the database told. Where SQLite tells nothing, the schema's column of that name is a guess."""
    for table in () if told not in ("", "blob") else (*views.tables.values(), *tables.tables.values()):
        if name in table.columns:
            kind = table.columns[name].type.python_type
            # SQLite would have told of a stored boolean, so this one is a sum or the like.
            return int if kind is bool and table.metadata is tables else kind
    return _TYPE_NAMED.get(told, str)


def write(
    path: Path, names: Mapping[str, str], rows: Iterable[Sequence[Any]], types: Sequence[str] = ()
) -> None:
    """`names` has each column's name in the file, with its name in the query. `types` are the result's."""
    columns = [_Column(*about) for about in zip_longest(names, names.values(), types, fillvalue="")]
    remaining = iter(rows)
    with tempfile.TemporaryFile() as waiting:
        while group := list(zip(*islice(remaining, _ROWS_A_GROUP), strict=True)):
            for column, values in zip(columns, group, strict=True):
                column.see(values)
            pickle.dump(group, waiting)
        schema = pa.schema([(column.name, column.array([]).type) for column in columns])
        with path.open("wb") as file, parquet.ParquetWriter(file, schema) as writer:
            for waited in _groups(waiting):
                writer.write_batch(pa.record_batch(list(map(_Column.array, columns, waited)), schema))


def _groups(waiting: IO[bytes]) -> Iterator[list[Sequence[Any]]]:
    end = waiting.tell()
    waiting.seek(0)
    while waiting.tell() < end:
        yield pickle.load(waiting)
