"""A day's puzzle as the site shows it, for a bot. No call ever gives a day that has not come.

There is a function for each daily game, under the game's name.
"""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial
from typing import Any, cast

from sqlalchemy import Connection

from archive import games
from archive.bee.game import BeeDay
from archive.dates import as_day
from archive.days import editions, queries
from archive.errors import InputError, MissingError
from archive.query.bee import require_days
from archive.sanalouhos.game import SanalouhosDay


def bee(
    connection: Connection,
    day: date | str | None = None,
    word_list: str | None = None,
    rules: str = "online",
    now: datetime | None = None,
) -> BeeDay:
    if word_list:
        require_days(connection, word_list, rules)
    return cast(BeeDay, _play("bee", connection, day, now, word_list, rules))


def sanalouhos(
    connection: Connection, day: date | str | None = None, now: datetime | None = None
) -> SanalouhosDay:
    return cast(SanalouhosDay, _play("sanalouhos", connection, day, now))


def __getattr__(game: str) -> Callable[..., Any]:
    if game not in games.LISTINGS:
        raise AttributeError(f"There is no daily game called {game}.")
    return partial(_play, game)


def _play(
    name: str,
    connection: Connection,
    day: date | str | None = None,
    now: datetime | None = None,
    word_list: str | None = None,
    rules: str | None = None,
) -> object:
    if not isinstance(now, datetime | None):
        raise InputError(f"now is a datetime, and not {now!r}.")
    game = games.daily(name)
    calendar = queries.find(connection, game, word_list, rules)
    today = queries.today(connection, calendar, now or datetime.now(UTC))
    if (when := today if day is None else as_day(day)) > today:
        raise MissingError(f"{when} has not come yet.")
    for edition in editions.for_readers(connection, calendar, when, when):
        return game.play(connection, edition)
    raise queries.missing(game, calendar, when)
