"""Some changes are first rehearsed, so that the editor can see what they would do."""

from collections.abc import Callable

from archive.db import journal
from archive.errors import StaleError, WouldReplaceError
from jobs.desk.tasks import Download, Question, Work
from jobs.editor import Editor

Change = Callable[[Editor], object]


def without_asking(change: Change) -> Work:
    def work(editor: Editor) -> None:
        change(editor)

    return work


def asking_first(change: Change) -> Work:
    """If anything else has changed by the time of the answer, it is rehearsed and asked anew."""

    def ask(editor: Editor) -> Question:
        entry = _last_entry(editor)
        with editor.rehearsal() as stage:
            change(stage)

        def go_ahead(editor: Editor) -> Question | Download | None:
            return (without_asking(change) if _last_entry(editor) == entry else ask)(editor)

        return Question(go_ahead)

    return ask


def asking_before_replacing(change: Callable[[Editor, bool], object]) -> Work:
    """`change` is told whether it may replace a published day, or the day that a move lands on."""

    def work(editor: Editor) -> Question | Download | None:
        try:
            change(editor, False)
        except WouldReplaceError:
            return asking_first(lambda one: change(one, True))(editor)
        return None

    return work


def answered(question: Question | None) -> Work:
    def too_late(_: Editor) -> None:
        raise StaleError("That question has been answered already.")

    return question.go_ahead if question else too_late


def _last_entry(editor: Editor) -> str | None:
    with editor.archive.reading() as connection:
        return journal.last_entry(connection)
