"""Sanalouhos results as lines and pictures for people."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from archive.errors import InputError
from archive.formatting import plural
from archive.gate import Audience, output_file
from archive.sanalouhos import MOST_STORED_SOLUTIONS, Counts, Solution, drawing
from jobs.cli import options
from jobs.cli.output import bold, has_colour, notice, table, wants_json

if TYPE_CHECKING:
    from archive.sanalouhos import queries as query
    from archive.sanalouhos.stats import Stats

_SOLUTIONS_DRAWN = 3


class Picture(NamedTuple):
    path: Path
    overwrites_file: bool


def solution_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --limit, and pass --svg and --replace to the command as one `picture`."""
    limit_help = f"Solutions to list. Default: {_SOLUTIONS_DRAWN}, or {MOST_STORED_SOLUTIONS:,} as JSON."

    @click.option("--limit", type=options.Count(), help=limit_help)
    @click.option(
        "--svg",
        type=options.Parsed("file", _picture_path),
        help="Also draw the first solution in this .svg file.",
    )
    @options.replace_file
    @wraps(command)
    def with_picture(*given: Any, svg: Path | None, overwrites_file: bool, **rest: Any) -> Any:
        return command(*given, picture=svg and Picture(svg, overwrites_file), **rest)

    return with_picture


def _picture_path(typed: str) -> Path:
    if Path(typed).suffix.lower() != ".svg":
        raise InputError("The picture is in SVG, so end its name in .svg.")
    return Path(typed)


def limit_for(limit: int | None) -> int:
    if limit is not None:
        return limit
    return MOST_STORED_SOLUTIONS if wants_json() else _SOLUTIONS_DRAWN


def save_picture(
    picture: Picture | None, audience: Audience, letters: str, solutions: Sequence[Solution]
) -> None:
    if picture is None:
        return
    svg = drawing.Pictures(letters).svg(solutions[0] if solutions else ())
    with output_file(picture.path, audience, overwrites_file=picture.overwrites_file) as draft:
        draft.write_text(svg, encoding="utf-8")
    notice(f"Wrote {picture.path}.")


def stats_lines(stats: Stats) -> Iterator[str]:
    yield f"{plural(stats.board_count, 'board')}, with {plural(stats.solution_count, 'solution')} in all"
    unsolved = stats.board_count - stats.solved_count
    yield f"{stats.unique_count:,} unique, {stats.unsolvable_count:,} unsolvable, {unsolved:,} unsolved"
    if stats.hardest:
        for heading, days in (("hardest", stats.hardest), ("easiest", stats.easiest)):
            yield from (
                "",
                *table([heading, "solutions", "fewest words"], [[*vars(row).values()] for row in days]),
            )
        yield from (
            "",
            *table(["commonest", "days"], [(row.word, row.day_count) for row in stats.commonest_words]),
        )


def board_summary(board: query.Board) -> dict[str, object]:
    return {
        key: value
        for key, value in drawing.stored_report(board, []).items()
        if key not in ("solutions", "is_cut")
    }


def board_table(boards: Sequence[query.Board]) -> Iterator[str]:
    rows = [
        (
            board.day,
            board.letters,
            f"{board.source}, doubtful" if board.is_doubtful else board.source,
            board.counts and board.counts.solution_count,
        )
        for board in boards
    ]
    return table(["day", "letters", "source", "solutions"], rows)


def stored_lines(board: query.Board, solutions: Sequence[Solution]) -> Iterator[str]:
    yield from (title(board), *solution_lines(board.letters, board.counts, solutions))
    if board.counts and board.stored_solution_count != board.counts.solution_count:
        yield f"\nThe archive holds the first {board.stored_solution_count:,} solutions."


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
