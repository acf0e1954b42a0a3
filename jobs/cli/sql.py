"""The `sql` command."""

import csv
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path

import click

from archive.db import Archive, open_archive
from archive.errors import InputError
from archive.files import check_output, real_path
from archive.formatting import finite, to_json
from archive.gate import Audience, output_file
from archive.query import sql as raw_sql
from archive.query import sql_parameters
from archive.query.sql_schema import may_be_published, views
from archive.text import MEGABYTE, decode
from jobs.cli import options
from jobs.cli.command import command, db
from jobs.cli.output import bold, chart, emit, json_array, print_lines, table, wants_json

_FORMATS = ["table", "csv", "json", "parquet", "chart"]
_TABLE_ENDINGS = ("", "txt", "md")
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
@options.replace("overwrites_file", "Replace FILE although its name does not end in the format.")
@click.option("--schema", is_flag=True, help="Instead, list the public views and what their columns mean.")
def sql(
    query: str | None,
    parameters: Sequence[tuple[str, object]],
    output_format: str,
    out: Path | None,
    overwrites_file: bool,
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
    chosen = "json" if wants_json() else output_format if options.was_given("output_format") else None
    if chosen == "parquet" and not out:
        raise click.UsageError("Parquet goes to a file: add --out FILE.")
    archive = open_archive(db())
    if out:
        output_format = _format_for(out, chosen, archive.name, overwrites_file=overwrites_file)
    with raw_sql.run(archive, query, dict(parameters)) as result:
        if out:
            _write(result, output_format, out, _audience_of(archive, query))
        else:
            _print(result, chosen or output_format)


def _format_for(out: Path, chosen: str | None, archive: str, *, overwrites_file: bool) -> str:
    """Refuses a file that may not be written."""
    if str(real_path(out)) in [f"{real_path(Path(archive))}{ending}" for ending in ("", "-wal", "-shm")]:
        raise InputError(f"{out} belongs to the archive, and was left alone. Choose another file.")
    ending = out.suffix[1:].lower()
    file_format = chosen or (ending if ending in _FORMATS else "table")
    check_output(out, overwrites_file=overwrites_file or ending == file_format)
    if not chosen and ending not in (*_FORMATS, *_TABLE_ENDINGS):
        raise InputError(
            f"No format ends in {out.suffix}. Use .csv, .json, .parquet or .txt, or give --format."
        )
    return file_format


def _audience_of(archive: Archive, query: str) -> Audience:
    with archive.reading() as connection:
        return Audience.EITHER if may_be_published(connection, query) else Audience.PRIVATE


def _write(result: raw_sql.Result, output_format: str, out: Path, audience: Audience) -> None:
    with output_file(out, audience, overwrites_file=True) as draft:
        if output_format == "parquet":
            from archive.export import parquet

            names = dict(zip(_distinct(result.columns), result.columns, strict=True))
            parquet.write(draft, names, result.rows, result.types)
            return
        with draft.open("w", encoding="utf-8", newline="") as file, redirect_stdout(file):
            _print(result, output_format)


def _schema_lines() -> Iterator[str]:
    for view in views():
        width = max(map(len, view.columns))
        yield f"{bold(view.name)}: {view.meaning}"
        yield from (f"  {column:{width}}  {meaning}" for column, meaning in view.columns.items())
        yield ""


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
        key = column
        number = 1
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
