"""Filling newspaper patterns on one core, beside Ingrid.

Ingrid needs another Python. Name one that has `ingrid-py` in INGRID_PYTHON, and a `WORD;SCORE` list in
SCORED_LIST. Without them, those comparisons are left out.
"""

import csv
import json
import os
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from archive.grids import Crossword
from archive.grids.fill.filler import NoFillError, OutOfTimeError
from archive.grids.fill.lexicon import Lexicon
from archive.words import WordList, read_word_list
from archive.words.frequencies import frequencies_of
from benchmarks.measure import Row, timed
from jobs.grids.fill import fills
from tests.support import plain_fill
from tests.support.needs import shared, shared_words
from tests.support.program import Program

SECONDS = 10
INGRID = """
import json, sys, time, ingrid_py
patterns, words, seconds = json.load(sys.stdin)
word_list = ingrid_py.WordList(list(words.items()))
for rows in patterns:
    started = time.perf_counter()
    try:
        filled = ingrid_py.GridConfig("\\n".join(rows), word_list, 0).find_fill(seconds).filled_grid.split()
    except RuntimeError:
        filled = None
    print(json.dumps([time.perf_counter() - started, filled]))
"""

Attempt = tuple[float, list[str] | None]
"""The seconds taken, and the fill."""


def filling(folder: Path) -> Iterator[Row]:
    with shared("reference/fill-patterns.tsv").open() as file:
        known = list(csv.DictReader(file, delimiter="\t"))
    patterns = [row["rows"].split("/") for row in known]
    yield from _commands(folder, patterns[0])
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    yield _compare("ENABLE", shared_words("enable1.txt"), patterns)
    if scored := os.environ.get("SCORED_LIST"):
        yield _compare("a scored list", read_word_list(scored), patterns)


def _commands(folder: Path, pattern: list[str]) -> Iterator[Row]:
    program, words = Program(folder / "none.db"), ("--words", shared("words/enable1.txt"))
    (folder / "grid.txt").write_text("\n".join(pattern))
    seconds, _ = timed(partial(program.process, "grids", "fill", folder / "grid.txt", *words, "--seed", 1), 5)
    yield Row("`grids fill`, whole process, second time", seconds)
    draw = ("grids", "draw", 15, "--fill")
    program.process(*draw, *words)  # compiles
    draws = {
        f"around the {theme} theme": (*draw, "--template", shared(f"inputs/theme-{theme}.txt"))
        for theme in ("easy", "winter")
    }
    for name, command in (draws | {"at 21×21": ("grids", "draw", 21, "--fill")}).items():
        times = [
            timed(partial(program.process, *command, "--seconds", 300, "--seed", seed))[0]
            for seed in range(5)
        ]
        remark = f"from `scowl`; the slowest of 5 seeds takes {max(times):.1f} s"
        yield Row(f"`grids draw --fill` {name}", statistics.median(times), remark=remark)


def _compare(name: str, word_list: WordList, patterns: list[list[str]]) -> Row:
    lexicon, words = Lexicon(word_list, frequencies_of(word_list)), set(word_list.words)
    _attempt(["..."], lexicon)  # compiles
    ours = [_attempt(rows, lexicon) for rows in patterns]
    assert all(plain_fill.is_a_fill(f, rows, words) for rows, (_, f) in zip(patterns, ours, strict=True) if f)
    proved = sum(not filled and seconds < SECONDS for seconds, filled in ours)
    remark = f"{_filled(ours)} filled, {proved} proved to have none"
    work = f"Filling {len(patterns)} patterns from {name}, median"
    if "INGRID_PYTHON" not in os.environ:
        return Row(work, _median(ours), remark=remark)
    theirs = _ingrid(word_list, patterns)
    remark += f"; Ingrid fills {_filled(theirs)}"
    if word_list.scores:
        both = [(a, b) for (_, a), (_, b) in zip(ours, theirs, strict=True) if a and b]
        means = [_mean_score(side, word_list) for side in zip(*both, strict=True)]
        remark += "; mean score {:.2f} against {:.2f}".format(*means)
    return Row(work, _median(ours), "Ingrid", _median(theirs), remark)


def _attempt(rows: list[str], lexicon: Lexicon) -> Attempt:
    def fill() -> list[str] | None:
        with suppress(NoFillError, OutOfTimeError):
            [filled] = fills(Crossword.of(rows), lexicon, seconds=SECONDS, seed=1)
            return list(filled.rows)
        return None

    return timed(fill)


def _ingrid(word_list: WordList, patterns: list[list[str]]) -> list[Attempt]:
    words = {word.upper(): word_list.scores.get(word, 50) for word in word_list.words}
    command, given = [os.environ["INGRID_PYTHON"], "-c", INGRID], json.dumps([patterns, words, SECONDS])
    printed = subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout
    return list(map(json.loads, printed.splitlines()))


def _filled(attempts: list[Attempt]) -> int:
    return sum(bool(filled) for _, filled in attempts)


def _median(attempts: list[Attempt]) -> float:
    return statistics.median(seconds for seconds, _ in attempts)


def _mean_score(filled: tuple[list[str], ...], word_list: WordList) -> float:
    return statistics.mean(
        word_list.scores[word.lower()] for rows in filled for word in plain_fill.answers(rows)
    )
