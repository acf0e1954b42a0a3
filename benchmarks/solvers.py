"""Each solver beside its plain twin. Word lists are in memory, and compiled code is cached."""

import json
import random
import statistics
import string
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from archive.bee import RULES
from archive.bee.generate import Hives
from archive.boggle.solver import Solver as BoggleSolver
from archive.grids import ALL, Size
from archive.grids.counting import count_grids
from archive.grids.sweep.bands import Sweep
from archive.sanalouhos.board import SHAPE
from archive.sanalouhos.solver import Solver as SanalouhosSolver
from archive.tracing.shape import Shape
from archive.words import WordList
from benchmarks.measure import Row, timed
from jobs.grids.shards import Threads
from tests.support import plain_bee, plain_boards, plain_grids
from tests.support.needs import KOTUS, reference_rows, shared, shared_words
from tests.support.program import Program

TWIN = "plain twin"
BEST_SQUARE = "perslatgsineters"


def bee(_folder: Path) -> Iterator[Row]:
    word_list = shared_words("enable1.txt")
    seconds, puzzles = timed(lambda: Hives(word_list, 7).puzzles(RULES["riddler"]), 9)
    plain_seconds, plain = timed(
        lambda: plain_bee.puzzles(word_list.words, 7, "riddler", slice(None, None, 10))
    )
    points = dict(zip(puzzles.name, puzzles.points, strict=True))
    assert (len(points), sum(points.values())) == (55_902, 27_972_532)
    assert all(points[name] == sum(answers.values()) for name, answers in plain.items())
    yield Row(
        f"Bee: all {len(points):,} `riddler` scores from ENABLE",
        seconds,
        f"{TWIN} (scaled from {len(plain):,})",
        plain_seconds * len(points) / len(plain),
    )


def grids(_folder: Path) -> Iterator[Row]:
    known = {
        int(row["width"]): int(row["grid_count"])
        for row in reference_rows("grids.tsv")
        if row["kind"] == ALL and row["height"] == row["width"]
    }

    def count(side: int, threads: int, repeats: int) -> float:
        def work() -> int:
            sweep = Sweep.of(Size(side, side), ALL)
            return sum(shard.grid_count for shard in Threads(threads).run(sweep, range(len(sweep.shards))))

        seconds, total = timed(work, repeats)
        assert total == known[side]
        return seconds

    seconds, total = timed(lambda: count_grids(Size(9, 9)), 5)
    plain_seconds, plain = timed(lambda: plain_grids.grids(9, 9))
    assert total == len(plain)
    yield Row("Grids: 9×9 `all`, one thread", seconds, TWIN, plain_seconds)
    yield Row("Grids: 15×15 `all`, two threads", count(15, 2, 5))
    yield Row("Grids: 19×19 `all`, two threads", count(19, 2, 3), "one thread", count(19, 1, 3))
    yield Row("Grids: 21×21 `all`, two threads", count(21, 2, 1))


def sanalouhos(folder: Path) -> Iterator[Row]:
    word_list, rows = shared_words(KOTUS), reference_rows("sanalouhos.tsv")
    solver, words = SanalouhosSolver(word_list, starts_uncompiled=False), set(word_list.words)
    prefixes = plain_boards.prefixes_of(words)

    def time_board(row: dict[str, str], repeats: int) -> float:
        seconds, solved = timed(partial(solver.solve, row["letters"]), repeats)
        assert all(int(row[name]) == count for name, count in vars(solved.counts).items())
        return seconds

    def time_twin(row: dict[str, str]) -> float:
        seconds, found = timed(partial(plain_boards.solutions, row["letters"], SHAPE.sides, words, prefixes))
        assert len(found) == int(row["solution_count"])
        return seconds

    real = [row for row in rows if "made up" not in row["source"]]
    median = statistics.median(time_board(row, 9) for row in real)
    yield Row(
        f"Sanalouhos: count the median of {len(real)} real boards",
        median,
        TWIN,
        statistics.median(map(time_twin, real)),
    )
    for row in (row for row in rows if "hard" in row["source"]):
        yield Row(f"Sanalouhos: count {int(row['solution_count']):,} solutions", time_board(row, 3))
    program = Program(folder / "puzzles.db")
    program.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    seconds, (printed, _) = timed(
        lambda: program.process("sanalouhos", "solve", real[0]["letters"], "--json"), 5
    )
    assert json.loads(printed)["solution_count"] == int(real[0]["solution_count"])
    yield Row("`sanalouhos solve`, whole process, stored list", seconds)


def boggle(folder: Path) -> Iterator[Row]:
    rng = random.Random(1)
    squares = ["".join(rng.choices(string.ascii_lowercase, k=16)) for _ in range(200_000)]
    yield _boggle_row("random 4×4 boards", squares, Shape((4, 4)), shared_words("enable2k.txt"), 2000)
    rich = [_with_a_letter_changed(BEST_SQUARE, rng) for _ in range(20_000)]
    yield _boggle_row("rich 4×4 boards", rich, Shape((4, 4)), shared_words("enable2k.txt"), 100)
    cubes, words = shared("inputs/cubes.txt"), "cube-words.txt"
    yield _boggle_row("4×4×4 cubes", cubes.read_text().split(), Shape((4, 4, 4)), shared_words(words), 50)
    solve = ("boggle", "solve", cubes, "--words", shared(f"words/{words}"))
    seconds, (printed, _) = timed(lambda: Program(folder / "none.db").process(*solve), 5)
    assert printed == shared("reference/cube-word-counts.txt").read_text()
    yield Row("`boggle solve` on those cubes, whole process", seconds)


def _with_a_letter_changed(board: str, rng: random.Random) -> str:
    cell = rng.randrange(len(board))
    return board[:cell] + rng.choice(string.ascii_lowercase) + board[cell + 1 :]


def _boggle_row(name: str, boards: list[str], shape: Shape, word_list: WordList, twin_count: int) -> Row:
    solver, words = BoggleSolver(word_list, shape, starts_uncompiled=False), set(word_list.words)
    prefixes, rules = plain_boards.prefixes_of(words), solver.rules.name
    seconds, points = timed(lambda: solver.points(boards), 5)
    plain_seconds, plain = timed(
        lambda: [plain_boards.boggle(b, shape.sides, words, rules, prefixes) for b in boards[:twin_count]]
    )
    assert points[:twin_count] == [sum(found.values()) for found in plain]
    return Row(
        f"Boggle: {len(boards):,} {name}, one core",
        seconds,
        f"{TWIN} (scaled from {twin_count:,})",
        plain_seconds * len(boards) / twin_count,
        f"{len(boards) / seconds:,.0f} boards a second",
    )
