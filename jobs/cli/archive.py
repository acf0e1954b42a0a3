"""Commands on the archive as a whole."""

from pathlib import Path

import click

from archive.db import open_for_writing
from archive.db.opening import REVISIONS, locate, require_current
from archive.formatting import plural
from archive.grids import ALL
from jobs.cli import options
from jobs.cli.bee_text import build_lines, build_summary
from jobs.cli.command import command, db, editor
from jobs.cli.output import emit, notice
from jobs.runtime import clock
from jobs.runtime.progress import progress


@command(example="build")
@options.words()
@options.bee_rule_sets
@options.replace_list
def build(word_list: str | None, rules: tuple[str, ...], replaces_list: bool) -> None:
    """Store every Bee puzzle, and count the square grids from 3 to 15."""
    opened = editor()
    builds = opened.build_bee(word_list, rules, replaces_list=replaces_list)
    counts = opened.count_squares()
    largest = next(row for row in reversed(counts) if row.kind == ALL)
    grid_line = (
        f"Grids are counted up to {largest.height}x{largest.width}, which has {int(largest.grid_count):,}."
    )
    result = {"bee": [build_summary(build) for build in builds], "grid_counts": counts}
    emit(result, [*build_lines(builds), "", grid_line])
    notice(
        f"\nThe archive is {opened.archive.name}. Try next:\n"
        "  puzzle-archive bee stats\n"
        "  puzzle-archive bee pick\n"
        "  puzzle-archive sql 'SELECT * FROM bee_words ORDER BY puzzle_count DESC LIMIT 5'"
    )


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
@click.option(
    "--public", "is_public", is_flag=True, help="Leave out the coming days, the secret, paths and runs."
)
def backup(file: Path, overwrites_file: bool, is_public: bool) -> None:
    """Write a consistent copy of the archive as a SQLite file. Jobs may go on meanwhile."""
    from archive.copies.transfer import back_up

    with progress("Backing up"):
        back_up(db(), file, clock.now(), overwrites_file=overwrites_file, is_public=is_public)
    size = file.stat().st_size
    emit({"file": file, "bytes": size}, [f"Wrote {file} ({size / 1e6:.1f} MB)."])


@command(example="copy postgresql://me@localhost/puzzles")
@click.argument("url", metavar="PATH_OR_URL")
def copy(url: str) -> None:
    """Copy the whole archive into an empty database: from SQLite to PostgreSQL, or back."""
    from archive.copies.transfer import copy_archive

    if not url.strip():
        raise click.UsageError("PATH_OR_URL is empty. Say where to copy the archive.")
    source, target = require_current(locate(db(), writable=False)), locate(url, writable=True)
    with progress("Copying"):
        row_count = copy_archive(source, target)
    emit(
        {"target": target.name, "row_count": row_count},
        [f"Copied {plural(row_count, 'row')} to {target.name}."],
    )
