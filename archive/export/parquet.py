"""A query's result as a Parquet file, written a group of rows at a time.

SQLite types values and not columns, so a column's type is known only at the end. The groups therefore wait
in a temporary file, and memory holds one at a time.
"""

import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import IO, Any

from archive.db.models import tables, views
from archive.db.schema import UtcTime
from archive.errors import MissingExtraError

try:
    import pyarrow as pa
    from pyarrow import parquet
except ImportError:
    raise MissingExtraError("--format parquet", "parquet") from None

_ROWS_A_GROUP = 50_000
_EXACT_IN_A_DOUBLE = 2**53
_DECIMAL_DIGITS = 38
"""DuckDB reads a longer decimal as a double, so longer counts are written as text."""
_DIGITS = re.compile(r"0|[1-9][0-9]*")
Convert = Callable[[Any], object] | None


class _Column:
    def __init__(self, name: str, in_query: str) -> None:
        self.name, self._declared = name, _declared_type(in_query)
        self._kinds: set[type] = set()
        self._largest, self._scale = 0, 0

    def see(self, values: Sequence[Any]) -> None:
        kinds = set(map(type, values)) - {type(None)}
        self._kinds |= kinds
        if str in kinds and self._declared in _FROM_TEXT:
            try:
                values = [_FROM_TEXT[self._declared](value) for value in values if value is not None]
                kinds = {self._declared}
            except (ValueError, TypeError):
                self._declared = str  # a query gave the name to something else
        for value in values if kinds & {int, Decimal} else ():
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
        kinds, declared = self._kinds or {self._declared}, self._declared
        fits_decimal = (
            self._largest < 10 ** (_DECIMAL_DIGITS - self._scale) and self._scale <= _DECIMAL_DIGITS
        )
        if declared is bool and all(kind is int for kind in kinds) and self._largest <= 1:
            return pa.bool_(), bool
        if declared in _FROM_TEXT and self._kinds <= {str} and fits_decimal:
            return _PLAIN[declared], _FROM_TEXT[declared]
        if kinds <= {int, Decimal} and not self._scale and self._largest < 2**63:
            return pa.int64(), int if Decimal in kinds else None
        if kinds <= {int, Decimal} and fits_decimal:
            return pa.decimal128(_DECIMAL_DIGITS, self._scale), None
        if float in kinds and kinds <= {int, float, Decimal} and self._largest <= _EXACT_IN_A_DOUBLE:
            return pa.float64(), float
        if len(kinds) == 1 and kinds <= _PLAIN.keys() - {Decimal}:
            return _PLAIN[next(iter(kinds))], None
        return pa.string(), lambda value: value.hex() if isinstance(value, bytes) else str(value)


def _exact_count(text: str) -> Decimal:
    if not _DIGITS.fullmatch(text):
        raise ValueError(text)
    return Decimal(text)


_FROM_TEXT: dict[type, Callable[[str], Any]] = {
    date: date.fromisoformat,
    datetime: datetime.fromisoformat,
    Decimal: _exact_count,
}
_PLAIN = {
    bool: pa.bool_(),
    bytes: pa.binary(),
    date: pa.date32(),
    datetime: pa.timestamp("us", "UTC"),
    Decimal: pa.decimal128(_DECIMAL_DIGITS),
    str: pa.string(),
}


def _declared_type(name: str) -> type:
    """What the schema's column of that name holds. SQLite stores dates as text and booleans as numbers."""
    if name == "grid_count":
        return Decimal
    for table in (*views.tables.values(), *tables.tables.values()):
        if name in table.columns:
            kind = table.columns[name].type
            return datetime if isinstance(kind, UtcTime) else kind.python_type
    return str


def write(path: Path, names: Mapping[str, str], rows: Iterable[Sequence[Any]]) -> None:
    """`names` has each column's name in the file, with its name in the query."""
    columns, remaining = [_Column(*pair) for pair in names.items()], iter(rows)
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
