"""Write the days as sheets."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from sqlalchemy import Connection

from archive import config
from archive.days import calendars, editions, queries
from archive.days.values import Calendar, Edition, stretches
from archive.db import Archive
from archive.errors import ArchiveError, InputError, MissingError
from archive.export import sheets
from archive.export.answers import SUFFIXES
from archive.export.changes import Exported
from archive.export.folder import Folder
from archive.export.sections import as_published
from archive.formatting import plural
from archive.games import DailyGame
from archive.gate import Audience
from archive.manifest import SHEETS, Part, PartName, days_of
from archive.translation import Language
from jobs import export
from jobs.runtime import clock
from jobs.words.resolve import calendar_named

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Printed:
    """It tells of a page or a book that was written."""

    file: str
    page_count: int
    puzzle_count: int

    def __str__(self) -> str:
        return f"{self.file}: {plural(self.puzzle_count, 'puzzle')} on {plural(self.page_count, 'page')}."


def write(
    archive: Archive,
    path: Path,
    game: DailyGame,
    first: date | None,
    day_count: int | None,
    file_format: str,
    wanted: export.Wanted,
) -> Exported:
    """Write every stored day, or those from `first` on, or `day_count` days from `first` or else today.

    The folder's other sheets stay, as long as they are true.
    """
    if file_format not in sheets.FORMATS:
        raise InputError(f"A sheet's format is one of {', '.join(sheets.FORMATS)}.")
    with export.writing(archive, path, Audience.PRIVATE, wanted) as (connection, folder):
        calendar = calendar_named(connection, game, wanted.selection.word_list, wanted.selection.rules)
        if day_count is not None:
            first = first or calendars.today(connection, calendar, clock.now())
        found = editions.for_readers(connection, calendar, *span(first, day_count))
        export.tell_of_missing_blocklists(connection, editions.lists_of(found))
        own = PartName(SHEETS, game.name, file_format)
        others = [name for name in folder.manifest.parts if name.kind == SHEETS and name != own]
        unprintable = [one for one in found if not _can_be_written(one, file_format)]
        _renew(connection, calendar, folder, own, found)
        for part in others:
            _renew(connection, calendar, folder, part, [])
        _tell_of_gaps(found, day_count, game)
    if unprintable:
        signs = sorted({sign for one in unprintable for sign in sheets.unprintable_signs(one.day)})
        raise ArchiveError(
            f"{folder.exported}\nThere is no sheet for {stretches(one.when for one in unprintable)}, as the "
            f"font cannot show {' '.join(signs)}. Change that text, or use --format text."
        )
    return folder.exported


def _can_be_written(edition: Edition, file_format: str) -> bool:
    return file_format in SUFFIXES or not sheets.unprintable_signs(edition.day)


def span(first: date | None, day_count: int | None) -> tuple[date, date]:
    """Give the first and the last day. Where nothing bounds them, they reach as far as can be."""
    first = first or date.min
    if day_count is None:
        return first, date.max
    if day_count < 1:
        raise InputError("The number of days must be 1 or more.")
    return first, first + timedelta(min(day_count - 1, (date.max - first).days))


def _renew(
    connection: Connection, calendar: Calendar, folder: Folder, name: PartName, asked: Sequence[Edition]
) -> None:
    """Write the days that are asked for and those that were amended, and remove those that are gone."""
    part = folder.part(name)
    if not (asked or part):
        return
    chosen = config.read(connection)
    language = Language(chosen.language, chosen.translation)
    due = {str(edition.when): edition for edition in (*_amended(connection, calendar, part), *asked)}
    sections = {
        key: sheets.section(connection, edition, name.file_format, chosen, language)
        for key, edition in due.items()
        if _can_be_written(edition, name.file_format)
    }
    stored = queries.stored(connection)
    still_true = {key for key, record in part.items() if record.day and record.day[:3] in stored}
    folder.apply(folder.plan(name, sections, still_true - due.keys()))


def _amended(connection: Connection, calendar: Calendar, part: Part) -> Iterator[Edition]:
    """Give the days that have the puzzle of their sheet, but no longer its answers."""
    shown = {day.day: day for day in days_of(part) if day.game == calendar.game}
    if not shown:
        return
    for edition in editions.for_readers(connection, calendar, min(shown), max(shown)):
        old = shown.get(edition.when)
        if old and old.puzzle == edition.stored.puzzle and old.answers != as_published(edition).answers:
            yield edition


def _tell_of_gaps(found: Sequence[Edition], day_count: int | None, game: DailyGame) -> None:
    remedy = f"To get more, run: puzzle-archive {game.name} plan"
    if not found:
        raise MissingError(f"The archive has none of the days that were asked for. {remedy}")
    if day_count and len(found) < day_count:
        log.warning("The archive has only %s of the %s days. %s", len(found), day_count, remedy)
    for edition in found:
        if flaw := edition.mark.get("flaw"):
            log.warning("The %s of %s has a flaw: %s.", game.noun, edition.when, flaw)
