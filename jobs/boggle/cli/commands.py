"""The `boggle` commands."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from archive.boggle.boards import USUAL_SHAPES, Boards, open_boards, written
from archive.boggle.results import Solved
from archive.boggle.rules import RULES
from archive.boggle.tiles import tiles_of
from archive.formatting import plural
from archive.tracing.shape import Shape
from archive.words.stock import DEFAULT_LIST
from jobs.cli import options
from jobs.cli.command import db
from jobs.cli.game_group import GameGroup
from jobs.cli.output import emit, json_array, notice, print_lines, table, wants_json
from jobs.runtime import machine
from jobs.runtime.parallel import map_batches
from jobs.words.solving import load_for_solving

if TYPE_CHECKING:
    from jobs.boggle.editor import BoggleEditor

_CELLS_A_BATCH = 1 << 20
_DEFAULT_SECONDS = 10
_BOARDS_SHOWN = 5


_rules = click.option(
    "--rules", type=click.Choice(list(RULES)), help="Default: cube in 3D, and classic in 2D."
)
_plain_q = click.option("--plain-q", is_flag=True, help="q is the letter Q alone, and not the Qu tile.")
_seed = click.option("--seed", help="The same seed gives the same boards.")
_SHAPE = options.Parsed("shape", Shape.parse)


def _board_options(command: Callable[..., Any]) -> Callable[..., Any]:
    source = click.argument("source", metavar="FILE_OR_LETTERS", nargs=-1, required=True)
    shape_help = "Such as 3x4. Not needed for rows, or for 16, 25, 27, 64 or 125 letters."
    shape = click.option("--shape", type=_SHAPE, help=shape_help)
    return source(options.words(DEFAULT_LIST)(_rules(_plain_q(shape(command)))))


@click.group(cls=GameGroup)
def boggle() -> None:
    """Solve, store, roll and search for Boggle boards, flat or cubic."""


@boggle.command(example="boggle solve pers/latg/sine/ters --show-words")
@_board_options
@click.option("--show-words", is_flag=True, help="Draw each board, and list its words with a path for each.")
def solve(
    source: tuple[str, ...],
    word_list: str | None,
    rules: str | None,
    plain_q: bool,
    shape: Shape | None,
    show_words: bool,
) -> None:
    """Print each board's points. A file has a board or a row on each line; - is standard input.

    A tile of several letters goes in brackets, as in '[th]e/at', and # is a blank.
    """
    words = load_for_solving(db(), word_list or DEFAULT_LIST)
    boards = open_boards(" ".join(source), words.alphabet, shape, rules, plain_q=plain_q)
    if boards is None:
        notice("There is no board in that file.")
        emit([])
        return
    from archive.boggle.solver import Solver

    click.get_current_context().call_on_close(lambda: list(map(notice, boards.remarks)))
    solver = Solver(words, boards.shape, rules, plain_q=plain_q)
    if show_words:
        solved = map(solver.solve, boards.letters)
        print_lines(
            json_array(solved) if wants_json() else (line for one in solved for line in _lines(one, boards))
        )
        return
    batch_size = _CELLS_A_BATCH // boards.shape.cell_count**2  # about as long a call for every shape
    if wants_json():
        print_lines(json_array(map_batches(solver.score, boards.letters, batch_size, machine.core_count())))
    else:
        print_lines(map(str, map_batches(solver.points, boards.letters, batch_size, machine.core_count())))


@boggle.command(example="boggle add boards.txt")
@_board_options
@options.replace_list
def add(
    source: tuple[str, ...],
    word_list: str | None,
    rules: str | None,
    plain_q: bool,
    shape: Shape | None,
    replaces_list: bool,
) -> None:
    """Solve boards and store them with their answers."""
    added = _editor().add_boggle(
        " ".join(source), word_list, rules, shape, plain_q=plain_q, replaces_list=replaces_list
    )
    known = added.board_count - added.added_count
    emit(added, [f"Added {plural(added.added_count, 'board')}; {known:,} stored before."])


@boggle.command(example="boggle roll --dice big --count 10")
@click.option(
    "--dice",
    default="new",
    show_default=True,
    metavar="classic|new|big|FILE",
    help="A file has a die a line.",
)
@click.option("--shape", type=_SHAPE, help="Default: a cell for each die.")
@click.option("--count", type=click.IntRange(1, 10_000_000), default=1, show_default=True)
@_seed
@_plain_q
def roll(dice: str, shape: Shape | None, count: int, seed: str | None, plain_q: bool) -> None:
    """Shake the dice, and print a board a line, ready for solve or add."""
    from archive.boggle import dice as box

    faces = box.dice_named(dice, plain_q=plain_q)
    if not shape and len(faces) not in USUAL_SHAPES and (side := math.isqrt(len(faces))) ** 2 == len(faces):
        shape = Shape((side, side))
    boards = box.roll(faces, count, seed, shape)
    if shape and shape not in USUAL_SHAPES.values() and not wants_json():
        boards = map(partial(written, shape=shape), boards)
    print_lines(json_array(boards) if wants_json() else boards)


@boggle.command(example="boggle search --shape 4x4 --seconds 20")
@click.option("--shape", type=_SHAPE, required=True, help="Such as 4x4 or 3x3x3.")
@click.option("--seconds", type=click.FloatRange(0.01, 1_000_000), help=f"Default: {_DEFAULT_SECONDS}.")
@click.option(
    "--steps", type=options.Count(1), help="Changes to try. With --seed, the result repeats exactly."
)
@_seed
@options.words(DEFAULT_LIST)
@_rules
@_plain_q
def search(
    shape: Shape,
    seconds: float | None,
    steps: int | None,
    seed: str | None,
    word_list: str | None,
    rules: str | None,
    plain_q: bool,
) -> None:
    """Look for the highest-scoring board. Ctrl-C prints the best found so far."""
    from jobs.boggle.search import Search

    if seconds and steps:
        raise click.UsageError("Give --seconds or --steps, not both.")
    if seconds and math.isnan(seconds):
        raise click.UsageError("--seconds takes a number.")
    looking = Search(load_for_solving(db(), word_list or DEFAULT_LIST), shape, rules, seed, plain_q=plain_q)
    try:
        looking.run(
            seconds=math.inf if steps else seconds or _DEFAULT_SECONDS,
            steps=steps,
            report=lambda best: notice(f"Best found so far: {best.points:,}, {written(best.letters, shape)}"),
        )
    finally:
        if found := looking.best()[:_BOARDS_SHOWN]:
            rows = [(written(score.letters, shape), score.word_count, score.points) for score in found]
            emit(found, table(["best found", "words", "points"], rows))


def _lines(solved: Solved, boards: Boards) -> Iterator[str]:
    *_, rows, columns = boards.shape.sides
    tiles = [tile.capitalize() for tile in tiles_of(solved.letters, boards.rules)]
    width = len(str(len(tiles) - 1))
    tile_width = max(2, *map(len, tiles))
    cells = [f"{cell:>{width}} {tile:<{tile_width}}" for cell, tile in enumerate(tiles)]
    for row in range(rows):
        starts = range(row * columns, len(cells), rows * columns)
        yield "  | ".join(" ".join(cells[start : start + columns]) for start in starts).rstrip()
    yield f"\n{plural(solved.word_count, 'word')}, {plural(solved.points, 'point')}"
    answers = [(answer.word, answer.points, " ".join(map(str, answer.path))) for answer in solved.answers]
    yield from (*table(["word", "points", "path"], answers), "")


def _editor() -> "BoggleEditor":
    from jobs.boggle.editor import BoggleEditor

    return BoggleEditor(db())
