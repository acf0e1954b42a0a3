"""Where the shards of a grid count run: on this machine's threads, or on a Dask cluster."""

from __future__ import annotations

import threading
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from archive.errors import ArchiveError, LimitError, MissingExtraError
from jobs.runtime import machine

if TYPE_CHECKING:
    from distributed import Client

    from archive.grids.grid import Map
    from archive.grids.sweep.bands import Sweep
    from archive.grids.sweep.quadrant import Stepper
    from archive.grids.sweep.tables import Tables

_DASK_RETRIES = 3
_DASK_CONNECT_SECONDS = 10
_building_tables = threading.Lock()


class Shard(NamedTuple):
    number: int
    grid_count: int
    cpu_seconds: float
    """For the first shard to use a set of tables, this includes building them."""


Shards = Generator[Shard, None, None]


@contextmanager
def thread_map() -> Iterator[Map]:
    """A `map` on all cores. Work that has not begun is dropped on leaving."""
    pool = ThreadPoolExecutor(machine.core_count())
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Threads:
    count: int = field(default_factory=machine.core_count)

    def check_memory(self, sweep: Sweep) -> None:
        _check_memory(sweep, self.count, machine.free_memory(), "this machine has")

    def run(self, sweep: Sweep, numbers: Sequence[int]) -> Shards:
        pool = ThreadPoolExecutor(self.count)
        own = threading.local()

        def count_shard(number: int) -> Shard:
            if not hasattr(own, "stepper"):
                own.stepper = sweep.stepper(tables)
            return _timed(sweep, own.stepper, number, unpaid.pop(number, 0))

        try:
            started = time.process_time()
            tables = sweep.tables(pool.map)
            unpaid = {numbers[0]: time.process_time() - started}
            for future in as_completed([pool.submit(count_shard, number) for number in numbers]):
                yield future.result()
        finally:
            pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Cluster:
    address: str

    def check_memory(self, sweep: Sweep) -> None:
        with self._connect() as client:
            for worker in client.scheduler_info(n_workers=-1)["workers"].values():
                if worker["memory_limit"]:
                    _check_memory(sweep, worker["nthreads"], worker["memory_limit"], "a Dask worker has")

    def run(self, sweep: Sweep, numbers: Sequence[int]) -> Shards:
        with self._connect() as client:
            import distributed

            work = {"sweep": replace(sweep), "split": sweep.split}
            futures = client.map(count_on_worker, numbers, retries=_DASK_RETRIES, pure=False, **work)
            for future in distributed.as_completed(futures, loop=client.loop):
                try:
                    shard = future.result()
                except Exception as error:
                    raise ArchiveError(
                        f"The Dask cluster failed: {error}\nRun the command again to resume."
                    ) from error
                yield shard

    def _connect(self) -> Client:
        try:
            import distributed
        except ImportError:
            raise MissingExtraError("--dask", "cluster") from None
        try:
            return distributed.Client(self.address, timeout=_DASK_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ArchiveError(f"Cannot reach a Dask scheduler at {self.address}: {error}") from error


Workers = Threads | Cluster


def count_on_worker(number: int, sweep: Sweep, split: str) -> Shard:
    with _building_tables:
        started = time.thread_time()
        sweep, tables = _prepared(sweep)
    if sweep.split != split:
        raise ArchiveError("A worker has another release of puzzle-archive. Install the same one everywhere.")
    return _timed(sweep, sweep.stepper(tables), number, time.thread_time() - started)


@lru_cache(maxsize=1)
def _prepared(sweep: Sweep) -> tuple[Sweep, Tables]:
    return sweep, sweep.tables()


def _timed(sweep: Sweep, stepper: Stepper, number: int, table_seconds: float) -> Shard:
    started = time.thread_time()
    grid_count = sweep.count_shard(stepper, number)
    return Shard(number, grid_count, time.thread_time() - started + table_seconds)


def _check_memory(sweep: Sweep, thread_count: int, available: int, who_has: str) -> None:
    needed = sweep.memory_needed(thread_count)
    if needed > available:
        raise LimitError(
            f"Counting {sweep.size} {sweep.kind} on {thread_count} threads needs about "
            f"{needed / 1e9:.1f} GB of memory, and {who_has} {available / 1e9:.1f} GB. "
            "Use fewer --workers, or a larger machine."
        )
