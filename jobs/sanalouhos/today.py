"""Tell which day's board the real game has now."""

from datetime import date

from archive.sanalouhos.helsinki import helsinki_day
from jobs.runtime import clock


def helsinki_today() -> date:
    return helsinki_day(clock.now())
