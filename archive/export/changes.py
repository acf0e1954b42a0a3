"""What an export did to its folder, and to the days that were published there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from archive import games
from archive.formatting import plural
from archive.manifest import Published

REMOVED = "removed"
OTHER_PUZZLE = "puzzle"
OTHER_ANSWERS = "answers"


@dataclass(frozen=True)
class FolderChange:
    """What became of a day that a folder had. `puzzle` is the game."""

    puzzle: str
    day: date
    change: str
    old_letters: str
    letters: str | None

    def __str__(self) -> str:
        label = games.daily(self.puzzle).label
        if self.change == OTHER_ANSWERS:
            what = "its answers changed"
        elif self.letters is None:
            what = f"removed (it was {label(self.old_letters)})"
        else:
            what = f"another puzzle, {label(self.letters)} in place of {label(self.old_letters)}"
        return f"{self.puzzle.capitalize()} {self.day}: {what}."


@dataclass
class Exported:
    folder: str
    written: int = 0
    unchanged: int = 0
    removed: int = 0
    changed_days: list[FolderChange] = field(default_factory=list)

    def __str__(self) -> str:
        counts = (
            f"{plural(self.written, 'file')} written, {self.unchanged:,} unchanged, {self.removed:,} removed"
        )
        return "\n".join([f"{self.folder}: {counts}.", *map(str, self.changed_days)])


def day_changes(before: set[Published], after: set[Published]) -> Iterator[FolderChange]:
    """A new day is no change, and neither is a new look for a day's page."""
    now = {(day.game, day.day): day for day in after}
    for old in sorted(before - after):
        new = now.get((old.game, old.day))
        if new is None:
            yield FolderChange(old.game, old.day, REMOVED, old.puzzle, None)
        elif old.puzzle != new.puzzle:
            yield FolderChange(old.game, old.day, OTHER_PUZZLE, old.puzzle, new.puzzle)
        elif old.answers not in ("", new.answers):
            yield FolderChange(old.game, old.day, OTHER_ANSWERS, old.puzzle, new.puzzle)
