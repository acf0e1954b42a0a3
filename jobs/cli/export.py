"""The `export` commands."""

import shlex
from pathlib import Path

import click

from archive.db import open_archive
from archive.export import answers as answer_files
from jobs import export as job
from jobs.cli import options
from jobs.cli.output import emit, notice

_take_over = click.option(
    "--take-over",
    "takes_over",
    is_flag=True,
    help="Replace the export of another archive or another Bee list.",
)


@click.group()
def export() -> None:
    """Write answer files or a static site."""


@export.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--puzzle", type=click.Choice(["bee", "sanalouhos"]), default="bee", show_default=True)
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
    archive = open_archive(db)
    if puzzle == "bee":
        exported = job.bee_answers(
            archive, folder, file_format, word_list, rules, size, takes_over=takes_over
        )
        if exported.written + exported.unchanged == 1:
            notice(f"The list makes no valid {rules} puzzle of size {size}.")
    else:
        exported = job.sanalouhos_answers(archive, folder, file_format, takes_over=takes_over)
        if not exported.written + exported.unchanged:
            notice("The archive has no Sanalouhos boards up to today.")
    emit(exported, [str(exported)], as_json)


@export.command()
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
    exported = job.site(open_archive(db), folder, word_list, rules, size, takes_over=takes_over)
    emit(exported, [str(exported)], as_json)
    notice(f"To look at it, run: python -m http.server --directory {shlex.quote(str(folder))}")
