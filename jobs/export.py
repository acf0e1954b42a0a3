"""Write the site, the sheets and the days' answer files."""

import logging
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from sqlalchemy import Connection

from archive import config, games
from archive.bee import STANDARD_SIZE, rules_named
from archive.days import editions, queries, tables
from archive.days.editions import Edition
from archive.days.values import Calendar
from archive.db import Archive, journal
from archive.db.sqlite import SqliteArchive
from archive.errors import DatabaseError, InputError, MissingError
from archive.export import answers, ownership, sheets
from archive.export.changes import Exported, FolderChange
from archive.export.folder import Folder, as_published, open_folder
from archive.export.manifest import ANSWERS, SHEETS, SITE, Part, PartName, days_of
from archive.export.site import site_of
from archive.export.site.pages import SiteChoice
from archive.formatting import plural
from archive.games import DailyGame
from archive.query import words
from archive.translation import Language
from archive.words.blocklist import has_blocklist
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.site_helpers import helped
from jobs.words import resolve

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wanted:
    """The list, the rules and the size are for the games that have several."""

    word_list: str | None = None
    rules: str = "online"
    size: int = STANDARD_SIZE
    takes_over: bool = False
    is_scheduled: bool = False
    """Such an export looks at its files in a hurry, and has remarks only when it has something to write."""

    def calendar(self, connection: Connection, game: DailyGame) -> Calendar:
        has_choices = game.has_a_calendar_for_each_list
        return resolve.calendar_named(
            connection, game, *((self.word_list, self.rules) if has_choices else (None, None))
        )


def site(archive: Archive, path: Path, wanted: Wanted) -> Exported:
    if isinstance(archive, SqliteArchive):
        ownership.refuse_in_site(archive.path, path)
    shown: list[Edition] = []
    with writing(archive, path, wanted, shown=shown) as (connection, folder):
        if not folder.part(PartName(SITE)):
            ownership.refuse_site_over_secrets(path)
        word_list = _list_named(connection, wanted.word_list)
        choice = SiteChoice(clock.now(), word_list, rules_named(wanted.rules).name, wanted.size)
        sections, entries = site_of(connection, choice)
        plan = folder.plan(PartName(SITE), sections)
        if plan.due or not wanted.is_scheduled:
            for game, entry in entries.items():
                if not entry.link:
                    log.info(
                        "The empty section %s is left out. To fill it, run: puzzle-archive %s",
                        game,
                        entry.fill_with,
                    )
                if entry.remark:
                    log.info(entry.remark)
            shown_calendars = [entry.editions[0].calendar for entry in entries.values() if entry.editions]
            _check_ousted(connection, plan.changes, shown_calendars, wanted)
            tell_of_missing_blocklists(
                connection, {name for one in entries.values() for name in one.word_lists}
            )
        with helped(plan, archive.address, choice) as shared_plan:
            folder.apply(shared_plan)
        shown += [entry.editions[-1] for entry in entries.values() if entry.editions]
    return folder.exported


def day_answers(archive: Archive, path: Path, game: DailyGame, file_format: str, wanted: Wanted) -> Exported:
    """A file for each published day."""
    shown: list[Edition] = []
    with writing(archive, path, wanted, shown=shown) as (connection, folder):
        calendar = wanted.calendar(connection, game)
        published = editions.for_readers(
            connection, calendar, last=queries.today(connection, calendar, clock.now())
        )
        plan = folder.plan(
            PartName(ANSWERS, game.name, file_format), answers.sections(connection, published, [file_format])
        )
        if plan.due or not wanted.is_scheduled:
            tell_of_missing_blocklists(connection, editions.lists_of(published))
            if not published:
                log.info("The archive has no %s up to today.", game.noun)
        folder.apply(plan)
        shown += published[-1:]
    return folder.exported


def days(
    archive: Archive,
    path: Path,
    game: DailyGame,
    first: date | None,
    day_count: int | None,
    file_format: str,
    wanted: Wanted,
) -> Exported:
    """Sheets of every stored day, or those from `first` on, or `day_count` days from `first` or else today.

    The folder's other sheets stay, as long as they are true.
    """
    if file_format not in sheets.FORMATS:
        raise InputError(f"A sheet's format is one of {', '.join(sheets.FORMATS)}.")
    if day_count is not None and day_count < 1:
        raise InputError("The number of days must be 1 or more.")
    ownership.refuse_in_site(path)
    with writing(archive, path, wanted) as (connection, folder):
        calendar, chosen = wanted.calendar(connection, game), config.read(connection)
        first = first or (queries.today(connection, calendar, clock.now()) if day_count else date.min)
        last = first + timedelta(min(day_count - 1, (date.max - first).days)) if day_count else date.max
        found = editions.for_readers(connection, calendar, first, last)
        tell_of_missing_blocklists(connection, editions.lists_of(found))
        language, stored = Language(chosen.language, chosen.translation), queries.stored(connection)
        own = PartName(SHEETS, game.name, file_format)
        for part in dict.fromkeys([own, *(name for name in folder.manifest.parts if name.kind == SHEETS)]):
            due = [*_amended(connection, calendar, folder.part(part)), *(found if part == own else ())]
            sections = {
                str(one.when): sheets.section(connection, one, part.file_format, chosen, language)
                for one in due
            }
            if sections or folder.part(part):
                staying = _current(folder.part(part), stored) - sections.keys()
                folder.apply(folder.plan(part, sections, staying))
        _tell_of_gaps(found, day_count, game)
    return folder.exported


@contextmanager
def writing(
    archive: Archive, path: Path, wanted: Wanted, total: int | None = None, shown: Sequence[Edition] = ()
) -> Iterator[tuple[Connection, Folder]]:
    """The folder is locked before the archive is read, so no export can put an older state over a newer.

    The days that are in `shown` by the end have reached readers, and the archive remembers that.
    """
    with (
        progress("Writing files", total) as advance,
        open_folder(path, advance, is_hurried=wanted.is_scheduled) as folder,
    ):
        with archive.reading() as connection:
            ownership.claim(connection, folder, takes_over=wanted.takes_over)
            yield connection, folder
        if new := [one for one in shown if one.when > (one.calendar.exported_until or date.min)]:
            with suppress(DatabaseError):  # a reader may export too
                folder.record_entry(_remember(archive, new))


def tell_of_missing_blocklists(connection: Connection, word_lists: Iterable[str]) -> None:
    for name in sorted(word_lists) if config.values(connection)["blocked-words"] != "show" else ():
        if not has_blocklist(words.language_of(connection, name)):
            log.warning(
                "There is no blocklist for the language of %s, so this export hides none of its words. "
                "To drop some: puzzle-archive words edit %s --exclude FILE",
                *(name, shlex.quote(name)),
            )


def _remember(archive: Archive, shown: Iterable[Edition]) -> str | None:
    """Returns the journal's last entry."""
    with archive.writing() as connection:
        journal.hold(connection)
        stored = {calendar.id: calendar for calendar in queries.all_calendars(connection)}
        for edition in shown:
            calendar = stored.get(edition.calendar.id)
            if calendar and edition.when > (calendar.exported_until or date.min):
                journal.add(
                    connection, clock.now(), f"Published the {calendar.game} days up to {edition.when}."
                )
                tables.update_calendar(connection, calendar, exported_until=edition.when)
        return journal.last_entry(connection)


def _list_named(connection: Connection, typed: str | None) -> str | None:
    """Days outlive their list, so a name that has days needs no stored list."""
    if typed is None or any(calendar.word_list == typed for calendar in queries.all_calendars(connection)):
        return typed
    return words.require(connection, resolve.stored_name(connection, typed) or typed).name


def _current(part: Part, stored: set[tuple[str, date, str]]) -> set[str]:
    return {key for key, record in part.items() if record.day and record.day[:3] in stored}


def _amended(connection: Connection, calendar: Calendar, part: Part) -> Iterator[Edition]:
    """The days that have the puzzle of their sheet, but no longer its answers."""
    shown = {day.day: day for day in days_of(part) if day.game == calendar.game}
    for edition in editions.for_readers(connection, calendar, min(shown), max(shown)) if shown else ():
        old, new = shown.get(edition.when), as_published(edition)
        if old and old.puzzle == new.puzzle and old.answers != new.answers:
            yield edition


def _tell_of_gaps(found: Sequence[Edition], day_count: int | None, game: DailyGame) -> None:
    remedy = f"To get more, run: puzzle-archive {game.name} plan"
    if not found:
        raise MissingError(f"The archive has none of the days that were asked for. {remedy}")
    if day_count and len(found) < day_count:
        log.warning("The archive has only %s of the %s days. %s", len(found), day_count, remedy)
    for edition in (edition for edition in found if edition.mark.get("flaw")):
        log.warning("The %s of %s has a flaw: %s.", game.noun, edition.when, edition.mark["flaw"])


def _check_ousted(
    connection: Connection, changes: Sequence[FolderChange], shown: Sequence[Calendar], wanted: Wanted
) -> None:
    """The days of another list or other rules are still stored, so the site can have them back. Nobody reads
    what a round says, so it never gives up those of the default list."""
    ousted = {(change.day, change.old_letters) for change in changes if change.old_letters != change.letters}
    for calendar in queries.all_calendars(connection) if ousted else ():
        game, count = games.daily(calendar.game), len(queries.puzzles(connection, calendar).items() & ousted)
        if calendar in shown or not (count and game.has_a_calendar_for_each_list):
            continue
        lost, choice = plural(count, "published day"), f"--words {shlex.quote(calendar.word_list)}"
        is_a_choice = wanted.word_list or wanted.rules != calendar.rules
        if wanted.is_scheduled and is_a_choice and calendar == queries.find(connection, game):
            raise InputError(
                f"The site would lose {lost} of the default list, and was left alone. To keep them, "
                f"schedule with {choice} --rules {calendar.rules}. To give them up, run `export site` once "
                "with the round's --words and --rules."
            )
        log.warning(
            "The site no longer has %s. To bring them back, export with: %s --rules %s",
            *(lost, choice, calendar.rules),
        )
