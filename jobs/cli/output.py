"""Results go to standard output, and notices to standard error."""

import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from numbers import Number

import click

from archive.formatting import to_json

_ROWS_THAT_SET_WIDTHS = 1000
_LINES_AT_ONCE = 500
_WIDEST_PADDING = 100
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
    for library in (
        "sqlalchemy",
        "psycopg",
    ):  # they log a traceback for what they then raise, Ctrl-C included
        logging.getLogger(library).handlers = [logging.NullHandler()]


def notice(message: str) -> None:
    logging.getLogger(__name__).info(message)


def emit(value: object, lines: Iterable[str], as_json: bool) -> None:
    """Print a result, as JSON or as its lines for people."""
    print_lines([to_json(value)] if as_json else lines)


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


def _visible(value: object) -> str:
    return "" if value is None else str(value).translate(_VISIBLE_CONTROLS)
