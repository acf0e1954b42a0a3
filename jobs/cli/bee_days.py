"""The `bee` commands about days: our own calendar, and the real game's."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import click

from archive.bee.history import compare as compare_with
from archive.bee.picking import Filter
from archive.db import open_archive
from archive.db.bee_days import Series
from archive.formatting import plural
from archive.query import bee_days as query
from archive.query.words import default_name
from jobs.cli import bee_text, options
from jobs.cli.output import emit, notice
from jobs.words import resolve

_first = click.option("--from", "first", type=options.DAY, help="The first day.")
_day = click.argument("day", metavar="DATE", type=options.DAY)
_replace_day = click.option(
    "--replace", "replaces_day", is_flag=True, help="Change a stored day that is today or past."
)


@click.command()
@click.argument("day", metavar="[DATE]", type=options.DAY, required=False)
@options.with_answers
@options.bee_series
@options.replace_list
@options.as_json
@click.pass_obj
def daily(
    db: str | None,
    day: date | None,
    with_answers: bool,
    word_list: str | None,
    rules: str,
    replaces_list: bool,
    as_json: bool,
) -> None:
    """Show the day's puzzle. A day without one gets one, as by plan."""
    puzzle = options.editor(db).daily_bee(day, word_list, rules, replaces_list=replaces_list)
    emit(puzzle, bee_text.puzzle_lines(puzzle, with_answers=with_answers), as_json)


@click.command()
@_first
@click.option("--days", "day_count", type=options.Count(1), default=7, show_default=True)
@click.option("--dry-run", is_flag=True, help="Print the same picks, and store none.")
@options.bee_filters
@click.option("--without", metavar="LETTERS", help="Banned letters; '' for none. Default: s, while possible.")
@options.bee_series
@options.replace_list
@options.as_json
@click.pass_obj
def plan(
    db: str | None,
    first: date | None,
    day_count: int,
    dry_run: bool,
    seed: str | None,
    bounds: Filter | None,
    without: str | None,
    word_list: str | None,
    rules: str,
    replaces_list: bool,
    as_json: bool,
) -> None:
    """Pick the days that have no puzzle yet, by default from today.

    Unless you give bounds of your own, a pick has 20 to 70 answers and 50 to 350 points.
    """
    planned = options.editor(db).plan_bee(
        first,
        day_count,
        word_list,
        rules,
        bounds=bounds,
        without=without,
        seed=seed or "",
        dry_run=dry_run,
        replaces_list=replaces_list,
    )
    emit(planned, bee_text.day_lines(planned), as_json)


@click.command()
@_first
@click.option("--days", "day_count", type=click.IntRange(1, 100_000), help="Default: all.")
@options.bee_series
@options.as_json
@click.pass_obj
def days(
    db: str | None,
    first: date | None,
    day_count: int | None,
    word_list: str | None,
    rules: str,
    as_json: bool,
) -> None:
    """List the stored days."""
    with open_archive(db).reading() as connection:
        name = word_list or default_name(connection)
        if word_list and not query.series_of(connection, name):
            name = resolve.stored_name(connection, word_list) or name
        found = query.days(connection, Series(name, rules), first or date.min)
    if found and day_count:
        end = (first or found[0].day) + timedelta(day_count)
        found = [day for day in found if day.day < end]
    if not found:
        notice("No such day is stored. Plan some: puzzle-archive bee plan")
    emit(found, bee_text.day_lines(found), as_json)


@click.command("set")
@_day
@click.argument("letters", nargs=-1, required=True)
@options.bee_series
@_replace_day
@options.as_json
@click.pass_obj
def set_(
    db: str | None,
    day: date,
    letters: tuple[str, ...],
    word_list: str | None,
    rules: str,
    replaces_day: bool,
    as_json: bool,
) -> None:
    """Choose a day's puzzle by hand. The first letter is the centre."""
    puzzle = options.editor(db).set_bee(day, " ".join(letters), word_list, rules, replaces_day=replaces_day)
    emit(puzzle, bee_text.puzzle_lines(puzzle), as_json)


@click.command()
@_day
@options.bee_series
@_replace_day
@options.as_json
@click.pass_obj
def veto(
    db: str | None, day: date, word_list: str | None, rules: str, replaces_day: bool, as_json: bool
) -> None:
    """Pick another puzzle for a day, and never its letters again."""
    puzzle = options.editor(db).veto_bee(day, word_list, rules, replaces_day=replaces_day)
    emit(puzzle, bee_text.puzzle_lines(puzzle), as_json)


@click.command("import")
@click.argument("paths", metavar="PATH...", type=options.PATH, nargs=-1, required=True)
@click.option(
    "--replace", "replaces_day", is_flag=True, help="Replace a day that differs. It is kept on record."
)
@options.as_json
@click.pass_context
def import_(ctx: click.Context, paths: tuple[Path, ...], replaces_day: bool, as_json: bool) -> None:
    """Store the real game's days from JSON files or folders. Exits 1 if any is bad or differs."""
    done = options.editor(ctx.obj).import_bee(paths, replaces_day=replaces_day)
    for refusal in done.refused:
        notice(f"Error: {refusal}")
    if done.conflicts:
        notice("To store the days that differ, add --replace.")
    line = f"Added {plural(done.added, 'day')}; {done.unchanged:,} unchanged, {done.replaced:,} replaced"
    emit(done, [f"{line}, {plural(len(done.conflicts), 'conflict')}."], as_json)
    ctx.exit(1 if done.conflicts or done.refused else 0)


@click.command()
@click.argument("day", metavar="[DATE]", type=options.DAY, required=False)
@options.as_json
@click.pass_obj
def history(db: str | None, day: date | None, as_json: bool) -> None:
    """Show a real day. Default: the latest."""
    with open_archive(db).reading() as connection:
        day, puzzle = query.real_day(connection, day)
    emit({"day": day, **vars(puzzle)}, [f"The real Bee of {day}", *bee_text.puzzle_lines(puzzle)], as_json)


@click.command()
@click.option("--since", type=options.DAY, help="The first day.")
@click.option("--until", type=options.DAY, help="The last day.")
@click.option(
    "--limit", type=options.Count(), help="Words of each kind to list. Default: 15, or all as JSON."
)
@options.words()
@click.option("--rules", type=click.Choice(["online"]), expose_value=False, help="Those of the real days.")
@options.as_json
@click.pass_obj
def compare(
    db: str | None,
    since: date | None,
    until: date | None,
    limit: int | None,
    word_list: str | None,
    as_json: bool,
) -> None:
    """Measure a list against the real days."""
    with open_archive(db).reading() as connection:
        real = query.real_days(connection, since, until)
        words = resolve.load(connection, resolve.Choice(word_list))
    found = compare_with(words.words, real)
    limit = 15 if limit is None and not as_json else limit
    found = replace(found, missing=found.missing[:limit], extra=found.extra[:limit])
    emit(found, bee_text.comparison_lines(words.name, found), as_json)


COMMANDS = (daily, plan, days, set_, veto, import_, history, compare)
