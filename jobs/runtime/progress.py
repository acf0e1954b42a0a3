"""Progress bars, shown only on a terminal."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from jobs.runtime import clock


@contextmanager
def progress(description: str, total: int | None = None, done: int = 0) -> Iterator[Callable[[], None]]:
    """Give a function to call after each step. That is also where a job notices that it should stop."""
    if not sys.stderr.isatty() or threading.current_thread() is not threading.main_thread():
        yield clock.check_stop
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        *([rich.TextColumn("left:"), rich.TimeRemainingColumn()] if total else []),
    )
    console = Console(stderr=True)
    with rich.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, speed_estimate_period=3600
    ) as bar:
        task = bar.add_task(description, total=total, completed=done)
        yield lambda: bar.advance(task)
