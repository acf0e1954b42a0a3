"""Offer a puzzle page and a book as downloads."""

import logging
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from flask import Blueprint, abort, render_template, send_file
from werkzeug import Response

from archive.export.sheets.papers import FOR_A_BOOK, FOR_A_PAGE
from archive.translation import translatable
from jobs.desk import context
from jobs.desk.forms import FieldError, Form
from jobs.desk.tasks import Download
from jobs.editor import Editor

log = logging.getLogger(__name__)
printing = Blueprint("printing", __name__)


@printing.get("/print")
def show() -> str:
    with context.reading() as connection:
        names = [game.name for game in context.shown_games(connection)]
        today = context.today(connection)
    return render_template(
        "print.html", names=names, today=today, for_a_page=FOR_A_PAGE, for_a_book=FOR_A_BOOK
    )


@printing.post("/print/page")
def page() -> Response:
    form = context.submitted()

    def write(editor: Editor, file: Path, names: list[str]) -> object:
        is_weekly = bool(form.text("weekly"))
        return editor.export_page(file, form.day("day"), names, form.text("paper"), is_weekly=is_weekly)

    return _offered(form, "page.pdf", write)


@printing.post("/print/book")
def book() -> Response:
    form = context.submitted()

    def write(editor: Editor, file: Path, names: list[str]) -> object:
        days = form.day("first"), form.count("days")
        return editor.export_book(file, *days, names, form.text("paper"), title=form.text("title") or None)

    return _offered(form, "book.pdf", write)


@printing.get("/download/<task_id>")
def download(task_id: str) -> Response:
    task = context.desk().tasks.find(task_id)
    if not (task and task.download):
        abort(404)
    response = send_file(BytesIO(task.download.content), download_name=task.download.name, as_attachment=True)
    response.headers["Cache-Control"] = "no-store"
    return response


def _offered(form: Form, name: str, write: Callable[[Editor, Path, list[str]], object]) -> Response:
    def work(editor: Editor) -> Download:
        if not (names := form.values.getlist("games")):
            raise FieldError("games", "Choose at least one game.")
        file = form.file("printed", name, b"")
        file.unlink()
        log.info("%s", write(editor, file, names))
        return Download(name, file.read_bytes())

    return context.run(form, translatable("The PDF is ready."), work)
