"""The `bee` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

import click
from sqlalchemy import Connection

from archive.bee import RULES, Puzzle, hints_for, puzzle_name, solve
from archive.db import open_archive, open_for_writing
from archive.query import bee as query
from archive.query.words import require
from jobs import lists
from jobs.cli import bee_text, options
from jobs.cli.output import emit, notice
from jobs.runtime import clock
from jobs.words import resolve
from jobs.words.resolve import Choice


@click.group()
def bee() -> None:
    """Spelling Bee puzzles, hints and records."""


@bee.command()
@options.words()
@click.option("--rules", type=click.Choice(list(RULES)), multiple=True, help="May be repeated. Default: all.")
@options.bee_size
@options.replace_list
@options.as_json
@click.pass_obj
def build(
    db: str | None,
    word_list: str | None,
    rules: tuple[str, ...],
    size: int,
    replaces_list: bool,
    as_json: bool,
) -> None:
    """Store every valid puzzle of a word list."""
    from jobs.bee import build as job

    with lists.following(open_for_writing(db)) as archive:
        supply = lists.supply(archive, Choice(word_list, replaces_list=replaces_list))
        builds = job.build(archive, supply, rules or RULES, size)
    emit([bee_text.build_summary(built) for built in builds], bee_text.build_lines(builds), as_json)


@bee.command()
@click.argument("letters", nargs=-1, required=True)
@options.bee_choice
@options.as_json
@click.pass_obj
def show(
    db: str | None, letters: tuple[str, ...], word_list: str | None, rules: str, size: int, as_json: bool
) -> None:
    """Show a puzzle's answers and ranks. The first letter is the centre."""
    puzzle = _solve(db, letters, word_list, rules, size)
    emit(puzzle, bee_text.puzzle_lines(puzzle), as_json)


@bee.command()
@click.argument("letters", nargs=-1, required=True)
@options.bee_choice
@options.as_json
@click.pass_obj
def hints(
    db: str | None, letters: tuple[str, ...], word_list: str | None, rules: str, size: int, as_json: bool
) -> None:
    """Show a puzzle's hints, and none of its answers."""
    puzzle = _solve(db, letters, word_list, rules, size)
    page = hints_for(puzzle)
    emit(page, bee_text.hint_lines(puzzle, page), as_json)


@bee.command()
@click.option("--by", type=click.Choice(list(query.RANKINGS)), default="points", show_default=True)
@click.option("--lowest", is_flag=True, help="Start from the bottom.")
@click.option("--limit", type=options.Count(), default=10, show_default=True)
@options.bee_choice
@options.as_json
@click.pass_obj
def top(
    db: str | None,
    by: str,
    lowest: bool,
    limit: int,
    word_list: str | None,
    rules: str,
    size: int,
    as_json: bool,
) -> None:
    """Rank the puzzles."""
    with reading_build(db, word_list, rules, size) as (connection, built):
        rows = query.top(connection, built, by, lowest=lowest, limit=limit)
    emit(rows, bee_text.ranking_lines(rows), as_json)


@bee.command()
@click.argument("word")
@options.bee_choice
@options.as_json
@click.pass_obj
def word(db: str | None, word: str, word_list: str | None, rules: str, size: int, as_json: bool) -> None:
    """List the puzzles that a word answers."""
    with reading_build(db, word_list, rules, size) as (connection, built):
        found = query.word_puzzles(connection, built, word)
    emit(found, bee_text.word_lines(found), as_json)


@bee.command()
@click.option("--seed", help="The same seed picks the same puzzle.")
@click.option("--min-answers", type=options.Count())
@click.option("--max-answers", type=options.Count())
@click.option("--min-points", type=options.Count())
@click.option("--max-points", type=options.Count())
@click.option(
    "--without", metavar="LETTERS", default="s", show_default=True, help="Banned letters; '' for none."
)
@click.option("--answers", "with_answers", is_flag=True, help="Show the answers too.")
@options.bee_choice
@options.as_json
@click.pass_obj
def pick(
    db: str | None,
    /,
    seed: str | None,
    without: str,
    with_answers: bool,
    word_list: str | None,
    rules: str,
    size: int,
    as_json: bool,
    **bounds: int | None,
) -> None:
    """Pick a random puzzle worth playing.

    Unless you give bounds of your own, it has 20 to 80 answers and 50 to 500 points, like the real ones.
    """
    has_bounds = any(bound is not None for bound in bounds.values())
    wanted = (
        query.Filter(without=without, **bounds)
        if has_bounds
        else replace(query.LIKE_THE_REAL_ONES, without=without)
    )
    with reading_build(db, word_list, rules, size) as (connection, built):
        puzzle = query.pick(connection, built, wanted, seed)
    emit(puzzle, bee_text.puzzle_lines(puzzle, with_answers=with_answers), as_json)


@bee.command()
@click.argument("day", metavar="[DATE]", type=options.DAY, required=False)
@click.option("--answers", "with_answers", is_flag=True, help="Show the answers too.")
@options.words()
@options.bee_rules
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
    """Show the day's puzzle, which is picked once, kept, and not repeated."""
    from jobs.bee import days as job

    with lists.following(open_for_writing(db)) as archive:
        supply = lists.supply(archive, Choice(word_list, replaces_list=replaces_list))
        puzzle = job.daily(archive, supply, day or clock.local_today(), rules)
    emit(puzzle, bee_text.puzzle_lines(puzzle, with_answers=with_answers), as_json)


@bee.command()
@options.bee_choice
@options.as_json
@click.pass_obj
def stats(db: str | None, word_list: str | None, rules: str, size: int, as_json: bool) -> None:
    """Show totals, records and a histogram of points."""
    from archive.query import bee_stats

    with reading_build(db, word_list, rules, size) as (connection, built):
        found = bee_stats.stats(connection, built)
    emit(found, bee_text.stats_lines(found), as_json)


@contextmanager
def reading_build(
    db: str | None, word_list: str | None, rules: str, size: int
) -> Iterator[tuple[Connection, query.Build]]:
    with open_archive(db).reading() as connection:
        built = resolve.built(connection, word_list, rules, size)
        if not built.puzzle_count:
            notice(f"{built.word_list} makes no valid {rules} puzzle of size {size}.")
        yield connection, built


def _solve(db: str | None, letters: tuple[str, ...], word_list: str | None, rules: str, size: int) -> Puzzle:
    typed = " ".join(letters)
    with open_archive(db).reading() as connection:
        if stored := resolve.stored_name(connection, word_list):
            alphabet = require(connection, stored).recipe.alphabet
            return query.show(connection, puzzle_name(alphabet.lower(typed), size), stored, rules)
        unstored = resolve.load(connection, Choice(word_list))
    return solve(unstored.alphabet.parse(puzzle_name(typed, size)), unstored.words, rules)
