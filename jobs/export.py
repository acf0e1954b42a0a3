"""Write answer files, the site and the sheets.

With `is_scheduled`, an export looks at its files in a hurry, and warns only when it has something to write.
"""

import logging
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from archive import config
from archive.bee import STANDARD_SIZE
from archive.db import Archive
from archive.db.bee_days import Series
from archive.errors import ArchiveError, InputError, MissingError
from archive.export import answers, blocked, ownership, sheets
from archive.export.changes import REMOVED, DayChange, Exported
from archive.export.folder import Folder, open_folder
from archive.export.manifest import ANSWERS, SHEETS, SITE, PartName
from archive.export.sheets.sheet import Sheet
from archive.export.site import site_sections
from archive.formatting import plural
from archive.puzzles import PUZZLES, modules
from archive.query import bee, bee_days, sanalouhos, words
from archive.translation import Language
from jobs.bee.series import series_named
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.runtime.runs import fail_if_any, recorded
from jobs.words import resolve

log = logging.getLogger(__name__)


def bee_answers(
    archive: Archive,
    path: Path,
    file_format: str = "text",
    word_list: str | None = None,
    rules: str = "online",
    size: int = STANDARD_SIZE,
    *,
    takes_over: bool = False,
    is_scheduled: bool = False,
) -> Exported:
    with archive.reading() as connection:
        total = resolve.built(connection, word_list, rules, size).puzzle_count
    with _writing(archive, path, takes_over, is_scheduled, total) as (connection, folder):
        build = resolve.built(connection, word_list, rules, size)
        part, series = PartName(ANSWERS, "bee", file_format, size), Series(build.word_list, rules)
        if (held := folder.manifest.bee) and held != series:
            # The scheduler's folder follows what it is told to publish, but the default rules oust no others.
            if not (takes_over or (is_scheduled and (rules != "online" or held.rules == "online"))):
                raise ArchiveError(
                    f"{path} holds the Bee answers of {held.word_list} under {held.rules} rules, not of "
                    f"{series.word_list} under {rules} rules. Export to another folder, or add --take-over."
                )
            for other in folder.manifest.parts:
                if (other.kind, other.puzzle) == (ANSWERS, "bee") and other != part:
                    folder.apply(folder.plan(other, {}))
        folder.manifest.bee = series
        plan = folder.plan(part, answers.bee_sections(connection, build, file_format))
        if plan.due or not is_scheduled:
            _warn_of_blocked(connection, blocked.in_bee_answers(connection, build))
            if not total:
                log.info("%s makes no valid %s puzzle of size %s.", build.word_list, rules, size)
        folder.apply(plan)
    return folder.exported


def sanalouhos_answers(
    archive: Archive,
    path: Path,
    file_format: str = "text",
    *,
    takes_over: bool = False,
    is_scheduled: bool = False,
) -> Exported:
    with _writing(archive, path, takes_over, is_scheduled) as (connection, folder):
        today = sanalouhos.today(connection, clock.now())
        sections = answers.sanalouhos_sections(connection, file_format, today)
        plan = folder.plan(PartName(ANSWERS, "sanalouhos", file_format), sections)
        if not takes_over:
            ownership.refuse_to_lose(connection, folder, plan.changes)
        if plan.due or not is_scheduled:
            _warn_of_blocked(connection, blocked.in_boards(connection, date.min, today))
            if not sections:
                log.info("The archive has no Sanalouhos boards up to today.")
        folder.apply(plan)
    return folder.exported


def site(
    archive: Archive,
    path: Path,
    word_list: str | None = None,
    rules: str = "online",
    size: int = STANDARD_SIZE,
    *,
    takes_over: bool = False,
    is_scheduled: bool = False,
) -> Exported:
    with _writing(archive, path, takes_over, is_scheduled) as (connection, folder):
        if not folder.part(PartName(SITE)):
            ownership.refuse_site_over_sheets(path)
        now, shown, no_build = clock.now(), config.read(connection).sections or PUZZLES, None
        try:
            build = resolve.built(connection, word_list, rules, size)
        except (MissingError, InputError) as error:
            # Days outlive their list, and the scheduler's list may be only for made boards.
            if word_list and not (
                bee_days.series_of(connection, word_list)
                or (is_scheduled and words.find(connection, word_list))
            ):
                raise
            build, no_build = None, error
        series = series_named(connection, word_list, rules)
        sections, empty = site_sections(connection, build, series, now)
        plan = folder.plan(PartName(SITE), sections)
        if not takes_over:
            ownership.refuse_to_lose(connection, folder, plan.changes)
        if plan.due or not is_scheduled:
            if no_build and "bee" in shown:
                log.warning("The site has no Bee puzzles to look up. %s", no_build)
            for puzzle, command in empty.items():
                log.info(
                    "The empty section %s is left out. To fill it, run: puzzle-archive %s", puzzle, command
                )
            _warn_of_answerless(connection, series)
            _warn_of_ousted(connection, series, plan.changes)
            _warn_of_blocked(connection, *blocked.in_site(connection, build, series, now, shown))
        folder.apply(plan)
    return folder.exported


def days(
    archive: Archive,
    path: Path,
    first: date | None,
    day_count: int | None,
    puzzle: str,
    file_format: str,
    word_list: str | None,
    rules: str,
    *,
    takes_over: bool = False,
) -> Exported:
    """Every stored day, or those from `first` on, or `day_count` days from `first` or else from today.

    The folder's sheets of other days stay as they are.
    """
    puzzles = modules("archive.export.sheets.{}")
    if puzzle not in puzzles or file_format not in sheets.FORMATS:
        raise InputError(f"Sheets are for {' or '.join(puzzles)}, as one of {', '.join(sheets.FORMATS)}.")
    if day_count is not None and day_count < 1:
        raise InputError("The number of days must be 1 or more.")
    ownership.refuse_sheets_in_site(path)
    game, part = puzzles[puzzle], PartName(SHEETS, puzzle, file_format)
    with _writing(archive, path, takes_over) as (connection, folder):
        series, chosen = series_named(connection, word_list, rules), config.read(connection)
        language = Language(chosen.language, chosen.translation)
        today = game.today(connection, series, clock.now())
        first = first or (today if day_count else date.min)
        last = first + timedelta(min(day_count - 1, (date.max - first).days)) if day_count else date.max
        found = {
            str(sheet.day.day): sheet for sheet in game.sheets(connection, language, series, first, last)
        }
        if puzzle == "bee":
            _warn_of_answerless(connection, series)
        _warn_of_gaps(found, day_count, game.TO_PLAN)
        sections = {day: sheets.section(sheet, file_format, chosen, language) for day, sheet in found.items()}
        others = [day for day in folder.part(part) if not str(first) <= day <= str(last)]
        plan = folder.plan(part, sections, spared=others)
        if not takes_over:
            gone = [change for change in plan.changes if change.change == REMOVED and change.day <= today]
            ownership.refuse_to_lose(connection, folder, gone)
        _warn_of_blocked(connection, game.blocked_words(connection, series, first, last))
        folder.apply(plan)
    return folder.exported


def catch_up(
    archive: Archive, answers_folder: Path | None, site_folder: Path | None, word_list: str | None, rules: str
) -> None:
    """The scheduled job. One folder's trouble does not hold up the other."""
    with recorded(archive, "export") as run:
        with archive.reading() as connection:
            has_bee = bool(word_list or bee.builds(connection))
        steps: list[tuple[Path | None, Callable[..., Exported]]] = [
            (answers_folder, sanalouhos_answers),
            (site_folder, partial(site, word_list=word_list, rules=rules)),
            (answers_folder if has_bee else None, partial(bee_answers, word_list=word_list, rules=rules)),
        ]
        troubles = {}
        for path, step in steps:
            try:
                done = step(archive, path, is_scheduled=True) if path else None
                if done and (done.written or done.removed or done.changed_days):
                    run.note(str(done))
            except ArchiveError as error:
                troubles[str(error)] = error
        fail_if_any(list(troubles.values()))


@contextmanager
def _writing(
    archive: Archive, path: Path, takes_over: bool, is_scheduled: bool = False, total: int | None = None
) -> Iterator[tuple[Connection, Folder]]:
    """The folder is locked before the archive is read, so no export can put an older state over a newer."""
    with (
        progress("Writing files", total) as advance,
        open_folder(path, advance, is_hurried=is_scheduled) as folder,
        archive.reading() as connection,
    ):
        ownership.claim(connection, folder, takes_over=takes_over)
        yield connection, folder


def _warn_of_gaps(found: Mapping[str, Sheet], day_count: int | None, to_plan: str) -> None:
    remedy = f"To get more, run: puzzle-archive {to_plan}"
    if not found:
        raise MissingError(f"The archive has none of the days that were asked for. {remedy}")
    if day_count and len(found) < day_count:
        log.warning("The archive has only %s of the %s days. %s", len(found), day_count, remedy)
    if unsolved := [day for day, sheet in found.items() if not sheet.answers]:
        log.warning("WARNING: no solution is known for %s.", ", ".join(unsolved))


def _warn_of_answerless(connection: Connection, series: Series) -> None:
    if days := ", ".join(map(str, bee_days.answerless(connection, series))):
        remedy = f"Add the list {series.word_list} again, or run: puzzle-archive bee remove DATE --replace"
        log.warning("The Bee of %s is left out, for lack of answers. %s", days, remedy)


def _warn_of_ousted(connection: Connection, series: Series, changes: list[DayChange]) -> None:
    """The days of another list or other rules are still stored, so the site can have them back."""
    ousted = {(change.day, change.old_letters) for change in changes if change.puzzle == "bee"}
    for other in sorted({*bee_days.series_of(connection)} - {series}) if ousted else ():
        if count := len(bee_days.published(connection, other, clock.now()).items() & ousted):
            log.warning(
                "WARNING: the site no longer has %s of the Bee. To bring them back, export with: "
                "--words %s --rules %s",
                *(plural(count, "published day"), shlex.quote(other.word_list), other.rules),
            )


def _warn_of_blocked(connection: Connection, *found: blocked.ByList) -> None:
    for name in sorted(set().union(*found)):
        if count := len({word for by_list in found for word in by_list.get(name, ())}):
            remedy = (
                f"To remove them, run: puzzle-archive words edit {shlex.quote(name)} --family-safe"
                if words.find(connection, name)
                else "That list is not stored. To remove them, add it under that name with --family-safe."
            )
            what = plural(count, "blocked word")
            log.warning("This export publishes %s (slurs or obscenities) from %s. %s", what, name, remedy)
