"""Time, waiting, and the request to stop."""

import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

stopping = threading.Event()
"""Set when the process is told to stop. Only the main thread hears signals, so the others look here."""


def now() -> datetime:
    return datetime.now(UTC)


def machine_zone() -> str:
    """Its IANA name. A zone that has none, as with TZ=JST-9, goes by its whole hours from UTC."""
    import tzlocal

    with suppress(LookupError, ValueError, OSError):
        tzlocal.reload_localzone()
        if (name := tzlocal.get_localzone_name()) and now().astimezone(
            ZoneInfo(name)
        ).utcoffset() == _offset():
            return name
    return f"Etc/GMT{-round(_offset() / timedelta(hours=1)):+}"


def _offset() -> timedelta:
    return now().astimezone().utcoffset() or timedelta()


def sleep(seconds: float) -> None:
    if stopping.wait(seconds):
        raise KeyboardInterrupt


def check_stop() -> None:
    if stopping.is_set():
        raise KeyboardInterrupt
