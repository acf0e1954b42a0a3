"""These pages only read: the month, a day's proof, its pictures, and the day as readers will get it."""

import mimetypes
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta

from flask import Blueprint, Response, abort, redirect, render_template, request
from sqlalchemy import Connection
from werkzeug import Response as AnyResponse

from archive import config, games, stored_words
from archive.dates import days_from
from archive.days import calendars, editions, proofs
from archive.days.standing import EXPLANATIONS, Standing, standing_of
from archive.days.themes import Shipped, shipped_themes
from archive.db import runs
from archive.export.sheets.leaves import picture_as_svg
from archive.export.site import previewed_file
from archive.query.status import Status, status
from archive.translation import LANGUAGES
from jobs.desk import context
from jobs.runtime import clock

pages = Blueprint("pages", __name__)

_FOR_A_DAY = "private, max-age=86400"


@pages.get("/")
def home() -> AnyResponse | str:
    with context.reading() as connection:
        if _is_new(connection):
            languages = {code: context.language_of(code).name_of(code) for code in LANGUAGES}
            return render_template("start.html", games=list(games.daily_games()), languages=languages)
        today = context.today(connection)
    return month(f"{today:%Y-%m}")


@pages.get("/month/<text>")
def month(text: str) -> str:
    first = context.day_in_address(f"{text}-01")
    dates = days_from(first, first.replace(day=monthrange(first.year, first.month)[1]))
    found = status(context.desk().workplace.editor().archive, clock.now())
    with context.reading() as connection:
        shown = context.shown_games(connection)
        return render_template(
            "month.html",
            dates=dates,
            today=context.today(connection),
            before=first - timedelta(1),
            after=dates[-1] + timedelta(1),
            glances={game.name: proofs.glances(connection, game, dates, clock.now()) for game in shown},
            themes=_themes(connection, shown),
            complaints=_complaints(found),
            days_ahead={one.game: one.days_ahead for one in found.games},
        )


@pages.get("/day/<text>")
def day(text: str) -> str:
    when = context.day_in_address(text)
    with context.reading() as connection:
        shown = context.shown_games(connection)
        found = {
            game.name: proofs.proof_of(connection, game, when, clock.now(), context.language())
            for game in shown
        }
        return render_template(
            "day.html",
            day=when,
            before=when - timedelta(1),
            after=when + timedelta(1),
            games=shown,
            proofs=found,
            standing=_standing(connection, found),
            themes=_themes(connection, shown),
            explanations=EXPLANATIONS,
        )


@pages.get("/picture/<name>/<text>/<any(puzzle, answers):side>.svg")
def picture(name: str, text: str, side: str) -> Response:
    """Its address has the day's version, so a browser may keep the puzzle's."""
    game = context.game_in_address(name)
    when = context.day_in_address(text)
    with context.reading() as connection:
        [edition] = editions.for_readers(connection, calendars.of(connection, game), when, when) or abort(404)
        sheet = game.sheet(connection, edition, context.language())
    drawn = sheet.answer_picture if side == "answers" and sheet.answer_picture else sheet.picture
    headers = {"Cache-Control": _FOR_A_DAY} if side == "puzzle" else {}
    return Response(picture_as_svg(drawn), mimetype="image/svg+xml", headers=headers)


@pages.get("/play/<text>/<path:name>")
def play(text: str, name: str) -> Response:
    """A browser keeps progress by the site's path, so this mixes with no reader's."""
    return _previewed(context.look(), context.day_in_address(text), name)


@pages.get("/preview/<task_id>/<path:name>")
def preview(task_id: str, name: str) -> Response:
    """Show today's site under settings that are not saved yet."""
    task = context.desk().tasks.find(task_id)
    if not (task and task.question and task.question.look):
        abort(404)
    with context.reading() as connection:
        today = context.today(connection)
    return _previewed(task.question.look, today, name)


@pages.get("/task/<task_id>")
def task(task_id: str) -> AnyResponse | str:
    found = context.desk().tasks.find(task_id) or abort(404)
    if not found.has_ended_within(0.2):
        return render_template("working.html", working=found)
    if found.question:
        return render_template("question.html", asking=found)
    return redirect(context.address_of(found), 303)


def _is_new(connection: Connection) -> bool:
    return not (calendars.in_use(connection) or context.look().title)


def _themes(connection: Connection, shown: Iterable[games.DailyGame]) -> list[Shipped]:
    """Give the themes that ship in the languages of these games, with the seasons and holidays first."""
    languages = {
        stored_words.language_of(connection, calendars.of(connection, game).word_list) for game in shown
    }
    return [
        one
        for language in sorted(languages - {""}) or [context.language().locale.language]
        for one in shipped_themes(language)
    ]


def _complaints(found: Status) -> list[str]:
    failures = [f"{run.job}: {run.message}" for run in found.last_runs if run.status == runs.FAILED]
    return [*found.problems, *failures, *found.remarks]


def _standing(connection: Connection, found: dict[str, proofs.Proof]) -> Standing | None:
    """Answer the question about a word, if the address asks one."""
    proof = found.get(request.args.get("game", ""))
    word = request.args.get("word", "").strip()
    if not (proof and proof.glance.edition and word):
        return None
    return standing_of(connection, proof.glance.edition, word, clock.now())


def _previewed(look: config.Config, when: date, name: str) -> Response:
    with context.reading() as connection:
        content = previewed_file(connection, clock.now(), look, when, name)
    if content is None:
        abort(404)
    headers = {"Cache-Control": _FOR_A_DAY} if name.startswith("static/") else {}
    return Response(
        content, mimetype=mimetypes.guess_type(name)[0] or "application/octet-stream", headers=headers
    )
