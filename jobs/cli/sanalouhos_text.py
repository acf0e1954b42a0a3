"""Sanalouhos results as lines for people."""

from collections.abc import Iterator, Sequence

import click

from archive.export import sanalouhos as drawing
from archive.formatting import plural
from archive.query import sanalouhos as query
from archive.sanalouhos import Counts, Solution
from jobs.cli.output import bold, has_colour, table


def board_summary(board: query.Board) -> dict[str, object]:
    return {
        key: value
        for key, value in drawing.stored_report(board, []).items()
        if key not in ("solutions", "is_cut")
    }


def board_table(boards: Sequence[query.Board]) -> Iterator[str]:
    rows = [
        (board.day, board.letters, board.source, board.counts and board.counts.solution_count)
        for board in boards
    ]
    return table(["day", "letters", "source", "solutions"], rows)


def title(board: query.Board) -> str:
    trust = "" if board.is_confirmed else ", doubtful" if board.is_doubtful else ", unconfirmed"
    return bold(f"Sanalouhos {board.day}") + trust


def verdict(word: str, solution_count: int | None) -> str:
    if solution_count is None:
        return f"No: {word} is not on this board, or not in the word list."
    if not solution_count:
        return f"No: {word} is on the board, but in no solution."
    return f"Yes: {word} is in {plural(solution_count, 'solution')}."


def solution_lines(letters: str, counts: Counts | None, solutions: Sequence[Solution]) -> Iterator[str]:
    yield drawing.summary(counts, len(solutions))
    if not solutions:
        yield from ("", *drawing.board_rows(letters))
    for solution in solutions:
        yield from ("", *drawing.solution_rows(letters, solution, _paint if has_colour() else None))


def _paint(text: str, colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return click.style(text, fg="black", bg=(red, green, blue))
