"""Run chains of the Boggle search on every core, for a time or for a number of steps."""

import itertools
import math
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from archive.boggle.results import Score
from archive.boggle.search import Chain, letter_bag, usual_length
from archive.boggle.solver import Solver
from archive.errors import LimitError
from archive.tracing.shape import Shape
from archive.words import WordList
from jobs.runtime import machine

_SLICE_SECONDS = 0.03
"""Compiled code hears no Ctrl-C, so a chain goes on in slices of about this long."""
_REPORT_SECONDS = 0.5


class Search:
    def __init__(
        self,
        word_list: WordList,
        shape: Shape,
        rules: str | None = None,
        seed: int | str | None = None,
        *,
        plain_q: bool = False,
    ) -> None:
        self._solver = Solver(word_list, shape, rules, plain_q=plain_q)
        self._bag = letter_bag(word_list)
        self._seed = random.random() if seed is None else seed
        self._found: dict[int, Score] = {}
        self._stop = threading.Event()

    def best(self) -> list[Score]:
        """Each chain's best so far, best first. Boards with equal totals, like mirror images, count once."""
        distinct = {(s.points, s.word_count): s for _, s in sorted(self._found.copy().items(), reverse=True)}
        return [distinct[totals] for totals in sorted(distinct, reverse=True) if totals[0] >= 0]

    def run(
        self,
        *,
        seconds: float = math.inf,
        steps: int | None = None,
        report: Callable[[Score], None] = lambda _: None,
        thread_count: int | None = None,
    ) -> list[Score]:
        """`steps` are shared out among chains in a way that does not depend on the number of threads."""
        Chain(self._solver, self._solver.scorer(), self._bag, "").advance(np.zeros(1))  # loads compiled code
        length = usual_length(self._solver)
        deadline = time.monotonic() + seconds
        chain_count = max(math.ceil(steps / length), 2) if steps else math.inf
        length = math.ceil(steps / chain_count) if steps else length
        numbers = itertools.count()

        def work() -> None:
            scorer = self._solver.scorer()
            while (number := next(numbers)) < chain_count and not self._stop.is_set():
                self._cool(
                    number, Chain(self._solver, scorer, self._bag, f"{self._seed}/{number}"), length, deadline
                )
                if time.monotonic() >= deadline:
                    return

        thread_count = thread_count or machine.core_count()
        with ThreadPoolExecutor(thread_count) as pool:
            try:
                workers = [pool.submit(work) for _ in range(thread_count)]
                told = 0
                while wait(workers, _REPORT_SECONDS).not_done:
                    if (best := self.best()) and best[0].points > told:
                        told = best[0].points
                        report(best[0])
            finally:
                self._stop.set()
        for worker in workers:
            worker.result()
        if not self.best():
            raise LimitError("Every board that was tried has more word paths than the limit.")
        return self.best()

    def _cool(self, number: int, chain: Chain, length: int, deadline: float) -> None:
        """A chain that time would cut short cools by the clock instead."""
        started = time.monotonic()
        done = 0
        at_once = 1
        self._found[number] = chain.best()
        while done < length and (now := time.monotonic()) < deadline and not self._stop.is_set():
            steps = np.arange(done, min(done + at_once, length))
            chain.advance(np.maximum(steps / length, (now - started) / (deadline - started)))
            self._found[number] = chain.best()
            done += len(steps)
            at_once = at_once * 2 if time.monotonic() - now < _SLICE_SECONDS else max(at_once // 2, 1)
