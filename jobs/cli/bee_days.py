"""The `bee` commands about our own days."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

import click

from archive.query import bee_days as query
from jobs.bee.series import series_named
from jobs.cli import bee_text, options
from jobs.cli.command import command, editor, reading
from jobs.cli.output import emit, notice, table

_RARE_WORDS_SHOWN = 3


@command(example="bee daily --answers")
@options.optional_day
@options.with_answers
@options.level()
@options.dry_run
@options.bee_series
@options.replace_list
def daily(with_answers: bool, **choices: Any) -> None:
    """Show the day's puzzle. A day without one gets one, as by plan."""
    puzzle = editor(choices["dry_run"]).daily_bee(**choices)
    emit(puzzle, bee_text.puzzle_lines(puzzle, with_answers=with_answers))


@command(example="bee plan --days 30 --dry-run")
@options.first_day
@click.option("--days", "day_count", type=options.Count(1), default=7, show_default=True)
@options.level()
@options.dry_run
@options.bee_filters
@click.option("--without", metavar="LETTERS", help="Banned letters; '' for none. Default: s, while possible.")
@options.bee_series
@options.replace_list
def plan(seed: str | None, **choices: Any) -> None:
    """Pick the days that have no puzzle yet, by default from today.

    Unless you give bounds of your own, a pick has 20 to 70 answers and 50 to 350 points.
    """
    planned = editor(choices["dry_run"]).plan_bee(seed=seed or "", **choices)
    emit(planned, _day_lines(planned))


@command(example="bee days --from 2027-01-01 --days 31")
@options.first_day
@click.option("--days", "day_count", type=click.IntRange(1, 100_000), help="Default: all.")
@options.bee_series
def days(first: date | None, day_count: int | None, word_list: str | None, rules: str) -> None:
    """List the stored days, each with its level, pangrams and rarest words."""
    with reading() as connection:
        series = series_named(connection, word_list, rules)
        found = query.days(connection, series, first or date.min)
    if found and day_count:
        end = (first or found[0].day) + timedelta(day_count)
        found = [day for day in found if day.day < end]
    if not found:
        notice("No such day is stored. Plan some: puzzle-archive bee plan")
    emit(found, _day_lines(found))


@command("set", example="bee set 2027-02-14 tacilno")
@options.day
@click.argument("letters", nargs=-1, required=True)
@options.bee_series
@options.replace_day
def set_(letters: tuple[str, ...], **choices: Any) -> None:
    """Choose a day's puzzle by hand. The first letter is the centre."""
    puzzle = editor().set_bee(letters=" ".join(letters), **choices)
    emit(puzzle, bee_text.puzzle_lines(puzzle))


@command(example="bee veto 2027-01-05 2027-01-09")
@click.argument("vetoed", metavar="DATE...", type=options.DAY, nargs=-1, required=True)
@options.level("the one that the day was picked under")
@options.bee_series
@options.replace_day
def veto(**choices: Any) -> None:
    """Pick other puzzles for these days, and never their letters again."""
    puzzles = editor().veto_bee_days(**choices)
    lines = [line for puzzle in puzzles for line in ("", *bee_text.puzzle_lines(puzzle))]
    emit(puzzles if len(choices["vetoed"]) > 1 else puzzles[0], lines[1:])


@command(example="bee remove 1999-01-01 --replace")
@options.day
@options.bee_series
@options.replace_day
def remove(**choices: Any) -> None:
    """Empty a day. Its puzzle is kept on record."""
    editor().remove_bee(**choices)
    emit({"day": choices["day"]})


def _day_lines(days: Sequence[query.Day]) -> Iterator[str]:
    rows = [
        (
            f"{day.day} {day.day:%a}",
            day.name + "*" * day.is_set_by_hand,
            day.answer_count,
            day.points,
            day.level,
            "" if day.familiar_share is None else f"{day.familiar_share:.0%}",
            ", ".join(day.pangrams),
            ", ".join(day.rare_words[:_RARE_WORDS_SHOWN]),
        )
        for day in days
    ]
    yield from table(["day", "puzzle", "answers", "points", "level", "familiar", "pangrams", "rarest"], rows)
    if any(day.is_set_by_hand for day in days):
        yield "* set by hand"
