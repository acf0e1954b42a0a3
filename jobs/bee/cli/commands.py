"""The `bee` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any

import click
from sqlalchemy import Connection

from archive.bee import SIZES, Puzzle, hints_for, puzzle_name, solve
from archive.bee import queries as query
from archive.bee.day_queries import Series, days_of_word, real_days_of_puzzle, real_days_of_word
from archive.bee.picking import Filter
from archive.errors import DatabaseError, InputError, MissingError
from archive.stored_words import default_name, require
from archive.words.alphabet import clean_letters
from jobs.bee import stored
from jobs.bee.cli import options as bee_options
from jobs.bee.cli import text
from jobs.cli import options
from jobs.cli.command import db, reading
from jobs.cli.game_group import GameGroup
from jobs.cli.output import emit, notice
from jobs.words import resolve

if TYPE_CHECKING:
    from jobs.bee.editor import BeeEditor


@click.group(cls=GameGroup, modules=dict.fromkeys(("compare", "history", "import"), "jobs.bee.cli.history"))
def bee() -> None:
    """Spelling Bee puzzles, hints and records."""


@bee.command(example="bee build --words enable1")
@options.words()
@bee_options.rule_sets
@bee_options.size
@options.replace_list
def build(word_list: str | None, rules: tuple[str, ...], size: int, replaces_list: bool) -> None:
    """Store every valid puzzle of a word list."""
    builds = _editor().build_bee(word_list, rules, size, replaces_list=replaces_list)
    emit([text.build_summary(built) for built in builds], text.build_lines(builds))


@bee.command(example="bee show tacilno")
@click.argument("letters", nargs=-1, required=True)
@bee_options.build_choice
def show(letters: tuple[str, ...], word_list: str | None, rules: str, size: int) -> None:
    """Show a puzzle's answers and ranks. The first letter is the centre. It needs no archive."""
    puzzle, real = _solve(" ".join(letters), word_list, rules, size)
    lines = [*text.puzzle_lines(puzzle), *text.day_lines("The real Bee", real)]
    emit(vars(puzzle) | ({"real_days": real} if real else {}), lines)


@bee.command(example="bee hints tacilno --words my-words.txt")
@click.argument("letters", nargs=-1, required=True)
@bee_options.build_choice
def hints(letters: tuple[str, ...], word_list: str | None, rules: str, size: int) -> None:
    """Show a puzzle's hints, and none of its answers."""
    puzzle, _ = _solve(" ".join(letters), word_list, rules, size)
    page = hints_for(puzzle)
    emit(page, text.hint_lines(puzzle, page))


@bee.command(example="bee daily --answers")
@options.optional_day
@options.with_answers
@options.check
@options.level()
@options.dry_run
@options.words("the calendar's, or at first the archive's default list")
@bee_options.rules_or("the calendar's, or at first online")
@options.replace_list
def daily(
    day: date | None, with_answers: bool, checked: str | None, level: str | None, dry_run: bool, **which: Any
) -> None:
    """Show one day's puzzle. Default: today's, which is picked if it is empty."""
    from archive.bee.game import puzzle_of
    from jobs.cli.days import show_standing
    from jobs.common_editor import request_for

    edition = _editor_to_show(dry_run).bee_edition(
        request_for("bee", **which), day, level=level, dry_run=dry_run
    )
    if checked is not None:
        show_standing(edition, checked)
        return
    puzzle = puzzle_of(edition)
    bonus_words = edition.day.bonus_words
    lines = list(text.puzzle_lines(puzzle, with_answers=with_answers))
    if with_answers and bonus_words:
        lines += ["", f"Bonus words: {', '.join(bonus_words)}"]
    emit({**vars(puzzle), "bonus_words": bonus_words}, lines)


def _editor_to_show(dry_run: bool) -> "BeeEditor":
    """Showing a day needs no right to write, unless there is no archive yet."""
    from jobs.bee.editor import BeeEditor

    if dry_run:
        return BeeEditor.unopened(db())
    try:
        return BeeEditor.existing(db())
    except (MissingError, DatabaseError):
        return BeeEditor(db())


@bee.command(example="bee top --by pangrams --limit 5")
@click.option("--by", type=click.Choice(list(query.RANKINGS)), default="points", show_default=True)
@click.option("--lowest", is_flag=True, help="Start from the bottom.")
@click.option("--limit", type=options.Count(), default=10, show_default=True)
@bee_options.build_choice
def top(by: str, lowest: bool, limit: int, word_list: str | None, rules: str, size: int) -> None:
    """Rank the puzzles."""
    with reading_build(word_list, rules, size) as (connection, built):
        rows = query.top(connection, built, by, lowest=lowest, limit=limit)
    emit(rows, text.ranking_lines(rows))


@bee.command(example="bee word queen")
@click.argument("word")
@bee_options.build_choice
def word(word: str, word_list: str | None, rules: str, size: int) -> None:
    """List the puzzles and the days that a word answers."""
    with reading_build(word_list, rules, size) as (connection, built):
        found = query.word_puzzles(connection, built, word)
        real = real_days_of_word(connection, found.word)
        own = days_of_word(connection, Series(built.word_list, rules), found.word)
    days = {key: dates for key, dates in (("days", own), ("real_days", real)) if dates}
    emit(vars(found) | days, text.word_lines(found, own, real))


@bee.command(example="bee pick --level easy")
@bee_options.filters
@click.option(
    "--without", metavar="LETTERS", default="s", show_default=True, help="Banned letters; '' for none."
)
@options.level("the level setting, else easy, medium or hard")
@options.with_answers
@bee_options.build_choice
def pick(
    seed: str | None,
    bounds: Filter | None,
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
    from archive.bee import random_pick

    wanted = replace(bounds or query.LIKE_THE_REAL_ONES, without=without)
    with reading_build(word_list, rules, size) as (connection, built):
        puzzle = random_pick.pick(connection, built, wanted, seed, level, notice)
    emit(puzzle, text.puzzle_lines(puzzle, with_answers=with_answers))


@bee.command(example="bee stats --rules riddler")
@bee_options.build_choice
def stats(word_list: str | None, rules: str, size: int) -> None:
    """Show totals, records and a histogram of points."""
    from archive.bee import stats as bee_stats

    with reading_build(word_list, rules, size) as (connection, built):
        found = bee_stats.stats(connection, built)
    emit(found, text.stats_lines(found))


@contextmanager
def reading_build(word_list: str | None, rules: str, size: int) -> Iterator[tuple[Connection, query.Build]]:
    with reading() as connection:
        built = stored.built(connection, word_list, rules, size)
        if not built.puzzle_count:
            notice(f"{built.word_list} makes no valid {rules} puzzle of size {size}.")
        yield connection, built


def _solve(letters: str, word_list: str | None, rules: str, size: int) -> tuple[Puzzle, list[date]]:
    """Give the puzzle, and the days on which the real Bee had it."""
    letter_count = len(clean_letters(letters))
    if letter_count != size and letter_count in SIZES:
        raise InputError(
            f"A puzzle has {size} letters, and {letters!r} has {letter_count}. "
            f"For a puzzle of that size, add --size {letter_count}."
        )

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


def _editor() -> "BeeEditor":
    from jobs.bee.editor import BeeEditor

    return BeeEditor(db())
