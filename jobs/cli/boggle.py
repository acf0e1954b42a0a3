"""The `boggle` commands."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from archive.boggle.boards import LONGEST_LINE, Boards, read_boards
from archive.boggle.results import Solved
from archive.boggle.rules import RULES
from archive.db import open_for_writing
from archive.errors import InputError
from archive.formatting import plural
from archive.text import looks_like_a_file, read_lines
from archive.tracing.shape import Shape
from archive.words import Alphabet
from jobs import lists
from jobs.cli import options
from jobs.cli.output import emit, json_array, notice, print_lines, table
from jobs.runtime import machine
from jobs.runtime.parallel import map_batches
from jobs.words import resolve
from jobs.words.resolve import Choice

_CELLS_A_BATCH = 1 << 20


def _board_options(command: Callable[..., Any]) -> Callable[..., Any]:
    source = click.argument("source", metavar="FILE_OR_LETTERS", nargs=-1, required=True)
    rules = click.option(
        "--rules", type=click.Choice(list(RULES)), help="Default: cube in 3D, and classic in 2D."
    )
    shape = click.option(
        "--shape",
        type=options.Parsed("shape", Shape.parse),
        help="Such as 3x4. Not needed for rows, or for 16, 25, 27, 64 or 125 letters.",
    )
    return source(options.words("scowl")(rules(shape(command))))


@click.group()
def boggle() -> None:
    """Solve and store Boggle boards, flat or cubic."""


@boggle.command()
@_board_options
@click.option("--show-words", is_flag=True, help="Draw each board, and list its words with a path for each.")
@options.as_json
@click.pass_obj
def solve(
    db: str | None,
    source: tuple[str, ...],
    word_list: str | None,
    rules: str | None,
    shape: Shape | None,
    show_words: bool,
    as_json: bool,
) -> None:
    """Print each board's points. A file has a board or a row on each line; - is standard input."""
    words = resolve.load_without_storing(db, Choice(word_list or "scowl"))
    boards = _read(" ".join(source), words.alphabet, shape, rules)
    if boards is None:
        notice("There is no board in that file.")
        emit([], [], as_json)
        return
    from archive.boggle.solver import Solver

    solver = Solver(words, boards.shape, rules)
    if show_words:
        solved = map(solver.solve, boards.letters)
        print_lines(
            json_array(solved) if as_json else (line for one in solved for line in _lines(one, boards))
        )
        return
    batch_size = _CELLS_A_BATCH // boards.shape.cell_count**2  # about as long a call for every shape
    if as_json:
        print_lines(json_array(map_batches(solver.score, boards.letters, batch_size, machine.core_count())))
    else:
        print_lines(map(str, map_batches(solver.points, boards.letters, batch_size, machine.core_count())))


@boggle.command()
@_board_options
@options.replace_list
@options.as_json
@click.pass_obj
def add(
    db: str | None,
    source: tuple[str, ...],
    word_list: str | None,
    rules: str | None,
    shape: Shape | None,
    replaces_list: bool,
    as_json: bool,
) -> None:
    """Solve boards and store them with their answers."""
    from jobs import boggle as job

    choice, added = Choice(word_list or "scowl", replaces_list=replaces_list), job.Added(0, 0)
    with lists.following(open_for_writing(db)) as archive:
        with archive.reading() as connection:
            alphabet = resolve.resolve(connection, choice).recipe.alphabet
        if boards := _read(" ".join(source), alphabet, shape, rules):
            added = job.add(archive, lists.supply(archive, choice), boards)
        else:
            notice("There is no board in that file.")
    known = added.board_count - added.added_count
    emit(added, [f"Added {plural(added.added_count, 'board')}; {known:,} stored before."], as_json)


def _read(source: str, alphabet: Alphabet, shape: Shape | None, rules: str | None) -> Boards | None:
    path = "/dev/stdin" if source == "-" else source
    if os.path.lexists(path):
        boards = read_boards(read_lines(Path(path), LONGEST_LINE), alphabet, shape, rules, path)
    elif looks_like_a_file(source):
        raise InputError(f"There is no file {source}.")
    else:
        boards = read_boards([source], alphabet, shape, rules)
    if boards:
        click.get_current_context().call_on_close(lambda: list(map(notice, boards.remarks)))
    return boards


def _lines(solved: Solved, boards: Boards) -> Iterator[str]:
    *_, rows, columns = boards.shape.sides
    tiles = [
        "Qu" if letter == "q" and boards.rules.has_qu_tile else letter.upper() for letter in solved.letters
    ]
    width = len(str(len(tiles) - 1))
    cells = [f"{cell:>{width}} {tile:<2}" for cell, tile in enumerate(tiles)]
    for row in range(rows):
        starts = range(row * columns, len(cells), rows * columns)
        yield "  | ".join(" ".join(cells[start : start + columns]) for start in starts).rstrip()
    yield f"\n{plural(solved.word_count, 'word')}, {plural(solved.points, 'point')}"
    answers = [(answer.word, answer.points, " ".join(map(str, answer.path))) for answer in solved.answers]
    yield from (*table(["word", "points", "path"], answers), "")
