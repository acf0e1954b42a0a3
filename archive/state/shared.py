"""The tables that belong to no one game."""

from archive.days.tables import calendar_days, calendar_words, calendars, day_changes, day_undos, vetoes
from archive.db.journal import journal
from archive.db.runs import job_runs
from archive.db.settings import ROUNDS, settings
from archive.db.words import word_lists, words
from archive.files import without_folders
from archive.state.kept import Kept

SETTINGS = Kept(settings, settings.c.name != ROUNDS)
JOURNAL = Kept(journal)
KEPT = (
    SETTINGS,
    JOURNAL,
    Kept(word_lists, cleaned={"source": without_folders, "learned_from": without_folders}),
    Kept(words, order=("word_list_id", "word")),
    *map(Kept, (calendars, calendar_days, vetoes, day_changes, day_undos)),
)
COMPUTED = (calendar_words, job_runs)  # the runs tell of one machine, and start afresh
