"""What an export did to its folder, and to the days that were published there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from archive.export.manifest import Published
from archive.formatting import plural

REMOVED, OTHER_PUZZLE, OTHER_ANSWERS = "removed", "puzzle", "answers"


@dataclass(frozen=True)
class FolderChange:
    """What became of a day that a folder had. `puzzle` is the game."""

    puzzle: str
    day: date
    change: str
    old_letters: str
    letters: str | None

    def __str__(self) -> str:
        what = {
            REMOVED: f"removed (it was {self.old_letters})",
            OTHER_PUZZLE: f"another puzzle, {self.letters} in place of {self.old_letters}",
            OTHER_ANSWERS: "its answers changed",
        }
        return f"{self.puzzle.capitalize()} {self.day}: {what[self.change]}."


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
