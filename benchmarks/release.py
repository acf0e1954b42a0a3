"""Today's code beside the first release, which is taken from the git history. The two take turns."""

import compileall
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, timed
from tests.support.needs import KOTUS, ROOT, reference_rows, shared
from tests.support.postgres import PostgresServer

RELEASE = "70a3c21"
COMMAND = "from jobs.cli.main import main; main()"
IN_MEMORY = """
import pathlib, statistics, sys, timeit
from archive.bee import RULES, generate
from archive.words import read_word_list
Hives = getattr(generate, "Hives", None) or generate.Apiary
read = lambda: read_word_list(pathlib.Path(sys.argv[1])).words
word_list = read_word_list(pathlib.Path(sys.argv[1]))
scores = lambda: Hives(word_list, 7).puzzles(RULES["riddler"]).points.tobytes()
work = globals()[sys.argv[2]]
print(statistics.median(timeit.repeat(work, number=1, repeat=5)), hash(work()))
"""

Run = Callable[..., str]


def release(folder: Path) -> Iterator[Row]:
    enable, board = shared("words/enable1.txt"), reference_rows("sanalouhos.tsv")[0]["letters"]
    compare = partial(_compare, _runners(folder))

    def command(*arguments: object) -> Callable[[Run], tuple[float, object]]:
        return lambda run: timed(lambda: run(COMMAND, *arguments))

    def in_memory(run: Run, work: str) -> tuple[float, object]:
        seconds, digest = run(IN_MEMORY, enable, work).split()
        return float(seconds), digest

    solve = command("sanalouhos", "solve", board, "--words", shared(f"words/{KOTUS}"), "--json")
    yield compare("`sanalouhos solve`, from the Kotus file, second time", solve, 15)
    yield compare("`boggle solve` of one board", command("boggle", "solve", "pers/latg/sine/ters"), 15)
    yield compare("Reading ENABLE", partial(in_memory, work="read"), 9)
    yield compare("Every Bee score, from ENABLE in memory", partial(in_memory, work="scores"), 9)
    with PostgresServer() as server:

        def build(run: Run) -> tuple[float, object]:
            return command("--db", server.new_database(), "bee", "build", "--words", enable)(run)

        yield compare("`bee build` into PostgreSQL", build, 5)


def release_grids(folder: Path) -> Iterator[Row]:
    def count(run: Run) -> tuple[float, object]:
        run(COMMAND, "grids", "count", 8, "--kind", "all")  # compiles
        [counted] = json.loads(run(COMMAND, "grids", "count", 20, "--kind", "all", "--json"))
        return counted["cpu_seconds"], counted["grid_count"]

    yield _compare(_runners(folder), "Grids: 20×20 `all`, in CPU seconds", count, 1)


def _runners(folder: Path) -> list[Run]:
    """Today's, and the release's. Each has its own working folder."""
    old = folder / "release"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, old], check=True)
    subprocess.run(["git", "-C", old, "checkout", "--quiet", RELEASE], check=True)
    compileall.compile_dir(old, quiet=1)

    def run(source: Path, place: Path, code: str, *arguments: object) -> str:
        place.mkdir(exist_ok=True)
        environment = os.environ | {"PYTHONPATH": str(source), "PYTHONHASHSEED": "0"}
        command = [sys.executable, "-c", code, *map(str, arguments)]
        return subprocess.run(
            command, cwd=place, env=environment, check=True, capture_output=True, text=True
        ).stdout

    return [partial(run, ROOT, folder / "today"), partial(run, old, folder / "then")]


def _compare(runners: list[Run], name: str, work: Callable[[Run], tuple[float, object]], turns: int) -> Row:
    """The median passes over a first turn that compiles or fills a cache."""
    today, then = zip(*([work(run) for run in runners] for _ in range(turns)), strict=True)
    assert len({result for _, result in today + then}) == 1, (today[0], then[0])
    ours, theirs = (statistics.median(seconds for seconds, _ in side) for side in (today, then))
    return Row(name, ours, RELEASE, theirs)
