"""The `bee` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Any

import click
from sqlalchemy import Connection

from archive.bee import Puzzle, hints_for, puzzle_name, solve
from archive.errors import DatabaseError
from archive.query import bee as query
from archive.query.bee_days import Series, days_of_word, real_days_of_puzzle, real_days_of_word
from archive.query.words import default_name, require
from jobs.cli import bee_text, options
from jobs.cli.command import GameGroup, db, editor, reading
from jobs.cli.output import emit, notice
from jobs.words import resolve


@click.group(cls=GameGroup, modules=dict.fromkeys(("compare", "history", "import"), "bee_history"))
def bee() -> None:
    """Spelling Bee puzzles, hints and records."""


@bee.command(example="bee build --words enable1")
@options.words()
@options.bee_rule_sets
@options.bee_size
@options.replace_list
def build(word_list: str | None, rules: tuple[str, ...], size: int, replaces_list: bool) -> None:
    """Store every valid puzzle of a word list."""
    builds = editor().build_bee(word_list, rules, size, replaces_list=replaces_list)
    emit([bee_text.build_summary(built) for built in builds], bee_text.build_lines(builds))


@bee.command(example="bee show tacilno")
@click.argument("letters", nargs=-1, required=True)
@options.bee_choice
def show(letters: tuple[str, ...], word_list: str | None, rules: str, size: int) -> None:
    """Show a puzzle's answers and ranks. The first letter is the centre. It needs no archive."""
    puzzle, real = _solve(" ".join(letters), word_list, rules, size)
    lines = [*bee_text.puzzle_lines(puzzle), *bee_text.day_lines("The real Bee", real)]
    emit(vars(puzzle) | ({"real_days": real} if real else {}), lines)


@bee.command(example="bee hints tacilno --words my-words.txt")
@click.argument("letters", nargs=-1, required=True)
@options.bee_choice
def hints(letters: tuple[str, ...], word_list: str | None, rules: str, size: int) -> None:
    """Show a puzzle's hints, and none of its answers."""
    puzzle, _ = _solve(" ".join(letters), word_list, rules, size)
    page = hints_for(puzzle)
    emit(page, bee_text.hint_lines(puzzle, page))


@bee.command(example="bee daily --answers")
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


@bee.command(example="bee top --by pangrams --limit 5")
@click.option("--by", type=click.Choice(list(query.RANKINGS)), default="points", show_default=True)
@click.option("--lowest", is_flag=True, help="Start from the bottom.")
@click.option("--limit", type=options.Count(), default=10, show_default=True)
@options.bee_choice
def top(by: str, lowest: bool, limit: int, word_list: str | None, rules: str, size: int) -> None:
    """Rank the puzzles."""
    with reading_build(word_list, rules, size) as (connection, built):
        rows = query.top(connection, built, by, lowest=lowest, limit=limit)
    emit(rows, bee_text.ranking_lines(rows))


@bee.command(example="bee word queen")
@click.argument("word")
@options.bee_choice
def word(word: str, word_list: str | None, rules: str, size: int) -> None:
    """List the puzzles and the days that a word answers."""
    with reading_build(word_list, rules, size) as (connection, built):
        found = query.word_puzzles(connection, built, word)
        real = real_days_of_word(connection, found.word)
        own = days_of_word(connection, Series(built.word_list, rules), found.word)
    days = {key: dates for key, dates in (("days", own), ("real_days", real)) if dates}
    emit(vars(found) | days, bee_text.word_lines(found, own, real))


@bee.command(example="bee pick --level easy")
@options.bee_filters
@click.option(
    "--without", metavar="LETTERS", default="s", show_default=True, help="Banned letters; '' for none."
)
@options.level("the level setting, else easy, medium or hard")
@options.with_answers
@options.bee_choice
def pick(
    seed: str | None,
    bounds: query.Filter | None,
    without: str,
    level: str | None,
    with_answers: bool,
    word_list: str | None,
    rules: str,
    size: int,
) -> None:
    """Pick a random puzzle worth playing.

    Unless you give bounds of your own, it has 20 to 80 answers and 50 to 500 points, like the real ones.
    """
    from jobs.bee.pick import pick as pick_one

    wanted = replace(bounds or query.LIKE_THE_REAL_ONES, without=without)
    with reading_build(word_list, rules, size) as (connection, built):
        puzzle = pick_one(connection, built, wanted, level, seed)
    emit(puzzle, bee_text.puzzle_lines(puzzle, with_answers=with_answers))


@bee.command(example="bee stats --rules riddler")
@options.bee_choice
def stats(word_list: str | None, rules: str, size: int) -> None:
    """Show totals, records and a histogram of points."""
    from archive.query import bee_stats

    with reading_build(word_list, rules, size) as (connection, built):
        found = bee_stats.stats(connection, built)
    emit(found, bee_text.stats_lines(found))


@contextmanager
def reading_build(word_list: str | None, rules: str, size: int) -> Iterator[tuple[Connection, query.Build]]:
    with reading() as connection:
        built = resolve.built(connection, word_list, rules, size)
        if not built.puzzle_count:
            notice(f"{built.word_list} makes no valid {rules} puzzle of size {size}.")
        yield connection, built


def _solve(letters: str, word_list: str | None, rules: str, size: int) -> tuple[Puzzle, list[date]]:
    """The puzzle, and the days on which the real Bee had it."""

    def solved(connection: Connection | None) -> tuple[Puzzle, list[date]]:
        if connection and (name := resolve.stored_name(connection, word_list or default_name(connection))):
            recipe = require(connection, name).recipe
            puzzle = query.show(connection, puzzle_name(recipe.fold(letters), size), name, rules)
        else:
            words = resolve.load(connection, resolve.Choice(word_list))
            puzzle = solve(puzzle_name(words.recipe.fold(letters), size), words, rules)
        return puzzle, real_days_of_puzzle(connection, puzzle.name) if connection else []

    found, is_readable = resolve.with_any_archive(db(), solved)
    if not (is_readable or word_list):
        raise DatabaseError("The archive's default list is not known. Name a list with --words.")
    return found
