"""The one rule for a backup, a state folder and an export folder.

Each records the last journal entry that it was written from. An archive may write over it only if its own
journal has that entry. Otherwise the copy knows something that the archive does not.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from sqlalchemy import Connection

from archive.days import queries
from archive.db import journal, settings
from archive.errors import InputError
from archive.files import fingerprint_of

WRITTEN_FROM = "written_from"
"""The setting in which a public copy, which has no journal, records its entry."""
_MOST_LOSSES_NAMED = 20


@dataclass(frozen=True)
class Copy:
    path: Path
    archive: str | None
    """A fingerprint of the id of the archive that wrote it."""
    entry: str | None
    """None if it is older than the journal. It is then judged by its days."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """Its own journal, if it has one."""
    days: Set[tuple[str, date, str]] = frozenset()
    """The game, the date and the puzzle of each."""

    @classmethod
    def of(cls, path: Path, connection: Connection, *, had_a_journal: bool) -> "Copy":
        entry = journal.last_entry(connection) or settings.get(connection, WRITTEN_FROM)
        if had_a_journal:
            return cls(path, identity(connection), entry, journal.notes(connection))
        return cls(path, identity(connection), None, days=queries.ever_stored(connection))


def identity(connection: Connection) -> str:
    """The same for an archive and for all that is restored from it."""
    return fingerprint_of(settings.get(connection, settings.ARCHIVE_ID) or "")


def check(connection: Connection, copy: Copy, way_on: str) -> None:
    """Refuses to let this archive write over the copy, if that would lose something."""
    if copy.entry and journal.has(connection, copy.entry):
        return
    if copy.archive != identity(connection):
        raise InputError(
            f"{copy.path} was written from another archive, and was left alone. Check --db. {way_on}"
        )
    own = journal.notes(connection)
    own_days = queries.stored(connection) if copy.entry else queries.ever_stored(connection)
    losses = [note for entry, note in copy.notes.items() if entry not in own] or [
        f"The {game} puzzle of {when}, {puzzle}." for game, when, puzzle in sorted(copy.days - own_days)
    ]
    if losses or copy.entry:
        more = [f"And {len(losses) - _MOST_LOSSES_NAMED:,} more."] if losses[_MOST_LOSSES_NAMED:] else []
        named = [*losses[:_MOST_LOSSES_NAMED], *more] or ["Changes to the words, the days or the settings."]
        lines = "".join(f"  {loss}\n" for loss in named)
        raise InputError(
            f"{copy.path} has changes which the archive lacks, and was left alone:\n{lines}{way_on}"
        )
