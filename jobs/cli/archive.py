"""Commands on the archive as a whole."""

from pathlib import Path
from typing import Any

import click

from archive.db import open_for_writing
from archive.db.opening import REVISIONS, locate, require_current
from archive.formatting import plural
from jobs.cli import options
from jobs.cli.command import command, db
from jobs.cli.output import emit, notice
from jobs.cli.parts import all_parts, games_options
from jobs.runtime.progress import progress


@command(example="build")
@games_options("build")
def build(**chosen: Any) -> None:
    """Store every Bee puzzle, and count the square grids from 3 to 15."""
    built = [parts.build(chosen) for parts in all_parts() if parts.build]
    result = {key: value for one in built for key, value in one.result.items()}
    emit(result, [line for one in built for line in one.lines])
    to_try = "".join(f"\n  puzzle-archive {typed}" for one in built for typed in one.to_try)
    notice(f"\nThe archive is {locate(db(), writable=False).name}. Try next:{to_try}")


@command(example="--db old.db upgrade")
def upgrade() -> None:
    """Migrate an older archive to the current format, and do nothing else."""
    from jobs import lists

    archive = open_for_writing(db())
    lists.follow(archive)
    emit({"revision": REVISIONS[-1]}, [f"{archive.name} has the current format, {REVISIONS[-1]}."])


@command(example="backup copies/monday.db")
@click.argument("file", type=options.PATH)
@options.replace("overwrites_file", "Replace FILE if it exists.")
@click.option("--public", "is_public", is_flag=True, help="Keep only what readers may have.")
@options.trust_clock
def backup(file: Path, overwrites_file: bool, is_public: bool, trusts_clock: bool) -> None:
    """Write a consistent copy of the archive as a SQLite file. Jobs may go on meanwhile."""
    from jobs.backup import back_up, publish_a_copy

    if trusts_clock and not is_public:
        raise click.UsageError("--trust-clock needs --public.")
    with progress("Backing up"):
        if is_public:
            publish_a_copy(db(), file, overwrites_file=overwrites_file, trusts_clock=trusts_clock)
        else:
            back_up(db(), file, overwrites_file=overwrites_file)
    size = file.stat().st_size
    emit({"file": file, "bytes": size}, [f"Wrote {file} ({size / 1e6:.1f} MB)."])


@command(example="copy postgresql://me@localhost/puzzles")
@click.argument("url", metavar="PATH_OR_URL")
def copy(url: str) -> None:
    """Copy the whole archive into an empty database: from SQLite to PostgreSQL, or back."""
    from archive.copies.transfer import copy_archive

    if not url.strip():
        raise click.UsageError("PATH_OR_URL is empty. Say where to copy the archive.")
    source = require_current(locate(db(), writable=False))
    target = locate(url, writable=True)
    with progress("Copying"):
        row_count = copy_archive(source, target)
    emit(
        {"target": target.name, "row_count": row_count},
        [f"Copied {plural(row_count, 'row')} to {target.name}."],
    )
