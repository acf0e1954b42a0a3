"""The `sql` command."""

import csv
import sys
from collections.abc import Iterator, Sequence
from itertools import chain

import click

from archive.db import open_archive
from archive.formatting import finite
from archive.query import sql as raw_sql
from archive.text import MEGABYTE, decode
from jobs.cli import options
from jobs.cli.output import json_array, print_lines, table

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@click.command(context_settings={"ignore_unknown_options": True})  # a query may start with a -- comment
@click.argument("query")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
)
@options.as_json
@click.pass_obj
def sql(db: str | None, query: str, output_format: str, as_json: bool) -> None:
    """Run one read-only SQL query. With - as QUERY, read it from standard input."""
    if query == "-":
        query = decode(sys.stdin.buffer.read(MEGABYTE + 1), "the query", MEGABYTE)
    with raw_sql.run(open_archive(db), query) as result:
        if as_json or output_format == "json":
            keys = list(_distinct(result.columns))
            print_lines(json_array(dict(zip(keys, map(finite, row), strict=True)) for row in result.rows))
        elif output_format == "csv":
            csv.writer(sys.stdout).writerows(map(_inert, row) for row in chain([result.columns], result.rows))
        else:
            print_lines(table(result.columns, result.rows, commas=False))


def _distinct(columns: Sequence[str]) -> Iterator[str]:
    """Keys for JSON, where a repeated name would hide a column."""
    used = set()
    for column in columns:
        key, number = column, 1
        while key in used:
            number += 1
            key = f"{column}_{number}"
        used.add(key)
        yield key


def _inert(value: object) -> object:
    """A cell that a spreadsheet shows, and does not run."""
    if isinstance(value, bytes):
        return value.hex()
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
