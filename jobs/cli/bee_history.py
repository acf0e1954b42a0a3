"""The `bee` commands about the real game's days."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import click

from archive.bee.history import compare as compare_with
from archive.formatting import plural
from archive.query import bee_days as query
from jobs.cli import bee_text, options
from jobs.cli.command import command, editor, reading
from jobs.cli.output import emit, notice, wants_json
from jobs.words import resolve


@command("import", example="bee import days/")
@click.argument("paths", metavar="PATH...", type=options.PATH, nargs=-1, required=True)
@options.replace("replaces_day", "Replace a day that differs. It is kept on record.")
@click.pass_context
def import_(ctx: click.Context, paths: tuple[Path, ...], replaces_day: bool) -> None:
    """Store the real game's days from JSON files or folders. Exits 1 if any is bad or differs."""
    done = editor().import_bee(paths, replaces_day=replaces_day)
    for refusal in done.refused:
        notice(f"Error: {refusal}")
    if done.conflicts:
        notice("To store the days that differ, add --replace.")
    line = f"Added {plural(done.added, 'day')}; {done.unchanged:,} unchanged, {done.replaced:,} replaced"
    emit(done, [f"{line}, {plural(len(done.conflicts), 'conflict')}."])
    ctx.exit(1 if done.conflicts or done.refused else 0)


@command(example="bee history 2024-05-11")
@options.optional_day
def history(day: date | None) -> None:
    """Show a real day. Default: the latest."""
    with reading() as connection:
        day, puzzle = query.real_day(connection, day)
    emit({"day": day, **vars(puzzle)}, [f"The real Bee of {day}", *bee_text.puzzle_lines(puzzle)])


@command(example="bee compare --words scowl")
@click.option("--since", type=options.DAY, help="The first day.")
@click.option("--until", type=options.DAY, help="The last day.")
@click.option(
    "--limit", type=options.Count(), help="Words of each kind to list. Default: 15, or all as JSON."
)
@options.words()
def compare(since: date | None, until: date | None, limit: int | None, word_list: str | None) -> None:
    """Measure a list against the real days."""
    with reading() as connection:
        real = query.real_days(connection, since, until)
        words = resolve.load(connection, resolve.Choice(word_list))
    found = compare_with(words.words, real)
    limit = 15 if limit is None and not wants_json() else limit
    found = replace(found, missing=found.missing[:limit], extra=found.extra[:limit])
    emit(found, bee_text.comparison_lines(words.name, found))
