"""Values that a query names as :NAME. They are sent beside the query, and never pasted into it."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime

from archive.dates import AmbiguousDateError, parse_day
from archive.errors import InputError

Parameters = Mapping[str, object]

_PIECES = re.compile(
    r"""
    \b[eE]'(?:\\.|[^'\\])*' | '[^']*' | "[^"]*" | (?P<tag>\$\w*\$).*?(?P=tag)  # quoted
    | --[^\n]* | /\*.*?\*/                                                     # a comment
    | ::                                                                       # a cast
    | :(?P<name>[^\W\d]\w*)
    """,
    re.VERBOSE | re.DOTALL,
)
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,17})")
_FRACTION = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def parse(typed: str) -> tuple[str, object]:
    """NAME=VALUE from a command line. A number must become one, as SQLite puts any text above any number."""
    name, sign, value = typed.partition("=")
    if not sign:
        raise InputError(f"Write a parameter as NAME=VALUE, and not {typed!r}.")
    name = name.strip().removeprefix(":")
    try:
        return name, parse_day(value).isoformat()
    except AmbiguousDateError:
        raise
    except InputError:
        return name, _number_or_text(value)


def _number_or_text(value: str) -> object:
    if _INTEGER.fullmatch(value):
        return int(value)
    if _FRACTION.fullmatch(value) and not value.isdigit():  # many digits stay text, like an exact_count
        return float(value)
    return value


def names_in(query: str) -> list[str]:
    return list(dict.fromkeys(piece["name"] for piece in _PIECES.finditer(query) if piece["name"]))


def replaced(query: str, marks: Mapping[str, str]) -> str:
    """The query with each parameter's mark in place of its name."""
    return _PIECES.sub(lambda piece: marks.get(piece["name"], piece[0]), query)


def as_stored(value: object) -> object:
    """A date or a time as text, in the form that the archive stores."""
    if isinstance(value, datetime):
        moment = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
        return moment.isoformat(" ", "microseconds")
    return value.isoformat() if isinstance(value, date) else value
