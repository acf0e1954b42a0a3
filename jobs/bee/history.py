"""Import the real game's days."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from archive.bee import Puzzle
from archive.bee.day_queries import real_puzzles
from archive.bee.history_files import read_days
from archive.bee.history_tables import save_real_days
from archive.days.values import stretches
from archive.db import Archive, journal
from archive.errors import InputError
from archive.formatting import plural
from jobs.runtime import clock
from jobs.runtime.runs import recorded


@dataclass
class Imported:
    added: int = 0
    unchanged: int = 0
    replaced: int = 0
    conflicts: list[date] = field(default_factory=list)
    """The days that differ from the stored ones, and were left."""
    refused: list[str] = field(default_factory=list)
    """What was wrong with each bad file or day."""


def import_days(archive: Archive, paths: Iterable[Path], *, replaces_day: bool = False) -> Imported:
    """Store every good day, whatever is wrong with the others."""
    found = [item for path in paths for item in read_days(path)]
    imported = Imported(refused=[str(item) for item in found if isinstance(item, InputError)])
    given = [item for item in found if not isinstance(item, InputError)]
    with recorded(archive, "history") as run, archive.writing() as connection:
        days = [day for day, _ in given] or [date.min]
        stored = real_puzzles(connection, min(days), max(days))
        new = dict[date, Puzzle]()
        for day, puzzle in dict(given).items() if replaces_day else given:
            old = new.get(day) or stored.get(day)
            if old == puzzle:
                imported.unchanged += 1
            elif old is None or replaces_day:
                new[day] = puzzle
            elif day not in imported.conflicts:
                imported.conflicts.append(day)
                run.tell(f"{day} differs from the stored day {_difference(old, puzzle)}, and was left.")
        replaced = {day: stored[day] for day in new.keys() & stored.keys()}
        if new:
            journal.add(connection, clock.now(), f"Stored the real Bee of {stretches(new)}.", new)
        save_real_days(connection, new, replaced, clock.now())
        imported.added = len(new) - len(replaced)
        imported.replaced = len(replaced)
        if new:
            run.note(f"Stored {plural(len(new), 'real day')}.")
    return imported


def _difference(old: Puzzle, new: Puzzle) -> str:
    if old.name != new.name:
        return f"in its letters, {new.name} for {old.name}"
    return "by " + ", ".join(sorted(answer.word for answer in {*old.answers} ^ {*new.answers})[:10])
