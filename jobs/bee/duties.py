"""What the Bee offers to the scheduler, to a restore and to a list that changes."""

from sqlalchemy import Connection

from archive.db import Archive, bee
from archive.query.words import StoredList
from archive.words import WordList
from jobs.bee import build, days, default_list
from jobs.bee.calendar import BeeCalendar
from jobs.runtime.runs import Run
from jobs.words.resolve import Choice

CALENDAR = BeeCalendar
USES_WORDS_OPTION = True
settle = bee.settle
recompute = build.recompute


def catch_up(
    archive: Archive, *, word_list: str | None, rules: str | None, plan_days: int, **_: object
) -> None:
    days.catch_up(archive, Choice(word_list), rules, plan_days)


def rebuild(connection: Connection, list_id: int, word_list: WordList) -> None:
    if builds := build.generate(word_list, build.stored_variants(connection, word_list.name)):
        bee.remove_builds(connection, list_id)
        build.write(connection, list_id, builds)


def forget(connection: Connection, run: Run, stored: StoredList) -> None:
    bee.remove_builds(connection, stored.id)
    default_list.hand_over(connection, run, stored)
