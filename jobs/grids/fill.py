"""Fill grids on all cores, within a time."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from threading import Event, Timer
from typing import TYPE_CHECKING

from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.fill.filler import Filler, NoFillError, OutOfTimeError
from archive.grids.fill.lexicon import Lexicon
from archive.grids.grid import Grid, Map, Size
from archive.grids.template import around
from jobs.grids.shards import thread_map

if TYPE_CHECKING:
    from archive.grids.drawing import Wanted

_FIRST_ROUNDS = 4
_GRIDS_FOR_A_ROUND_MORE = 500
_USUAL_AREA = 15 * 15
_CELLS_FOR_A_ROUND_MORE = 40


def fills(
    crossword: Crossword,
    lexicon: Lexicon,
    count: int | None = 1,
    seconds: float = 60,
    seed: int | str | None = None,
) -> Iterator[Crossword]:
    """Up to `count` fills that really differ, or with None every fill."""
    if count is not None and count < 1:
        raise InputError(f"Ask for 1 fill or more, not {count}.")
    with thread_map() as map_, _time_limit(seconds, lexicon) as stop:
        filler = Filler(crossword, lexicon, seed, stop)
        yield from filler.every_fill() if count is None else islice(filler.different_fills(map_), count)


def grids_to_fill(size: Size, wanted: "Wanted", seed: str | None, map_: Map) -> Iterator[list[Grid]]:
    from archive.grids import drawing, shaping

    if shaping.is_needed(size, wanted):
        return shaping.batches(size, wanted, seed)
    return drawing.batches(size, wanted, seed, map_)


def filled_draws(
    batches: Iterator[list[Grid]], theme: Crossword | None, lexicon: Lexicon, seconds: float, seed: str | None
) -> Iterator[Crossword]:
    """The drawn grids that fill. Most do not, so each gets only a short search, and later ones a longer one.

    If the batches end, the grids that are still undecided are tried again.
    """

    def attempt(rounds: int, grid: Grid) -> Crossword | None:
        try:
            rounds += max(len(grid) * len(grid[0]) - _USUAL_AREA, 0) // _CELLS_FOR_A_ROUND_MORE
            return Filler(around(theme, grid), lexicon, f"{seed} {grid}", stop).quick_fill(rounds)
        except NoFillError:
            hopeless.add(grid)
            return None

    seed = seed or str(random.random())
    batches = chain([next(batches)], batches)  # the tables are built before the time starts
    drawn = list[Grid]()
    hopeless = set[Grid]()
    filled = set[Grid]()
    effort = 0.0
    with thread_map() as map_, _time_limit(seconds, lexicon) as stop:
        while (batch := next(batches, None)) is not None or set(drawn) - hopeless - filled:
            if stop.is_set():
                raise OutOfTimeError
            drawn += batch or []
            grids = dict.fromkeys(drawn if batch is None else batch)
            fresh = [grid for grid in grids if grid not in hopeless and grid not in filled]
            for found in filter(None, map_(partial(attempt, _FIRST_ROUNDS + int(effort)), fresh)):
                filled.add(found.grid)
                yield found
            effort += 1 if batch is None else len(fresh) / _GRIDS_FOR_A_ROUND_MORE
    if not filled:
        raise NoFillError(f"none of the grids that fit can be filled, and there are {len(hopeless):,}")


@contextmanager
def _time_limit(seconds: float, lexicon: Lexicon) -> Iterator[Event]:
    """The event is also set on leaving, so that no thread goes on. Compiling does not count as time."""
    if not 0 < seconds <= 10**6:
        raise InputError(f"Give more than 0 seconds and at most 1,000,000, not {seconds}.")
    stop = Event()
    Filler(Crossword.of(["#"]), lexicon, 0, stop).quick_fill(1)
    timer = Timer(seconds, stop.set)
    timer.daemon = True
    timer.start()
    try:
        yield stop
    finally:
        timer.cancel()
        stop.set()
