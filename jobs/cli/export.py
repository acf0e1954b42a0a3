"""The `export` commands."""

import shlex
from datetime import date
from pathlib import Path

import click

from archive.export import answers as answer_files
from archive.export import sheets
from jobs.cli import options
from jobs.cli.output import emit, notice
from jobs.editor import Editor

_take_over = click.option(
    "--take-over",
    "takes_over",
    is_flag=True,
    help="Replace another archive's or Bee list's export, or days that this archive does not know.",
)
_puzzle = click.option("--puzzle", type=click.Choice(["bee", "sanalouhos"]), default="bee", show_default=True)


@click.group()
def export() -> None:
    """Write answer files, sheets or a static site.

    Each export names the days in its folder that it changes or removes.
    """


@export.command(epilog="Example: puzzle-archive export answers answers --format json")
@click.argument("folder", metavar="DIR", type=options.PATH)
@_puzzle
@click.option(
    "--format",
    "file_format",
    type=click.Choice(list(answer_files.SUFFIXES)),
    default="text",
    show_default=True,
)
@options.bee_choice
@_take_over
@options.as_json
@click.pass_obj
def answers(
    db: str | None,
    folder: Path,
    puzzle: str,
    file_format: str,
    word_list: str | None,
    rules: str,
    size: int,
    takes_over: bool,
    as_json: bool,
) -> None:
    """Write a file for each Bee puzzle, or for each day of Sanalouhos."""
    exported = Editor.existing(db).export_answers(
        folder, puzzle, file_format, word_list, rules, size, takes_over=takes_over
    )
    emit(exported, [str(exported)], as_json)


@export.command(epilog="Example: puzzle-archive export site site")
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.bee_choice
@_take_over
@options.as_json
@click.pass_obj
def site(
    db: str | None,
    folder: Path,
    word_list: str | None,
    rules: str,
    size: int,
    takes_over: bool,
    as_json: bool,
) -> None:
    """Write a static site of all that the archive holds."""
    exported = Editor.existing(db).export_site(folder, word_list, rules, size, takes_over=takes_over)
    emit(exported, [str(exported)], as_json)
    notice(f"To look at it, run: python -m http.server --directory {shlex.quote(str(folder))}")


@export.command(epilog="Example: puzzle-archive export days print --from 2027-02-01 --days 7")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option(
    "--from",
    "first",
    type=options.DAY,
    help="The first day. Default: today with --days, else the first stored.",
)
@click.option(
    "--days", "day_count", type=options.Count(1), help="How many days. Default: all that are stored."
)
@_puzzle
@click.option("--format", "file_format", type=click.Choice(sheets.FORMATS), default="pdf", show_default=True)
@options.bee_series
@_take_over
@options.as_json
@click.pass_obj
def days(
    db: str | None,
    folder: Path,
    first: date | None,
    day_count: int | None,
    puzzle: str,
    file_format: str,
    word_list: str | None,
    rules: str,
    takes_over: bool,
    as_json: bool,
) -> None:
    """Write stored days, future ones too, for a printer, a newsletter or an app.

    Each day is DATE.EXT. With pdf and svg, its answers are in DATE-answers.EXT. DIR cannot be in a site's
    folder, where readers would find the coming days.
    """
    exported = Editor.existing(db).export_days(
        folder, first, day_count, puzzle, file_format, word_list, rules, takes_over=takes_over
    )
    emit(exported, [str(exported)], as_json)
