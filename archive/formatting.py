"""Values as JSON, and counts as words."""

import json
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any

_GAP = os.urandom(16).hex()


@dataclass(frozen=True)
class Encoded:
    """A value that is JSON already."""

    text: str


def to_json(value: object, *, compact: bool = False) -> str:
    encoded: list[str] = []

    def plain(part: object) -> object:
        if not isinstance(part, Encoded):
            return _plain(part)
        encoded.append(part.text)
        return _GAP

    text = json.dumps(value, default=plain, ensure_ascii=False, separators=(",", ":") if compact else None)
    for part in encoded:
        text = text.replace(f'"{_GAP}"', part, 1)
    return text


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
