"""How often the Boggle search reaches the best known board, with ENABLE's 2000 revision."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from archive.tracing.shape import Shape
from benchmarks.measure import Row
from jobs.boggle.search import Search
from tests.support.needs import shared_words

TRIALS = [("3x3", 545, 2, 10), ("3x4", 1651, 5, 10), ("4x4", 3625, 20, 10), ("5x5", 10_406, 300, 1)]


class _ReachedError(Exception):
    """There is no need to wait out the time."""


def search(_folder: Path) -> Iterator[Row]:
    words = shared_words("enable2k.txt")
    Search(words, Shape((3, 3))).run(steps=1)
    for shape, known, seconds, seed_count in TRIALS:

        def stop_at_the_best(best: object, known: int = known) -> None:
            if best.points >= known:
                raise _ReachedError

        times, points = [], []
        for seed in range(1, seed_count + 1):
            looking, started = Search(words, Shape.parse(shape), seed=seed), time.perf_counter()
            with suppress(_ReachedError):
                looking.run(seconds=seconds, report=stop_at_the_best)
            times.append(time.perf_counter() - started)
            points.append(looking.best()[0].points)
        remark = (
            f"{points.count(known)} of {seed_count} seeds reach {known:,}; the worst finds {min(points):,}"
        )
        yield Row(
            f"`boggle search` {shape} for up to {seconds} s: median wait",
            sorted(times)[len(times) // 2],
            remark=remark,
        )
