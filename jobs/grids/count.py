"""Count crossword grids. A long count saves each shard as it is finished."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from archive.db import Archive, journal
from archive.errors import ArchiveError
from archive.grids import ALL, FULL_SIZE, KINDS, MIRROR, ROTATIONAL, Size
from archive.grids import queries as query
from archive.grids import tables as grids
from archive.grids.grid import SIDES, check_kind, check_symmetry, full_size_terms, pack_tally, unpack_tally
from archive.grids.queries import GridCount, WordCount
from jobs.grids.shards import Threads, Workers
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.runtime.runs import exclusive, recorded

if TYPE_CHECKING:
    from archive.grids.sweep.bands import Sweep

log = logging.getLogger(__name__)

JOB = "grids"
BUILT_SQUARES = 15
"""The largest square that `build` counts."""
_LONGEST_QUICK_SIDE = 15
"""Up to here, a shard takes less time than saving it does, and threads would only wait for each other."""


class _Total(NamedTuple):
    grids: int
    """By words, a packed tally."""
    cpu_seconds: float


def count(
    archive: Archive,
    size: Size,
    kinds: Sequence[str] = KINDS,
    workers: Workers | None = None,
    symmetry: str = ROTATIONAL,
) -> list[GridCount]:
    check_symmetry(symmetry)
    _Counter(archive, workers or Threads(), symmetry).run(
        str(size.landscape()), [(size, kind) for kind in kinds]
    )
    with archive.reading() as connection:
        return [row for kind in kinds if (row := query.find(connection, size, kind, symmetry))]


def count_by_words(
    archive: Archive, size: Size, kinds: Sequence[str] = KINDS, workers: Workers | None = None
) -> list[WordCount]:
    _Counter(archive, workers or Threads(), by_words=True).run(
        str(size.landscape()), [(size, kind) for kind in kinds]
    )
    with archive.reading() as connection:
        return [row for kind in kinds for row in query.by_words(connection, size, kind)]


def count_squares(archive: Archive, largest: int) -> list[GridCount]:
    stored = {(row.height, row.kind) for row in _squares(archive, largest)}
    wanted = [pair for pair in product(range(SIDES[0], largest + 1), KINDS) if pair not in stored]
    _Counter(archive, Threads()).run(f"squares-to-{largest}", [(Size(n, n), kind) for n, kind in wanted])
    return _squares(archive, largest)


def _squares(archive: Archive, largest: int) -> list[GridCount]:
    with archive.reading() as connection:
        return [row for row in query.counts(connection) if row.height == row.width <= largest]


@dataclass(frozen=True)
class _Counter:
    archive: Archive
    workers: Workers
    symmetry: str = ROTATIONAL
    by_words: bool = False
    _totals: dict[tuple[Size, str], _Total] = field(default_factory=dict)

    def run(self, work: str, wanted: Sequence[tuple[Size, str]]) -> None:
        for size, kind in wanted:
            check_kind(kind)
            size.checked()
        with recorded(self.archive, JOB, self._named(work).replace(" ", "-")) as run:
            with self.archive.reading() as connection:
                missing = [item for item in wanted if not self._find(connection, *item)]
                parts = [
                    part
                    for item in missing
                    for part in self._swept_parts(*item)
                    if not self._find(connection, *part)
                ]
            for part in parts:
                self.workers.check_memory(self._sweep(*part))
            for item in missing:
                self.ensure(*item)
            if missing:
                first, last = missing[0][0], missing[-1][0]
                sizes = str(first) if first == last else f"{first} to {last}"
                run.note(f"Counted the grids of {self._named(sizes)}.")

    def ensure(self, size: Size, kind: str) -> _Total:
        if (size, kind) not in self._totals:
            self._totals[size, kind] = self._find_or_count(size, kind)
        return self._totals[size, kind]

    def _find_or_count(self, size: Size, kind: str) -> _Total:
        with exclusive(self.archive, f"count-{size}-{self._named(kind).replace(' ', '-')}"):
            with self.archive.reading() as connection:
                if found := self._find(connection, size, kind):
                    return found
            if terms := self._terms(size, kind):
                parts = [(factor, self.ensure(*part)) for part, factor in terms.items()]
            else:
                parts = [(1, shard) for shard in self._shards(self._sweep(size, kind))]
            total = _Total(
                sum(factor * part.grids for factor, part in parts), sum(part.cpu_seconds for _, part in parts)
            )
            self._save(size, kind, total)
            return total

    def _terms(self, size: Size, kind: str) -> dict[tuple[Size, str], int]:
        """The other counts that this one is a sum of, if it needs no sweep of its own."""
        if kind == FULL_SIZE:
            return {(inner, ALL): factor for inner, factor in full_size_terms(size, self.symmetry).items()}
        return {} if self.symmetry == MIRROR or size == size.landscape() else {(size.landscape(), kind): 1}

    def _swept_parts(self, size: Size, kind: str) -> list[tuple[Size, str]]:
        return list(self._terms(size, kind)) or [(size, kind)]

    def _sweep(self, size: Size, kind: str) -> "Sweep":
        from archive.grids.counting import sweep_for

        return sweep_for(size, kind, self.symmetry, by_words=self.by_words)

    def _shards(self, sweep: "Sweep") -> Iterator[_Total]:
        kind = self._named(sweep.kind)
        shard_count = len(sweep.shards)
        with self.archive.reading() as connection:
            done = query.saved_shards(connection, sweep.size, kind, sweep.split)
        if done:
            log.info("Resuming %s %s: %d of %d shards were saved.", sweep.size, kind, len(done), shard_count)
        yield from map(_Total._make, done.values())
        is_quick = max(sweep.size) <= _LONGEST_QUICK_SIDE and not self.by_words
        workers = Threads(1) if is_quick and isinstance(self.workers, Threads) else self.workers
        if missing := [number for number in range(shard_count) if number not in done]:
            with (
                progress(f"Counting {sweep.size} {kind}", shard_count, len(done)) as advance,
                closing(workers.run(sweep, missing)) as shards,
            ):
                for shard in shards:
                    if not is_quick:
                        with self.archive.writing() as connection:
                            grids.save_shard(connection, sweep.size, kind, sweep.split, *shard)
                    yield _Total(shard.grid_count, shard.cpu_seconds)
                    advance()

    def _find(self, connection: Connection, size: Size, kind: str) -> _Total | None:
        if self.by_words:
            tally = {row.word_count: int(row.grid_count) for row in query.by_words(connection, size, kind)}
            return _Total(pack_tally(tally), 0) if tally else None
        row = query.find(connection, size, kind, self.symmetry)
        return _Total(int(row.grid_count), row.cpu_seconds) if row else None

    def _save(self, size: Size, kind: str, total: _Total) -> None:
        """The total takes the place of its shards. A tally must sum to the plain count."""
        tally = unpack_tally(total.grids)
        plain = _Counter(self.archive, self.workers).ensure(size, kind).grids if self.by_words else None
        is_sound = plain in (None, sum(tally.values()))
        with self.archive.writing() as connection:
            journal.add(connection, clock.now(), f"Counted the {size} grids: {self._named(kind)}.")
            grids.remove_shards(connection, size, self._named(kind))
            if not self.by_words:
                seconds = round(total.cpu_seconds, 3)
                grids.save_count(
                    connection, query.table_of(self.symmetry), size, kind, total.grids, cpu_seconds=seconds
                )
            if self.by_words and is_sound:
                for words, count in tally.items():
                    grids.save_count(connection, grids.grid_word_counts, size, kind, count, word_count=words)
        if not is_sound:
            raise ArchiveError(
                f"The {size} {kind} counts by words sum to {sum(tally.values()):,}, but the plain count is "
                f"{plain:,}. They were not stored."
            )

    def _named(self, name: str) -> str:
        return f"{name} by words" if self.by_words else f"{name} mirror" if self.symmetry == MIRROR else name
