"""Write the site and the days' answer files, and open any export's folder."""

import logging
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from archive import config, games, stored_words
from archive.copies import rule
from archive.days import calendars, editions
from archive.days.values import Edition
from archive.db import Archive, journal, settings
from archive.db.opening import admit_archive
from archive.errors import InputError
from archive.export import answers
from archive.export.changes import Exported
from archive.export.folder import Folder, open_folder
from archive.export.site import Site, site_of
from archive.export.site.pages import Selection
from archive.games import DailyGame
from archive.gate import Audience
from archive.manifest import ANSWERS, SITE, UNSORTED, PartName, days_of
from archive.words.blocklist import has_blocklist
from jobs.days import publishing
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.site_helpers import shared_with_helpers
from jobs.words import resolve

log = logging.getLogger(__name__)

_TAKE_OVER = (
    "To give it to this archive all the same, export to it once by hand, as in: "
    "puzzle-archive export site DIR --take-over"
)


@dataclass(frozen=True)
class Wanted:
    selection: Selection = field(default_factory=Selection)
    takes_over: bool = False
    is_scheduled: bool = False
    """Such an export looks at its files in a hurry, and has remarks only when it has something to write."""


def site(archive: Archive, path: Path, wanted: Wanted) -> Exported:
    with writing(archive, path, Audience.PUBLIC, wanted) as (connection, folder):
        now = clock.now()
        selection = wanted.selection._replace(word_list=_stored_name(connection, wanted.selection.word_list))
        made = site_of(connection, now, selection)
        plan = folder.plan(PartName(SITE), made.sections)
        if plan.due or not wanted.is_scheduled:
            _remark_on(connection, made)
        with shared_with_helpers(plan, archive.address, now, selection) as shared_plan:
            folder.apply(shared_plan)
    changes = folder.exported.changed_days
    changes[:] = [change for change in changes if not made.has_outgrown(change.puzzle, change.day)]
    return folder.exported


def day_answers(archive: Archive, path: Path, game: DailyGame, file_format: str, wanted: Wanted) -> Exported:
    """Write a file for each published day."""
    with writing(archive, path, Audience.PUBLIC, wanted) as (connection, folder):
        if not wanted.is_scheduled:
            _refuse_a_selection(connection, game, wanted.selection)
        published = editions.public(connection, game, clock.now())
        sections = answers.sections(connection, published, file_format)
        plan = folder.plan(PartName(ANSWERS, game.name, file_format), sections)
        if plan.due or not wanted.is_scheduled:
            tell_of_missing_blocklists(connection, editions.lists_of(published))
            if not published:
                log.info("The archive has no %s up to today.", game.noun)
        folder.apply(plan)
    return folder.exported


@contextmanager
def writing(
    archive: Archive, path: Path, audience: Audience, wanted: Wanted, total: int | None = None
) -> Iterator[tuple[Connection, Folder]]:
    """The folder is locked before the archive is read, so no export can put an older state over a newer.

    The days that go into a public folder have reached readers, and the archive remembers that.
    """
    is_public = audience is Audience.PUBLIC
    with (
        progress("Writing files", total) as advance,
        open_folder(path, audience, advance, is_hurried=wanted.is_scheduled) as folder,
    ):
        with archive.reading() as connection:
            if is_public:
                publishing.refuse_a_wrong_clock(connection)
            if is_public and settings.get(connection, settings.SECRET):
                admit_archive(archive)
            _claim(connection, folder, takes_over=wanted.takes_over)
            yield connection, folder
        _tell_of_kept_words(folder.editions_written)
        if is_public and (entry := publishing.remember(archive, folder.editions)):
            folder.record_entry(entry)


def tell_of_missing_blocklists(connection: Connection, word_lists: Iterable[str]) -> None:
    if config.values(connection)["blocked-words"] == "show":
        return
    for name in sorted(word_lists):
        if not has_blocklist(stored_words.language_of(connection, name)):
            log.warning(
                "There is no blocklist for the language of %s, so this export hides none of its words. "
                "To drop some: puzzle-archive words edit %s --exclude FILE",
                name,
                shlex.quote(name),
            )


def _tell_of_kept_words(written: Iterable[Edition]) -> None:
    """Another publisher's day cannot be picked again, so nothing else tells of it."""
    told = {
        f"WARNING: the {games.daily(edition.calendar.game).noun} of {edition.when} keeps "
        f"{', '.join(edition.kept)}, which its solution needs."
        for edition in written
        if edition.kept
    }
    for warning in sorted(told):
        log.warning(warning)


def _claim(connection: Connection, folder: Folder, *, takes_over: bool) -> None:
    """Refuse a folder that is not this archive's to write over."""
    record = folder.manifest
    if UNSORTED in record.parts and not takes_over:
        raise InputError(
            f"{folder.path} was written by an early release, which recorded no days. {_TAKE_OVER}"
        )
    entry = journal.last_entry(connection)
    is_as_it_was = entry and entry == record.written_from  # as a backup from just before the export is
    if record.parts and not (takes_over or is_as_it_was):
        days = {(day.game, day.day, day.puzzle) for day in days_of(*record.parts.values())}
        rule.check(connection, rule.Copy(folder.path, record.archive, record.entry, days=days), _TAKE_OVER)
    if entry != record.entry:
        record.entry = entry
        record.written_from = None
    record.archive = rule.identity(connection)


def _remark_on(connection: Connection, made: Site) -> None:
    for game, entry in made.entries.items():
        if not entry.link:
            log.info("The empty section %s is left out. %s", game, entry.why_empty)
        if entry.remark:
            log.info(entry.remark)
    used = {name for entry in made.entries.values() for name in entry.word_lists}
    tell_of_missing_blocklists(connection, used)


def _stored_name(connection: Connection, typed: str | None) -> str | None:
    if typed is None:
        return None
    return stored_words.require(connection, resolve.stored_name(connection, typed) or typed).name


def _refuse_a_selection(connection: Connection, game: DailyGame, selection: Selection) -> None:
    named = resolve.calendar_named(connection, game, selection.word_list, selection.rules)
    if selection.size or named != calendars.of(connection, game):
        raise InputError(
            f"The answer files of {game.name} are by day. Leave out --words, --rules and --size."
        )
