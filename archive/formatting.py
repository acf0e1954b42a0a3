"""Values as JSON, and counts as words."""

import json
import math
from collections.abc import Sequence
from dataclasses import is_dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any


def to_json(value: object, *, compact: bool = False) -> str:
    separators = (",", ":") if compact else None
    return json.dumps(value, default=_plain, ensure_ascii=False, separators=separators)


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def finite(value: object) -> object:
    """JSON has no infinity and no NaN, so they go as text."""
    return str(value) if isinstance(value, float | Decimal) and not math.isfinite(value) else value


def _plain(value: Any) -> object:
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, bytes):
        return value.hex()
    return str(value)


def some_of(names: Sequence[str], most: int) -> str:
    """Such as `a, b and 3 more`."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")
