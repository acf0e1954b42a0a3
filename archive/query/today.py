"""Give a bot a day's puzzle as the site shows it. No call ever gives a day that has not come.

There is a function for each daily game, under the game's name. It takes what `_play` takes after the name.
"""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection

from archive import config, games
from archive.dates import as_day
from archive.days import calendars, editions
from archive.errors import InputError, MissingError
from archive.export.sheets import puzzle_lines
from archive.listings import LISTINGS
from archive.translation import Language


def __getattr__(game: str) -> Callable[..., Any]:
    if game not in LISTINGS:
        raise AttributeError(f"There is no daily game called {game}.")
    return partial(_play, game)


def _play(
    name: str,
    connection: Connection,
    day: date | str | None = None,
    word_list: str | None = None,
    rules: str | None = None,
    now: datetime | None = None,
) -> object:
    if not isinstance(now, datetime | None):
        raise InputError(f"now is a datetime, and not {now!r}.")
    game = games.daily(name)
    calendar = calendars.required(connection, game, word_list, rules)
    today = calendars.last_come(connection, calendar, now or datetime.now(UTC))
    when = today if day is None else as_day(day)
    if when > today:
        raise MissingError(f"{when} has not come yet.")
    found = editions.for_readers(connection, calendar, when, when)
    if not found:
        raise calendars.missing(connection, game, when)
    chosen = config.read(connection)
    lines = puzzle_lines(connection, found[0], chosen, Language(chosen.language, chosen.translation))
    return game.play(connection, found[0], "\n".join(lines))
