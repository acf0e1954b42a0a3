"""The `dump` and `restore` commands."""

from pathlib import Path

import click

from archive.db import open_archive, open_for_writing
from archive.formatting import plural
from archive.state.files import NOTICE
from jobs import state
from jobs.cli import options
from jobs.cli.command import command, db
from jobs.cli.output import emit, notice


@command(example="dump state")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--with-history", is_flag=True, help="Also the imported real days, now and in later dumps.")
def dump(folder: Path, with_history: bool) -> None:
    """Write all that cannot be made again into DIR, as text for git."""
    dumped = state.dump(open_archive(db()), folder, with_history)
    history = " It holds the imported real days too." if dumped.has_history else ""
    emit(dumped, [f"{folder}: {plural(len(dumped.changed_files), 'file')} changed.{history}"])
    notice(NOTICE)


@command(example="--db new.db restore state")
@click.argument("folder", metavar="DIR", type=options.PATH)
def restore(folder: Path) -> None:
    """Fill an empty archive from a folder that dump wrote, and compute the rest again."""
    archive = open_for_writing(db())
    row_count = state.restore(archive, folder)
    line = f"Restored {plural(row_count, 'row')} into {archive.name}."
    emit({"target": archive.name, "row_count": row_count}, [line])
