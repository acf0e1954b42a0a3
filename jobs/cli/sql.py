"""The `sql` command."""

import csv
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import chain
from pathlib import Path

import click

from archive.db import open_archive
from archive.files import write_output
from archive.formatting import finite, to_json
from archive.query import sql as raw_sql
from archive.query import sql_parameters
from archive.query.sql_schema import views
from archive.text import MEGABYTE, decode
from jobs.cli import options
from jobs.cli.command import command, db
from jobs.cli.output import bold, chart, emit, json_array, print_lines, table, wants_json

_FORMATS = ["table", "csv", "json", "parquet", "chart"]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@command(
    context_settings={"ignore_unknown_options": True},  # a query may start with a -- comment
    example="sql 'SELECT * FROM bee_words WHERE word = :word' --param word=game",
)
@click.argument("query", required=False)
@click.option(
    "--param",
    "parameters",
    metavar="NAME=VALUE",
    type=options.Parsed("parameter", sql_parameters.parse),
    multiple=True,
    help="The value of :NAME in the query. May be repeated.",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(_FORMATS),
    default="table",
    show_default=True,
    help="With --out, the default is the one that the file's name ends in.",
)
@click.option("--out", metavar="FILE", type=options.PATH, help="Write to this file. Parquet needs one.")
@click.option("--schema", is_flag=True, help="Instead, list the public views and what their columns mean.")
def sql(
    query: str | None,
    parameters: Sequence[tuple[str, object]],
    output_format: str,
    out: Path | None,
    schema: bool,
) -> None:
    """Run one read-only SQL query. With - as QUERY, read it from standard input."""
    if schema == (query is not None):
        raise click.UsageError("Give either a QUERY or --schema.")
    if query is None:
        if out or parameters or output_format not in ("table", "json"):
            raise click.UsageError("--out, --param and --format need a QUERY.")
        emit(views(), [to_json(views())] if output_format == "json" else _schema_lines())
        return
    if len(dict(parameters)) < len(parameters):
        raise click.UsageError("Give each --param one value.")
    if query == "-":
        query = decode(sys.stdin.buffer.read(MEGABYTE + 1), "the query", MEGABYTE)
    named = out.suffix[1:].lower() if out else ""
    if named in _FORMATS and not options.was_given("output_format"):
        output_format = named
    output_format = "json" if wants_json() else output_format
    if output_format == "parquet" and not out:
        raise click.UsageError("Parquet goes to a file: add --out FILE.")
    with raw_sql.run(open_archive(db()), query, dict(parameters)) as result:
        if not out:
            _print(result, output_format)
        elif output_format == "parquet":
            _write_parquet(result, out)
        else:
            is_a_result = partial(_is_a_result, [] if named == output_format else result.columns)
            with (
                write_output(out, "an earlier result of this kind", is_a_result) as draft,
                draft.open("w", encoding="utf-8", newline="") as file,
                redirect_stdout(file),
            ):
                _print(result, output_format)


def _schema_lines() -> Iterator[str]:
    for view in views():
        width = max(map(len, view.columns))
        yield f"{bold(view.name)}: {view.meaning}"
        yield from (f"  {column:{width}}  {meaning}" for column, meaning in view.columns.items())
        yield ""


def _write_parquet(result: raw_sql.Result, out: Path) -> None:
    from archive.export import parquet

    names = dict(zip(_distinct(result.columns), result.columns, strict=True))
    with write_output(out, "a Parquet file", lambda start: start.startswith(b"PAR1")) as draft:
        parquet.write(draft, names, result.rows, result.types)


def _is_a_result(columns: Sequence[str], start: bytes) -> bool:
    """Text that names these columns, and is no dump of Sanalouhos boards."""
    heading = set(re.findall(rb"\w+", start.partition(b"\n")[0]))
    is_a_dump = heading == {b"day", b"letters", b"source", b"is_confirmed"}
    has_columns = all(name.encode() in start for name in columns) or b"".join(start.split()) == b"[]"
    return has_columns and b"\0" not in start and not is_a_dump


def _print(result: raw_sql.Result, output_format: str) -> None:
    if output_format == "json":
        keys = list(_distinct(result.columns))
        print_lines(json_array(dict(zip(keys, map(finite, row), strict=True)) for row in result.rows))
    elif output_format == "csv":
        csv.writer(sys.stdout).writerows(map(_inert, row) for row in chain([result.columns], result.rows))
    elif output_format == "chart":
        print_lines(chart(result.columns, result.rows))
    else:
        print_lines(table(result.columns, result.rows, commas=False))


def _distinct(columns: Sequence[str]) -> Iterator[str]:
    """Names for JSON and Parquet, where a repeated name would hide a column."""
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
    if isinstance(value, dict | list):
        return to_json(value)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
