"""Build Bee puzzles, and pick one for each day."""

import random
from collections.abc import Iterable
from datetime import date

from archive.bee import RULES, STANDARD_SIZE, Puzzle
from archive.db import Archive
from archive.db.bee import save_pick
from archive.errors import MissingError
from archive.query import bee as query
from archive.query.words import default_name
from jobs import words
from jobs.runs import Run, recorded


def build(
    archive: Archive,
    spec: str | None = None,
    rules: Iterable[str] = RULES,
    size: int = STANDARD_SIZE,
    *,
    may_replace: bool = False,
) -> list[query.Build]:
    """Store every valid puzzle under each rule set."""
    with recorded(archive, "bee") as run:
        builds = _ensure_built(archive, run, spec, list(rules), size, may_replace)
        if not run.notes:
            run.note(f"The Bee puzzles of {builds[0].word_list} are up to date.")
        for empty in (build for build in builds if not build.puzzle_count):
            run.note(f"{empty.word_list} makes no valid {empty.rules} puzzle of size {size}.")
        return builds


def daily(
    archive: Archive, day: date, spec: str | None = None, rules: str = "online", *, may_replace: bool = False
) -> Puzzle:
    """The day's puzzle: picked once, kept, and never picked for another day."""
    with recorded(archive, "bee") as run:
        [built] = _ensure_built(archive, run, spec, [rules], STANDARD_SIZE, may_replace)
        name = _ensure_picked(archive, run, built, day)
        if name is None:
            raise MissingError(f"{built.word_list} has no {rules} puzzle left to pick. Use a larger list.")
        with archive.reading() as connection:
            return query.show(connection, name, built.word_list, rules)


def catch_up(archive: Archive, today: date) -> None:
    """The scheduled job: the default list's puzzles, and today's pick."""
    with recorded(archive, "bee") as run:
        builds = _ensure_built(archive, run, None, list(RULES), STANDARD_SIZE, may_replace=False)
        if _ensure_picked(archive, run, builds[0], today) is None:
            run.note(f"{builds[0].word_list} has no puzzle left to pick.")


def _ensure_built(
    archive: Archive, run: Run, spec: str | None, rules: list[str], size: int, may_replace: bool
) -> list[query.Build]:
    with archive.reading() as connection:
        spec = default_name(connection) if spec is None else spec
    word_list = words.obtain(archive, spec)
    words.store(archive, run, word_list, [(size, name) for name in rules], may_replace=may_replace)
    with archive.reading() as connection:
        return [query.find_build(connection, word_list.name, name, size) for name in dict.fromkeys(rules)]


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
