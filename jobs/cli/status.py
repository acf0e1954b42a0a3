"""The `status` command."""

from collections.abc import Iterator

import click

from archive.days.values import stretches
from archive.db import open_archive
from archive.formatting import plural
from archive.grids import Size
from archive.query import status as query
from jobs.cli.bee_text import build_lines
from jobs.cli.command import command, db
from jobs.cli.output import emit, table
from jobs.runtime import clock


@command(example="status || echo 'Something needs a look.'")
@click.pass_context
def status(ctx: click.Context) -> None:
    """Show what the archive holds, each job's last run, and the missing days.

    Exits 1 if something needs a look: a job's last run failed, the scrape is overdue, the scheduler has
    stopped, today has no puzzle, a coming puzzle cannot be played, or the clock is behind the exports.
    """
    found = query.status(open_archive(db()), clock.now())
    emit(found, _lines(found))
    ctx.exit(0 if found.is_healthy else 1)


def _lines(found: query.Status) -> Iterator[str]:
    lists = ", ".join(f"{name} ({plural(count, 'word')})" for name, count in found.word_lists.items())
    yield f"Word lists: {lists or 'none'}"
    largest = max((Size(row.height, row.width) for row in found.grid_counts), default=None)
    yield f"Grids: {plural(len(found.grid_counts), 'count')}" + (f", up to {largest}" if largest else "")
    yield f"Real Bees: {plural(found.bee_history_day_count, 'day')}"
    yield f"Boggle: {plural(found.boggle_board_count, 'board')}"
    yield f"Sanalouhos: {plural(found.sanalouhos_board_count, 'board')}"
    for title, days in (
        ("missing", found.missing_days),
        ("unsolved", found.unsolved_days),
        ("unconfirmed", found.unconfirmed_days),
        ("doubtful", found.doubtful_days),
    ):
        if days:
            yield f"  {title}: {stretches(days)}"
    if found.problems or found.remarks:
        yield from ("", *found.problems, *found.remarks)
    if found.bee:
        yield from ("", *build_lines(found.bee))
    if found.last_runs:
        rows = [
            (run.job, f"{run.started_at:%Y-%m-%d %H:%M}", run.status, " ".join(run.message.split()))
            for run in found.last_runs
        ]
        yield from ("", *table(["job", "last run (UTC)", "status", "message"], rows))
