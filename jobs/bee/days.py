"""Pick a puzzle for each day."""

import random
from datetime import date

from archive.bee import RULES, Puzzle
from archive.db import Archive
from archive.db.bee import save_pick
from archive.errors import MissingError
from archive.query import bee as query
from jobs.bee.build import JOB, ensure_built
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.words.store import LOCK, Supply


def daily(archive: Archive, supply: Supply, day: date, rules: str = "online") -> Puzzle:
    """The day's puzzle: picked once, kept, and never picked for another day."""
    with recorded(archive, JOB) as run:
        with exclusive(archive, LOCK):
            word_list = supply(run)
            [built] = ensure_built(archive, run, word_list, [rules])
            name = _ensure_picked(archive, run, built, day)
        if name is None:
            raise MissingError(f"{built.word_list} has no {rules} puzzle left to pick. Use a larger list.")
        with archive.reading() as connection:
            return query.show(connection, name, built.word_list, rules)


def catch_up(archive: Archive, supply: Supply, today: date) -> None:
    """The scheduled job: the list's puzzles, and today's pick."""
    with recorded(archive, JOB) as run, exclusive(archive, LOCK):
        word_list = supply(run)
        builds = ensure_built(archive, run, word_list, list(RULES))
        if _ensure_picked(archive, run, builds[0], today) is None:
            run.note(f"{word_list} has no puzzle left to pick.")


def _ensure_picked(archive: Archive, run: Run, built: query.Build, day: date) -> str | None:
    with archive.reading() as connection:
        picks = query.daily_picks(connection, built.word_list, built.rules)
        if day in picks:
            return picks[day]
        used = set(picks.values())
        unused = [
            name for name in query.names(connection, built, query.LIKE_THE_REAL_ONES) if name not in used
        ]
        unused = unused or [name for name in query.names(connection, built) if name not in used]
    if not unused:
        return None
    # Another centre in the same letters would have the same pangrams, so new letters go first.
    seen = {frozenset(name) for name in used}
    fresh = [name for name in unused if frozenset(name) not in seen]
    name = random.Random(f"{built.word_list}/{built.rules}/{day}").choice(fresh or unused)
    with archive.writing() as connection:
        save_pick(connection, built.word_list, built.rules, day, name)
    run.note(f"Picked {name} for {day}.")
    return name
