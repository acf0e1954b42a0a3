"""The `export` commands."""

import shlex
from pathlib import Path

import click

from archive.db import open_archive
from archive.export import answers as answer_files
from archive.query import bee
from jobs.cli import options
from jobs.cli.bee import reading_build
from jobs.cli.output import emit, notice
from jobs.runtime.progress import progress
from jobs.words import resolve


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
    as_json: bool,
) -> None:
    """Write a file for each Bee puzzle, or for each day of Sanalouhos."""
    if puzzle == "bee":
        with (
            reading_build(db, word_list, rules, size) as (connection, built),
            progress("Writing answers", built.puzzle_count) as advance,
        ):
            exported = answer_files.export_bee(connection, built, folder, file_format, advance=advance)
    else:
        with open_archive(db).reading() as connection, progress("Writing solutions") as advance:
            exported = answer_files.export_sanalouhos(connection, folder, file_format, advance=advance)
        if not exported.written + exported.unchanged:
            notice("The archive has no Sanalouhos boards.")
    emit(exported, [str(exported)], as_json)


@export.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.bee_choice
@options.as_json
@click.pass_obj
def site(db: str | None, folder: Path, word_list: str | None, rules: str, size: int, as_json: bool) -> None:
    """Write a static site of all that the archive holds."""
    from archive.export.site import export_site

    with open_archive(db).reading() as connection, progress("Making the site") as advance:
        built = None
        if word_list or bee.builds(connection):
            built = bee.find_build(connection, resolve.require_stored(connection, word_list), rules, size)
        exported = export_site(connection, built, folder, advance=advance)
    emit(exported, [str(exported)], as_json)
    notice(f"To look at it, run: python -m http.server --directory {shlex.quote(str(folder))}")
