"""Progress is shown as a bar on a terminal, or told to whoever watches."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from jobs.runtime import clock


@dataclass
class Watched:
    """This is how far the current piece of work has come."""

    done: int = 0
    total: int | None = None

    def advance(self) -> None:
        clock.check_stop()
        self.done += 1


watcher: ContextVar[Watched | None] = ContextVar("watcher", default=None)


@contextmanager
def progress(description: str, total: int | None = None, done: int = 0) -> Iterator[Callable[[], None]]:
    """Give a function to call after each step. That is also where a job notices that it should stop."""
    if watched := watcher.get():
        watched.done = done
        watched.total = total
        yield watched.advance
        return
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
