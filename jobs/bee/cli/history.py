"""The `bee` commands about the real game's days."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from archive.bee import day_queries as query
from archive.bee.history import compare as compare_with
from archive.formatting import plural
from jobs.bee.cli import text
from jobs.cli import options
from jobs.cli.command import command, db, reading
from jobs.cli.output import emit, notice, wants_json
from jobs.cli.word_changes import change_lines
from jobs.words import resolve

if TYPE_CHECKING:
    from jobs.bee.editor import BeeEditor


@command("import", example="bee import days/")
@click.argument("paths", metavar="PATH...", type=options.PATH, nargs=-1, required=True)
@options.replace("replaces_day", "Replace a day that differs. It is kept on record.")
@click.pass_context
def import_(ctx: click.Context, paths: tuple[Path, ...], replaces_day: bool) -> None:
    """Store the real game's days from JSON files or folders. Exits 1 if any is bad or differs."""
    done = _editor().import_bee(paths, replaces_day=replaces_day)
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
    emit({"day": day, **vars(puzzle)}, [f"The real Bee of {day}", *text.puzzle_lines(puzzle)])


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
    emit(found, text.comparison_lines(words.name, found))


@command(example="words learn learned")
@click.argument("name")
@click.option(
    "--from", "base", metavar="LIST", help="The list to correct. Default: as last time, else english."
)
@click.option("--until", type=options.DAY, help="The last day to learn from.")
@options.replace_list
def learn(name: str, base: str | None, until: date | None, replaces_list: bool) -> None:
    """Store a list that the imported real Bee days have corrected."""
    change = _editor().learn_words(name, base, until, replaces_list=replaces_list)
    emit(change, change_lines(change))


def _editor() -> "BeeEditor":
    from jobs.bee.editor import BeeEditor

    return BeeEditor(db())
