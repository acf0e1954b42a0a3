"""The `sanalouhos` commands."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

import click
from sqlalchemy import Connection

from archive.dates import days_from
from archive.db import Archive, open_archive, open_for_writing
from archive.errors import ArchiveError, MissingError
from archive.export import sanalouhos as drawing
from archive.files import write_output
from archive.formatting import plural
from archive.query import sanalouhos as query
from archive.query.words import find
from archive.sanalouhos import MOST_STORED_SOLUTIONS, Solution, parse_board
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.hints import hints_for
from archive.sanalouhos.sightings import Sighting
from archive.words import FINNISH, Alphabet
from jobs import lists
from jobs.cli import options
from jobs.cli import sanalouhos_text as text
from jobs.cli.output import emit, notice
from jobs.cli.site_options import site_options
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.sanalouhos.sources import Site
from jobs.words import resolve
from jobs.words.resolve import Choice

_SOLUTIONS_DRAWN = 3
_SVG_START = re.compile(rb"\W*(<[?!][^>]*>\s*)*<svg")

_words = options.words("kotus")
_replace = click.option(
    "--replace",
    "replaces",
    is_flag=True,
    help="Replace a different stored board, which is kept on record, or a list of the same name as --words.",
)
_day = click.argument("day", metavar="[DATE]", type=options.DAY, required=False)


def _solution_options(command: Callable[..., Any]) -> Callable[..., Any]:
    limit_help = f"Solutions to list. Default: {_SOLUTIONS_DRAWN}, or {MOST_STORED_SOLUTIONS:,} as JSON."
    limit = click.option("--limit", type=options.Count(), help=limit_help)
    svg = click.option(
        "--svg", type=options.PATH, metavar="FILE", help="Also draw the first solution in this file."
    )
    return limit(svg(command))


@click.group()
def sanalouhos() -> None:
    """Sanalouhos boards, solutions and hints."""


@sanalouhos.command()
@click.argument("letters", nargs=-1, required=True)
@_words
@_solution_options
@options.as_json
@click.pass_obj
def solve(
    db: str | None,
    letters: tuple[str, ...],
    word_list: str | None,
    limit: int | None,
    svg: Path | None,
    as_json: bool,
) -> None:
    """Solve 30 letters, typed row by row, without storing them."""
    words = resolve.load_without_storing(db, Choice(word_list or "kotus", FINNISH))
    board = parse_board(" ".join(letters), board_alphabet(words.alphabet.letters))
    from archive.sanalouhos.solver import Solver

    with progress("Solving"):
        solved = Solver(words).solve(board)
    solutions = list(islice(solved.solutions(), _limit(limit, as_json)))
    _save_picture(svg, board, solutions)
    emit(
        drawing.report(board, words.name, solved.counts, solutions),
        text.solution_lines(board, solved.counts, solutions),
        as_json,
    )


@sanalouhos.command()
@click.argument("day", metavar="DATE", type=options.DAY)
@click.argument("letters", metavar="LETTERS_OR_FILE", nargs=-1, required=True)
@_words
@_replace
@options.as_json
@click.pass_obj
def add(
    db: str | None, day: date, letters: tuple[str, ...], word_list: str | None, replaces: bool, as_json: bool
) -> None:
    """Store and solve a board from its letters, or from a saved HTML, JSON or text file."""
    from jobs.sanalouhos.sources import saved

    [board] = _add(db, [saved.read(day, " ".join(letters), _alphabet(db, word_list))], word_list, replaces)
    emit(text.board_summary(board), text.board_table([board]), as_json)


@sanalouhos.command()
@click.option("--date", "day", type=options.DAY, help="One day. Default: today in Helsinki.")
@click.option("--since", type=options.DAY, help="Every day from this one to today.")
@click.option("--source", type=click.Choice(["auto", "api", "browser"]), default="auto", show_default=True)
@site_options
@_words
@_replace
@options.as_json
@click.pass_obj
def fetch(
    db: str | None,
    day: date | None,
    since: date | None,
    source: str,
    site: Site,
    word_list: str | None,
    replaces: bool,
    as_json: bool,
) -> None:
    """Scrape, store and solve. Check the publisher's terms first."""
    from jobs.sanalouhos import days as job

    if day and since:
        raise click.UsageError("Give --date or --since, not both.")
    today = clock.helsinki_today()
    days = days_from(since, max(since, today)) if since else [day or today]
    with lists.following(open_for_writing(db)) as archive:
        supply = lists.supply(archive, Choice(word_list or "kotus", FINNISH, replaces_list=replaces))
        job.fetch(archive, supply, site, days, source, solves_again=bool(word_list), asks_again=replaces)
    boards = _stored(archive, days)
    emit(list(map(text.board_summary, boards)), text.board_table(boards), as_json)


@sanalouhos.command()
@_day
@_solution_options
@options.as_json
@click.pass_obj
def show(db: str | None, day: date | None, limit: int | None, svg: Path | None, as_json: bool) -> None:
    """Show a stored board and its solutions. Default: the latest."""
    with open_archive(db).reading() as connection:
        board = query.board(connection, day)
        solutions = query.solutions(connection, board.day, _limit(limit, as_json))
    _save_picture(svg, board.letters, solutions)
    lines = [text.title(board), *text.solution_lines(board.letters, board.counts, solutions)]
    if board.counts and board.stored_solution_count != board.counts.solution_count:
        lines.append(f"\nThe archive holds the first {board.stored_solution_count:,} solutions.")
    emit(drawing.stored_report(board, solutions), lines, as_json)


@sanalouhos.command()
@_day
@click.option(
    "--level",
    type=options.Count(1),
    help="How many hints: 1 the fewest words, 2 a start cell, 3 a length, 4 a word, and so on.",
)
@click.option("--word", help="Is this word in any solution?")
@click.option(
    "--placed", multiple=True, metavar="WORDS", help="With these words placed, how many ways are left?"
)
@options.as_json
@click.pass_obj
def hint(
    db: str | None,
    day: date | None,
    level: int | None,
    word: str | None,
    placed: tuple[str, ...],
    as_json: bool,
) -> None:
    """Reveal as little as you ask for. Default: the first hint for the latest board."""
    with open_archive(db).reading() as connection:
        board = query.board(connection, day)
        alphabet = board_alphabet(board.letters + _letters_of(connection, board.word_list))
        words = [alphabet.parse(typed) for typed in " ".join(placed).replace(",", " ").split()]
        if board.counts is None:
            raise MissingError(
                f"The board of {board.day} is not solved yet. "
                f"Run: puzzle-archive sanalouhos add {board.day} {board.letters}"
            )
        left = query.ways_left(connection, board, words)
        word_counts = query.word_counts(connection, board.day)
    level = level or (0 if word or words else 1)
    hints = hints_for(left.shortest, words)[:level] if left.shortest else []
    result: dict[str, object] = {"day": board.day, "hints": hints}
    lines = [text.title(board), *([] if board.counts.solution_count else [drawing.summary(board.counts)])]
    if word:
        word = alphabet.parse(word)
        result |= {
            "word": word,
            "is_on_board": word in word_counts,
            "solution_count": word_counts.get(word, 0),
        }
        lines.append(text.verdict(word, word_counts.get(word)))
    if words:
        result |= {"placed": words, "ways_left": left.count}
        lines += [text.verdict(absent, None) for absent in words if absent not in word_counts]
        lines.append(f"{plural(left.count, 'way')} left with {', '.join(words)}.")
    emit(result, lines + [step.text for step in hints], as_json)


@sanalouhos.command()
@click.argument("file", type=options.PATH, required=False)
@options.as_json
@click.pass_obj
def dump(db: str | None, file: Path | None, as_json: bool) -> None:
    """Write the boards as a small CSV file that can live in git. Default: standard output."""
    from jobs.sanalouhos import dump as board_file

    with open_archive(db).reading() as connection:
        boards = query.boards(connection)
    if file:
        board_file.save(boards, file)
        notice(f"Wrote {plural(len(boards), 'board')} to {file}.")
    emit(list(map(text.board_summary, boards)), [] if file else board_file.dump(boards).splitlines(), as_json)


@sanalouhos.command()
@click.argument("file", type=options.PATH)
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read a date like 5/11/2024.")
@_words
@_replace
@options.as_json
@click.pass_obj
def load(
    db: str | None, file: Path, date_order: str | None, word_list: str | None, replaces: bool, as_json: bool
) -> None:
    """Store and solve the boards of a dump, also one that a spreadsheet has saved."""
    from jobs.sanalouhos import dump as board_file

    boards = _add(db, board_file.load(file, date_order, _alphabet(db, word_list)), word_list, replaces)
    emit(list(map(text.board_summary, boards)), text.board_table(boards), as_json)


def _add(
    db: str | None, sightings: list[Sighting], word_list: str | None, replaces: bool
) -> list[query.Board]:
    from jobs.sanalouhos import days as job

    with lists.following(open_for_writing(db)) as archive:
        supply = lists.supply(archive, Choice(word_list or "kotus", FINNISH, replaces_list=replaces))
        job.add(archive, supply, sightings, solves_again=bool(word_list), replaces_board=replaces)
    return _stored(archive, [sighting.day for sighting in sightings])


def _alphabet(db: str | None, word_list: str | None) -> Alphabet:
    with suppress(ArchiveError), open_archive(db).reading() as connection:
        return board_alphabet(_letters_of(connection, word_list))
    return FINNISH


def _letters_of(connection: Connection, word_list: str | None) -> str:
    stored = find(connection, word_list or "kotus")
    return stored.recipe.alphabet.letters if stored else ""


def _limit(limit: int | None, as_json: bool) -> int:
    if limit is not None:
        return limit
    return MOST_STORED_SOLUTIONS if as_json else _SOLUTIONS_DRAWN


def _stored(archive: Archive, days: Sequence[date]) -> list[query.Board]:
    with archive.reading() as connection:
        return [board for board in query.boards(connection) if board.day in days]


def _save_picture(path: Path | None, letters: str, solutions: Sequence[Solution]) -> None:
    if path:
        with write_output(path, "an SVG picture", _SVG_START.match) as draft:
            draft.write_text(
                drawing.solution_svg(letters, solutions[0] if solutions else ()), encoding="utf-8"
            )
        notice(f"Wrote {path}.")
