"""Count crossword grids, saving each shard as it is finished."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from archive.db import Archive, grids
from archive.grids import ALL, FULL_SIZE, KINDS, Size
from archive.grids.grid import SIDES, full_size_terms
from archive.query import grids as query
from archive.query.grids import GridCount
from jobs.grids.shards import Threads, Workers
from jobs.runtime.progress import progress
from jobs.runtime.runs import exclusive, recorded

if TYPE_CHECKING:
    from archive.grids.sweep.bands import Sweep

log = logging.getLogger(__name__)

JOB = "grids"
BUILT_SQUARES = 15
"""The largest square that `build` counts."""


def count(
    archive: Archive, size: Size, kinds: Sequence[str] = KINDS, workers: Workers | None = None
) -> list[GridCount]:
    return _run(archive, str(size.landscape()), [(size, kind) for kind in kinds], workers or Threads())


def count_squares(archive: Archive, largest: int) -> list[GridCount]:
    wanted = [(Size(side, side), kind) for side in range(SIDES[0], largest + 1) for kind in KINDS]
    return _run(archive, f"squares-to-{largest}", wanted, Threads())


def _run(
    archive: Archive, work: str, wanted: Sequence[tuple[Size, str]], workers: Workers
) -> list[GridCount]:
    with recorded(archive, JOB, work) as run:
        with archive.reading() as connection:
            stored = {(Size(row.height, row.width), row.kind): row for row in query.counts(connection)}
        missing = [item for item in wanted if item not in stored]
        for sweep in _sweeps_for(missing):
            if (sweep.size, sweep.kind) not in stored:
                workers.check_memory(sweep)
        stored |= {item: _ensure(archive, *item, workers) for item in missing}
        if missing:
            first, last = missing[0][0], missing[-1][0]
            sizes = first if first == last else f"{first} to {last}"
            run.note(f"Counted the grids of {sizes}.")
        return [stored[item] for item in wanted]


def _sweeps_for(wanted: Iterable[tuple[Size, str]]) -> Iterator["Sweep"]:
    for size, kind in wanted:
        from archive.grids.sweep.bands import Sweep

        yield from (
            Sweep.of(inner, kind) for inner in (full_size_terms(size) if kind == FULL_SIZE else [size])
        )


def _ensure(archive: Archive, size: Size, kind: str, workers: Workers) -> GridCount:
    with exclusive(archive, f"count-{size}-{kind}"):
        with archive.reading() as connection:
            if found := query.find(connection, size, kind):
                return found
        total, cpu_seconds = _compute(archive, size, kind, workers)
        with archive.writing() as connection:
            grids.save_count(connection, size, kind, total, cpu_seconds)
            found = query.find(connection, size, kind)
    assert found
    return found


def _compute(archive: Archive, size: Size, kind: str, workers: Workers) -> tuple[int, float]:
    if kind == FULL_SIZE:
        terms = [
            (factor, _ensure(archive, inner, ALL, workers)) for inner, factor in full_size_terms(size).items()
        ]
    elif size != size.landscape():
        terms = [(1, _ensure(archive, size.landscape(), kind, workers))]
    else:
        return _sweep(archive, next(_sweeps_for([(size, kind)])), workers)
    return sum(factor * int(row.grid_count) for factor, row in terms), sum(
        row.cpu_seconds for _, row in terms
    )


def _sweep(archive: Archive, sweep: "Sweep", workers: Workers) -> tuple[int, float]:
    name, shard_count = f"{sweep.size} {sweep.kind}", len(sweep.shards)
    with archive.reading() as connection:
        done = query.saved_shards(connection, sweep.size, sweep.kind, sweep.split)
    if done:
        log.info("Resuming %s: %d of %d shards were saved.", name, len(done), shard_count)
    if missing := [number for number in range(shard_count) if number not in done]:
        with (
            progress(f"Counting {name}", shard_count, len(done)) as advance,
            closing(workers.run(sweep, missing)) as shards,
        ):
            for shard in shards:
                with archive.writing() as connection:
                    grids.save_shard(connection, sweep.size, sweep.kind, sweep.split, *shard)
                done[shard.number] = shard.grid_count, shard.cpu_seconds
                advance()
    return sum(count for count, _ in done.values()), sum(seconds for _, seconds in done.values())
