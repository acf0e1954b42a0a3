"""Work through a stream on several threads, in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from archive.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_batches(
    work: Callable[[list[Item]], list[Result]], items: Iterable[Item], batch_size: int, thread_count: int
) -> Iterator[Result]:
    """Only a few batches are held at once. Bad input is raised after the results that come before it."""
    pending: deque[Future[list[Result]]] = deque()
    batch: list[Item] = []
    fault = None
    with ThreadPoolExecutor(thread_count) as pool:
        for item in _until_fault(items):
            if isinstance(item, InputError):
                fault = item
                break
            batch.append(item)
            if len(batch) == batch_size:
                pending.append(pool.submit(work, batch))
                batch = []
            if len(pending) > 2 * thread_count:
                yield from pending.popleft().result()
        for future in (*pending, pool.submit(work, batch)):
            yield from future.result()
    if fault:
        raise fault


def _until_fault(items: Iterable[Item]) -> Iterator[Item | InputError]:
    try:
        yield from items
    except InputError as error:
        yield error
