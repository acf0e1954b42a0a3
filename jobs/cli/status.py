"""The `status` command."""

from collections.abc import Iterator

import click

from archive.db import open_archive
from archive.formatting import plural
from archive.query import status as query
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
    as_json = {name: value for name, value in vars(found).items() if name != "holdings"}
    emit(as_json | found.facts, _lines(found))
    ctx.exit(0 if found.is_healthy else 1)


def _lines(found: query.Status) -> Iterator[str]:
    lists = ", ".join(f"{name} ({plural(count, 'word')})" for name, count in found.word_lists.items())
    yield f"Word lists: {lists or 'none'}"
    for holdings in found.holdings:
        yield from holdings.lines
    calendars = [_row(days.game, days) for days in found.games]
    calendars += [_row(f"{days.game}, retired", days) for days in found.retired_calendars]
    yield from ("", *table(["calendar", "days", "first", "last", "ready from today", "word list"], calendars))
    if found.problems or found.remarks:
        yield from ("", *found.problems, *found.remarks)
    if found.last_runs:
        rows = [
            (run.job, f"{run.started_at:%Y-%m-%d %H:%M}", run.status, " ".join(run.message.split()))
            for run in found.last_runs
        ]
        yield from ("", *table(["job", "last run (UTC)", "status", "message"], rows))


def _row(title: str, days: query.GameDays) -> tuple[object, ...]:
    return title, days.day_count, days.first_day, days.last_day, days.days_ahead, days.word_list
