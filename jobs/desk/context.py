"""Every page of the desk works from these."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from flask import abort, current_app, g, redirect, request
from sqlalchemy import Connection
from werkzeug import Response

from archive import config, games
from archive.dates import parse_day
from archive.days import calendars
from archive.errors import InputError
from archive.games import DailyGame
from archive.translation import Language
from jobs.desk.forms import Form
from jobs.desk.tasks import Task, Tasks, Work
from jobs.desk.workplace import Workplace
from jobs.runtime import clock

_SECONDS_BEFORE_PROGRESS = 1.5


@dataclass(frozen=True)
class Desk:
    workplace: Workplace
    tasks: Tasks


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def reading() -> AbstractContextManager[Connection]:
    return desk().workplace.editor().archive.reading()


def look() -> config.Config:
    """Give the settings, which one request reads once."""
    if "look" not in g:
        with reading() as connection:
            g.look = config.read(connection)
    found: config.Config = g.look
    return found


def language() -> Language:
    return language_of(look().language, look().translation)


language_of = lru_cache(4)(Language)


def titles(connection: Connection) -> dict[str, str]:
    """Give what readers call each game, by its name."""
    return {
        game.name: look().names_of(game.name, game.names_in(connection), language()).title
        for game in games.every_game()
    }


def shown_games(connection: Connection) -> list[DailyGame]:
    """Give the games of the site in the menu's order, and then any others that have a calendar."""
    daily = {game.name: game for game in games.daily_games()}
    names = [*(look().sections or daily), *(calendar.game for calendar in calendars.in_use(connection))]
    return [daily[name] for name in dict.fromkeys(names) if name in daily]


def today(connection: Connection) -> date:
    shown = shown_games(connection) or [games.daily(None)]
    return calendars.latest_today(connection, shown, clock.now())


def day_in_address(text: str) -> date:
    try:
        return parse_day(text)
    except InputError:
        abort(404)


def game_in_address(name: str) -> DailyGame:
    try:
        return games.daily(name)
    except InputError:
        abort(404)


def submitted() -> Form:
    return Form.of(request)


def run(form: Form, success: str, work: Work) -> Response:
    """Start a task, and lead to its outcome, or to its progress if it takes long."""
    task = Task(form, success)
    desk().tasks.start(task, work)
    task.has_ended_within(_SECONDS_BEFORE_PROGRESS)
    return redirect(address_of(task), 303)


def address_of(task: Task) -> str:
    if not task.future.done() or task.question:
        return f"/task/{task.id}"
    anchor = "" if task.error_field else task.form.text("anchor")  # a browser ignores autofocus after one
    return f"{task.form.back}?task={task.id}" + (f"#{anchor}" if anchor.isidentifier() else "")
