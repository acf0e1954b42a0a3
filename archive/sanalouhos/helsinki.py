"""The real game has a new board at midnight in Helsinki."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

ZONE = "Europe/Helsinki"


def helsinki_day(moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(ZONE)).date()


def helsinki_midnight(day: date) -> datetime:
    return datetime.combine(day, datetime.min.time(), ZoneInfo(ZONE))
