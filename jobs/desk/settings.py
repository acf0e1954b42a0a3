"""Show every setting, and preview a change before it is saved."""

from dataclasses import replace
from pathlib import Path

from flask import Blueprint, Response, abort, render_template
from werkzeug import Response as AnyResponse

from archive import config
from archive.errors import InputError
from archive.export.site.styles import style_sheets
from archive.translation import translatable
from jobs.desk import context
from jobs.desk.asking import without_asking
from jobs.desk.forms import Form, about
from jobs.desk.tasks import Question
from jobs.editor import Editor

settings = Blueprint("settings", __name__)

_MOST_USED = ("site.title", "site.colour", "site.logo")


@settings.get("/settings")
def show() -> str:
    with context.reading() as connection:
        values = config.values(connection)
        today = context.today(connection)
    look_first = sorted(
        config.SETTINGS.items(), key=lambda item: (item[0] not in _MOST_USED, "." not in item[0])
    )
    return render_template("settings.html", settings=look_first, values=values, today=today)


@settings.post("/settings")
def change() -> AnyResponse:
    form = context.submitted()

    def save(editor: Editor) -> None:
        for key, value in _changed(form).items():
            with about(key):
                if value:
                    editor.set_config(key, value)
                else:
                    editor.unset_config(key)

    def preview(editor: Editor) -> Question:
        if not _changed(form):
            raise InputError("No setting was changed.")
        with editor.rehearsal() as stage:
            save(stage)
            with stage.archive.reading() as connection:
                return Question(without_asking(save), config.read(connection))

    return context.run(form, translatable("The settings are saved."), preview)


@settings.get("/look/<any('site.css', 'dark.css'):name>")
def style(name: str) -> Response:
    look = replace(context.look(), style=None)
    return Response(style_sheets(look)[name], mimetype="text/css")


@settings.get("/look/logo")
def logo() -> Response:
    found = context.look().logo or abort(404)
    return Response(found.data, mimetype=found.uri.removeprefix("data:").partition(";")[0])


def _changed(form: Form) -> dict[str, Path | str]:
    """A field that was left as the page had it changes nothing, even if that page is old. "" unsets."""
    changed: dict[str, Path | str] = {}
    for key, setting in config.SETTINGS.items():
        if not setting.load:
            if form.text(key) != form.text(f"was:{key}"):
                changed[key] = form.text(key)
        elif key in form.uploads or form.text(f"unset:{key}"):
            changed[key] = form.upload(key) or ""
    return changed
