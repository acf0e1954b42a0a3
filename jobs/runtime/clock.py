"""Time, waiting, and the request to stop."""

import threading
from datetime import UTC, date, datetime

from archive.dates import helsinki_day

stopping = threading.Event()
"""Set when the process is told to stop. Only the main thread hears signals, so the others look here."""


def now() -> datetime:
    return datetime.now(UTC)


def local_today() -> date:
    return now().astimezone().date()


def helsinki_today() -> date:
    return helsinki_day(now())


def sleep(seconds: float) -> None:
    if stopping.wait(seconds):
        raise KeyboardInterrupt


def check_stop() -> None:
    if stopping.is_set():
        raise KeyboardInterrupt
