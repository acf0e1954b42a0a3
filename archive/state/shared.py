"""The tables that belong to no one puzzle."""

from pathlib import Path

from sqlalchemy import select

from archive.db.calendars import calendars, day_changes
from archive.db.runs import job_runs
from archive.db.settings import ROUNDS, settings
from archive.db.words import word_lists, words
from archive.state.kept import Kept


def _file_name(source: str) -> str:
    return Path(source).name if Path(source).is_absolute() else source


SETTINGS = Kept(settings, settings.c.name != ROUNDS)
KEPT = (
    SETTINGS,
    Kept(word_lists, cleaned={"source": _file_name}),
    Kept(words, order=("word_list_id", "word")),
    Kept(calendars),
    Kept(day_changes, known=select(*day_changes.c["word_list", "day", "old_name", "reason", "changed_at"])),
)
COMPUTED = (job_runs,)  # like the times of the rounds, it tells of one machine and starts afresh
