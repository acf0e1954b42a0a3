"""Results go to standard output, and notices to standard error."""

import logging
import math
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from numbers import Number
from typing import Any

import click

from archive.errors import InputError, LimitError
from archive.formatting import to_json

_ROWS_THAT_SET_WIDTHS = 1000
_LINES_AT_ONCE = 500
_WIDEST_PADDING = 100
_MOST_BARS = 5000
_LONGEST_BAR = 40
_VISIBLE_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(0x20), *range(0x7F, 0xA0))}


class _Notices(logging.Handler):
    """Looks standard error up at each message, since a progress bar swaps it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr, flush=True)


def show_notices(line_format: str = "%(message)s") -> None:
    handler = _Notices()
    handler.setFormatter(logging.Formatter(line_format))
    logger = logging.getLogger("jobs")
    logger.handlers = [handler]
    logger.setLevel(logging.INFO)
    # These log a traceback or a warning for what they then raise, Ctrl-C included.
    for library in ("sqlalchemy", "psycopg", "bs4"):
        logging.getLogger(library).handlers = [logging.NullHandler()]


def notice(message: str) -> None:
    logging.getLogger(__name__).info(message)


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("as_json"))


def emit(value: object, lines: Iterable[str] = ()) -> None:
    """Print a result, as JSON or as its lines for people."""
    print_lines([to_json(value)] if wants_json() else lines)


def print_lines(lines: Iterable[str]) -> None:
    """In blocks, for speed. Should `lines` fail, those before the failure are still printed."""
    block: list[str] = []
    try:
        for line in lines:
            block.append(line)
            if len(block) == _LINES_AT_ONCE:
                sys.stdout.write("\n".join([*block, ""]))
                block.clear()
    finally:
        sys.stdout.write("\n".join([*block, ""]))


def json_array(items: Iterable[object]) -> Iterator[str]:
    """The lines of an array that may be too large to hold."""
    yield "["
    previous = None
    for item in items:
        if previous is not None:
            yield previous + ","
        previous = to_json(item)
    if previous is not None:
        yield previous
    yield "]"


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def bold(text: str) -> str:
    return click.style(text, bold=True) if has_colour() else text


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, commas: bool = True) -> Iterator[str]:
    """Aligned columns. The rows are streamed and never cut, and the first thousand set the widths."""

    def cells(row: Sequence[object]) -> list[str]:
        return [f"{value:,}" if commas and type(value) is int else _visible(value) for value in row]

    def line(row: Sequence[object]) -> str:
        return "  ".join(map(format, cells(row), formats)).rstrip()

    remaining = iter(rows)
    first = list(islice(remaining, _ROWS_THAT_SET_WIDTHS))
    widths = [max(map(len, column)) for column in zip(*map(cells, [headings, *first]), strict=True)]
    formats = [
        f"{'>' if any(isinstance(row[i], Number) for row in first) else '<'}{min(width, _WIDEST_PADDING)}"
        for i, width in enumerate(widths)
    ]
    yield bold(line(headings))
    yield from map(line, chain(first, remaining))


def chart(headings: Sequence[str], rows: Iterable[Sequence[Any]], *, commas: bool = False) -> Iterator[str]:
    """A table with a bar for each row's last value. Bars start at zero, and negative ones go left."""
    shown = list(islice(rows, _MOST_BARS + 1))
    if len(shown) > _MOST_BARS:
        raise LimitError(f"A chart has at most {_MOST_BARS:,} bars. Group the rows, or add a LIMIT.")
    for *_, value in shown:
        if value is not None and not (isinstance(value, int | float | Decimal) and math.isfinite(value)):
            raise InputError(
                f"A chart draws the last column, but {headings[-1]} holds {value!r}. Put a number last."
            )
    numbers = [float(row[-1] or 0) for row in shown]
    least, most = min([0, *numbers]), max([0, *numbers])

    def length(number: float) -> int:
        return max(1, round(abs(number) / (most - least) * _LONGEST_BAR)) if number else 0

    bars = [" " * (length(least) - length(min(number, 0))) + "#" * length(number) for number in numbers]
    return table([*headings, ""], [(*row, bar) for row, bar in zip(shown, bars, strict=True)], commas=commas)


def _visible(value: object) -> str:
    text = to_json(value) if isinstance(value, dict | list) else "" if value is None else str(value)
    return text.translate(_VISIBLE_CONTROLS)
