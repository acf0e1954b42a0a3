"""Share long work in plain Python among processes, as threads would only take turns at it.

`multiprocessing` would either fork a process that has threads and open connections, or run the calling
program's main script again. So a helper is this module, run as a program.
"""

import gc
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from typing import IO, TypeVar, cast

from jobs.runtime.machine import core_count

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Sequence[Item]], Iterable[Result]]
"""Gives one result for each item, and changes nothing. It must be fit for `pickle`."""

_MOST_HELPERS = 4
_PIPE_BYTES = 2**20
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def count_for(item_count: int, least_share: int) -> int:
    """How many helpers are worth their start, if each is to have so many items. None is, if only one is."""
    count = min(core_count(), _MOST_HELPERS, item_count // least_share)
    return count if count > 1 else 0


@contextmanager
def results_of(work: Work[Item, Result], items: Sequence[Item], count: int) -> Iterator[Iterator[Result]]:
    """In order. What a helper leaves undone is done here, so that any error is raised here."""
    with ExitStack() as stack:
        shares = [_results(stack, work, items[place::count]) for place in range(count)] or [iter(work(items))]
        yield (next(share) for share, _ in zip(cycle(shares), items))


def _results(stack: ExitStack, work: Work[Item, Result], items: Sequence[Item]) -> Iterator[Result]:
    try:
        replies = stack.enter_context(_helper(pickle.dumps((work, items))))
    except OSError:
        return iter(work(items))
    return _read(replies, work, items)


@contextmanager
def _helper(task: bytes) -> Iterator[IO[bytes]]:
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        pipesize=_PIPE_BYTES,
    ) as process:
        try:
            with cast(IO[bytes], process.stdin) as asking:
                asking.write(task)
            yield cast(IO[bytes], process.stdout)
        finally:
            process.kill()


def _read(replies: IO[bytes], work: Work[Item, Result], items: Sequence[Item]) -> Iterator[Result]:
    done = 0
    with suppress(EOFError, pickle.UnpicklingError):
        while done < len(items):
            yield pickle.load(replies)
            done += 1
    yield from work(items[done:])


def _help() -> None:
    """If the program that asked is killed, the next reply fails, and that ends this one."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    work, items = pickle.loads(sys.stdin.buffer.read())
    for result in work(items):
        pickle.dump(result, sys.stdout.buffer)
    sys.stdout.flush()


if __name__ == "__main__":
    _help()
