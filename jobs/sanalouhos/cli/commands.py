"""The `sanalouhos` group, with the commands that need no archive."""

from datetime import date
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from archive.gate import Audience
from archive.sanalouhos import MOST_STORED_SOLUTIONS, parse_board
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.drawing import report
from archive.words import FINNISH
from jobs.cli import options
from jobs.cli.command import db, reading
from jobs.cli.game_group import GameGroup
from jobs.cli.output import emit
from jobs.sanalouhos.cli import text
from jobs.words.solving import load_for_laying, load_for_solving

if TYPE_CHECKING:
    from jobs.sanalouhos.editor import SanalouhosEditor

_MODULES = {
    "check": "jobs.sanalouhos.cli.check",
    **dict.fromkeys(("add", "dump", "fetch", "load", "move"), "jobs.sanalouhos.cli.days"),
    **dict.fromkeys(("hint", "show", "stats"), "jobs.sanalouhos.cli.questions"),
}


@click.group(cls=GameGroup, modules=_MODULES)
def sanalouhos() -> None:
    """Sanalouhos boards, solutions and hints."""


@sanalouhos.command(example="sanalouhos solve pelle/hälli/yhäet/ikmyt/tutäm/ykset")
@click.argument("letters", nargs=-1, required=True)
@options.words("kotus")
@text.solution_options
def solve(
    letters: tuple[str, ...], word_list: str | None, limit: int | None, picture: text.Picture | None
) -> None:
    """Solve 30 letters, typed row by row, without storing them."""
    from archive.sanalouhos.solver import Solver

    typed = " ".join(letters)
    if not word_list:
        parse_board(typed)  # before any download
    words = load_for_solving(db(), word_list or "kotus", FINNISH)
    board = parse_board(typed, board_alphabet(words.alphabet.letters))
    solved = Solver(words).solve(board)
    solutions = list(islice(solved.solutions(), text.limit_for(limit)))
    text.save_picture(picture, Audience.EITHER, board, solutions)
    lines = text.solution_lines(board, solved.counts, solutions)
    emit(report(board, words.name, solved.counts, solutions), lines)


@sanalouhos.command(example="sanalouhos make --from 2027-01-01 --count 31")
@options.level("the level setting, else weekly, which is medium without a day")
@click.option("--count", type=options.Count(1), default=1, show_default=True)
@click.option("--seed", help="The same seed makes the same boards.")
@click.option("--most-solutions", type=click.IntRange(1, MOST_STORED_SOLUTIONS), default=1, show_default=True)
@click.option(
    "--using", type=options.PATH, metavar="FILE", help="Lay only these words. The whole list judges."
)
@click.option(
    "--with", "theme", multiple=True, metavar="WORD", help="A word for every board. May be repeated."
)
@click.option("--from", "first", type=options.DAY, help="Store the boards on this day and the next ones.")
@options.words("the calendar's with --from, else kotus")
@options.replace("replaces", "Replace stored boards, or a list of the same name.")
def make(first: date | None, word_list: str | None, replaces: bool, **choices: Any) -> None:
    """Make boards that have just one solution."""
    from archive.days import editions
    from archive.export import answers
    from archive.sanalouhos.queries import calendar
    from jobs.cli.days import review_lines
    from jobs.sanalouhos import make as job

    order = job.Order(**choices)
    if first:
        boards = _editor().make_sanalouhos(first, order, word_list, replaces=replaces)
        with reading() as connection:
            stored = editions.for_readers(connection, calendar(connection), boards[0].day, boards[-1].day)
            reviews = editions.reviews(connection, stored)
            reports = [
                vars(review) | answers.report(connection, one)
                for review, one in zip(reviews, stored, strict=True)
            ]
        emit(reports, review_lines(reviews))
        return
    words, frequencies = load_for_laying(db(), word_list or "kotus", FINNISH)
    made = [
        (board.letters, board.solved.counts, list(board.solved.solutions()))
        for board in job.make(db(), words, frequencies, order)
    ]
    lines = (
        line
        for letters, counts, found in made
        for line in (letters, *text.solution_lines(letters, counts, found[:1]), "")
    )
    emit([report(letters, words.name, counts, found) for letters, counts, found in made], lines)


def _editor() -> "SanalouhosEditor":
    from jobs.sanalouhos.editor import SanalouhosEditor

    return SanalouhosEditor(db())
