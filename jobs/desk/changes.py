"""Each of these hands a form to one method of `Editor`."""

import logging
import re
from datetime import date
from pathlib import Path
from typing import Any

from flask import Blueprint, abort
from werkzeug import Response

from archive.days import calendars, editions, queries
from archive.days.standing import follows_its_list
from archive.days.themes import shipped_theme
from archive.days.values import version_of
from archive.errors import InputError
from archive.formatting import some_of
from archive.games import DailyGame
from archive.translation import LANGUAGES, translatable
from jobs.desk import context
from jobs.desk.asking import answered, asking_before_replacing, asking_first, without_asking
from jobs.desk.forms import FieldError, Form, about
from jobs.editing import NO_THEME
from jobs.editor import Editor
from jobs.runtime import clock

log = logging.getLogger(__name__)
changes = Blueprint("changes", __name__)

_MOST_WORDS_NAMED = 30
_WORDS_IN_A_ROW = re.compile(r"\w+((, *\w+){2,},?|( +\w+)+)")
"""One such line is no word with its clue."""


class OnADay:
    """It is a form about the puzzle that a page showed for one game and date."""

    def __init__(self, name: str, text: str) -> None:
        self.game: DailyGame = context.game_in_address(name)
        self.when = context.day_in_address(text)
        self.form = context.submitted()
        self.seen = {self.when: self.form.text("seen")}


@changes.post("/start")
def start() -> Response:
    form = context.submitted()

    def change(editor: Editor) -> None:
        if not form.text("title"):
            raise FieldError("title", "Give the paper's name.")
        editor.start_paper(form.text("title"), form.text("language"), form.values.getlist("games"))

    return context.run(form, translatable("The first four weeks are planned."), without_asking(change))


@changes.post("/plan")
def plan() -> Response:
    form = context.submitted()

    def change(editor: Editor) -> None:
        first = form.day("first")
        day_count = form.count("days")
        if not (names := form.values.getlist("games")):
            raise FieldError("games", "Choose at least one game.")
        for name in names:
            editor.plan_days(name, first, day_count, **_wishes_in(form))

    return context.run(form, translatable("Planned."), without_asking(change))


@changes.post("/day/<text>/theme")
def give_a_theme(text: str) -> Response:
    """Each game that is chosen gets a new puzzle for the day. If one of them cannot, none does."""
    when = context.day_in_address(text)
    form = context.submitted()

    def change(editor: Editor) -> None:
        wishes = _wishes_in(form)
        if not wishes["theme"]:
            raise FieldError("theme", "Choose a theme, or give your own.")
        if not (names := form.values.getlist("games")):
            raise FieldError("games", "Choose at least one game.")
        for name in names:
            version = form.text(f"seen:{name}")
            with about("theme"):
                if version == version_of(None):
                    editor.plan_days(name, when, 1, **wishes)
                else:
                    editor.veto_days(name, [when], replaces_day=True, seen={when: version}, **wishes)

    return context.run(form, translatable("The day has its theme."), asking_first(change))


@changes.post("/day/<text>/<name>/veto")
def veto(text: str, name: str) -> Response:
    on = OnADay(name, text)

    def change(editor: Editor, replaces_day: bool) -> None:
        editor.veto_days(name, [on.when], replaces_day=replaces_day, seen=on.seen, **_wishes_in(on.form))

    return context.run(on.form, translatable("The day has another puzzle."), asking_before_replacing(change))


@changes.post("/day/<text>/<name>/set")
def set_by_hand(text: str, name: str) -> Response:
    on = OnADay(name, text)

    def change(editor: Editor, replaces_day: bool) -> None:
        with about("puzzle"):
            editor.set_day(
                name, on.when, _puzzle_in(on.form, on.game), replaces_day=replaces_day, seen=on.seen
            )

    return context.run(on.form, translatable("The day has your puzzle."), asking_before_replacing(change))


@changes.post("/day/<text>/<name>/move")
def move(text: str, name: str) -> Response:
    on = OnADay(name, text)

    def change(editor: Editor, replaces_day: bool) -> None:
        new_day = on.form.day("to")
        on.seen.setdefault(new_day, _version_on(editor, on.game, new_day))
        with about("to"):
            editor.move_day(name, on.when, new_day, replaces_day=replaces_day, seen=on.seen)

    return context.run(on.form, translatable("The puzzle is moved."), asking_before_replacing(change))


@changes.post("/day/<text>/<name>/remove")
def remove(text: str, name: str) -> Response:
    on = OnADay(name, text)

    def change(editor: Editor, replaces_day: bool) -> None:
        editor.remove_day(name, on.when, replaces_day=replaces_day, seen=on.seen)

    return context.run(on.form, translatable("The puzzle is removed."), asking_before_replacing(change))


@changes.post("/day/<text>/<name>/undo")
def undo(text: str, name: str) -> Response:
    on = OnADay(name, text)
    work = without_asking(lambda editor: editor.undo_day(name, on.when, seen=on.seen))
    return context.run(on.form, translatable("The change is undone."), work)


@changes.post("/day/<text>/<name>/clue")
def clue(text: str, name: str) -> Response:
    on = OnADay(name, text)

    def change(editor: Editor, replaces_day: bool) -> None:
        with about("clue"):
            editor.set_clue(
                name,
                on.when,
                on.form.text("entry"),
                on.form.text("clue"),
                keeps_clue=bool(on.form.text("keep")),
                replaces_day=replaces_day,
                seen=on.seen,
            )

    return context.run(on.form, translatable("The clue is saved."), asking_before_replacing(change))


@changes.post("/day/<text>/<name>/<any(add, strike):verb>")
def edit_words(text: str, name: str, verb: str) -> Response:
    on = OnADay(name, text)
    words = [word for word in on.form.values.getlist("word") if word.strip()]

    def change(editor: Editor) -> None:
        if not words:
            raise FieldError("word", "Choose a word first.")
        word_list, since = _list_of(editor, on)
        with about("word"):
            if verb == "add":
                edit = editor.edit_words(word_list, add=words, since=since)
            else:
                edit = editor.edit_words(word_list, drop=words)
        for what, some in (("gains", edit.added), ("loses", edit.dropped)):
            if some:
                log.info("The list %s %s %s.", word_list, what, some_of(some, _MOST_WORDS_NAMED))

    return context.run(on.form, translatable("The word list is changed."), asking_first(change))


@changes.post("/publish")
def publish() -> Response:
    folder = context.desk().workplace.site_folder or abort(404)
    work = without_asking(lambda editor: log.info("%s", editor.export_site(folder)))
    return context.run(context.submitted(), translatable("The site is published."), work)


@changes.post("/task/<task_id>")
def agree(task_id: str) -> Response:
    task = context.desk().tasks.find(task_id) or abort(404)
    work = answered(task.question)
    task.question = None
    return context.run(task.form, task.success, work)


def _wishes_in(form: Form) -> dict[str, Any]:
    """The field `theme` names one that ships, or is the title of the words that are typed or uploaded."""
    name = form.text("theme") or None
    typed = form.text("theme_words")
    lines = "\n".join(re.split(r"[ ,]+", typed)) if _WORDS_IN_A_ROW.fullmatch(typed) else typed
    own = form.upload("theme_file") or (
        form.file("theme_words", "typed.txt", lines.encode()) if typed else None
    )
    if typed and not name:
        raise FieldError("theme", "Give your theme a title.")
    if name and not own and not _is_a_theme(name):
        raise FieldError(
            "theme", "No such theme ships. Choose one of the list, or type your own words under it."
        )
    return {"level": form.text("level") or None, "theme": own or name, "theme_title": name if own else None}


def _is_a_theme(name: str) -> bool:
    return name == NO_THEME or any(shipped_theme(name, language) for language in LANGUAGES)


def _puzzle_in(form: Form, game: DailyGame) -> Path | str:
    """Typed text never names a file of this machine."""
    typed = form.text("puzzle")
    upload = form.upload("file")
    if bool(typed) == bool(upload):
        raise InputError("Type a puzzle or choose a file, but not both." if typed else "Give a puzzle.")
    return upload or (form.file("puzzle", "typed.txt", typed.encode()) if game.reads_files else typed)


def _version_on(editor: Editor, game: DailyGame, when: date) -> str:
    with editor.archive.reading() as connection:
        return version_of(queries.days(connection, calendars.of(connection, game), when, when).get(when))


def _list_of(editor: Editor, on: OnADay) -> tuple[str, date | None]:
    """Give the list through which a day's words change, and the `since` that reaches the day."""
    with editor.archive.reading() as connection:
        for edition in editions.exact(connection, calendars.of(connection, on.game), on.when, on.when):
            since = None if follows_its_list(connection, edition, clock.now()) else on.when
            return editions.list_to_edit(connection, edition), since
        raise calendars.missing(connection, on.game, on.when)
