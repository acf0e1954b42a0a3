"""Timing, and the rows of the report."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Row:
    work: str
    seconds: float
    beside: str = ""
    """What it was timed beside, in the same run."""
    beside_seconds: float = 0
    remark: str = ""

    def __str__(self) -> str:
        comparison = ""
        if self.beside:
            ratio = self.beside_seconds / self.seconds
            verdict = f"{ratio:,.0f}× as fast" if ratio >= 10 else f"{ratio:.2f}× as fast"
            comparison = f"{self.beside}, {duration(self.beside_seconds)}: {verdict}"
        return f"| {self.work} | {duration(self.seconds)} | {comparison} | {self.remark} |"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def timed(work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """The median time, and the result. With repeats, an untimed run comes first to load compiled code."""
    if repeats > 1:
        work()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return statistics.median(times), result
