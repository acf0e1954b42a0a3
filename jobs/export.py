"""Write answer files and the site. A folder is locked before the archive is read, so that no export can put
an older state over a newer one."""

import logging
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from archive.bee import STANDARD_SIZE
from archive.db import Archive
from archive.db.bee_days import Series
from archive.errors import ArchiveError, InputError, MissingError
from archive.export import answers, blocked
from archive.export.folder import Exported, Folder, open_folder
from archive.export.ownership import claim
from archive.export.site import export_site
from archive.formatting import plural
from archive.query import bee, bee_days, words
from archive.words import ENGLISH
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.runtime.runs import fail_if_any, is_unattended, recorded
from jobs.words import resolve

log = logging.getLogger(__name__)

_BEE_DAY = re.compile(r"bee/\d{4}-\d\d-\d\d\.html")


def bee_answers(
    archive: Archive,
    path: Path,
    file_format: str = "text",
    word_list: str | None = None,
    rules: str = "online",
    size: int = STANDARD_SIZE,
    *,
    takes_over: bool = False,
) -> Exported:
    with archive.reading() as connection:
        total = resolve.built(connection, word_list, rules, size).puzzle_count
    with _writing(archive, path, takes_over, total) as (connection, folder):
        build = resolve.built(connection, word_list, rules, size)
        _warn(connection, folder, lambda: blocked.in_bee_answers(connection, build))
        # The scheduler's folder follows what it is told to publish, but the default rules oust no others.
        is_told = rules != "online" or str(folder.manifest["owner"]).endswith("online rules")
        replaces_bee = takes_over or (is_unattended.get() and is_told)
        answers.export_bee(connection, build, folder, file_format, replaces_bee=replaces_bee)
    return folder.exported


def sanalouhos_answers(
    archive: Archive, path: Path, file_format: str = "text", *, takes_over: bool = False
) -> Exported:
    with _writing(archive, path, takes_over) as (connection, folder):
        _warn(connection, folder, lambda: blocked.in_sanalouhos(connection, clock.helsinki_today()))
        answers.export_sanalouhos(connection, folder, file_format, clock.helsinki_today())
    return folder.exported


def site(
    archive: Archive,
    path: Path,
    word_list: str | None = None,
    rules: str = "online",
    size: int = STANDARD_SIZE,
    *,
    takes_over: bool = False,
) -> Exported:
    with _writing(archive, path, takes_over) as (connection, folder):
        name = word_list or words.default_name(connection)
        try:
            build = resolve.built(connection, word_list, rules, size)
        except (MissingError, InputError) as error:
            if word_list and not bee_days.series_of(connection, word_list):  # days outlive their list
                raise
            build = None
            _tell(folder, partial(log.warning, "The site has no Bee puzzles to look up. %s", error))
        series = Series(build.word_list if build else name, rules)
        _warn(connection, folder, lambda: blocked.in_site(connection, build, series, clock.local_today()))
        before = folder.names()
        export_site(connection, build, series, folder, clock.now())
        if gone := [name for name in before - folder.names() if _BEE_DAY.fullmatch(name)]:
            log.warning(
                "WARNING: the site no longer has %s of the Bee, as it shows those of %s under %s rules. To "
                "bring them back, give the earlier --words and --rules, or use words default --keep-days.",
                *(plural(len(gone), "published day"), *series),
            )
    return folder.exported


def catch_up(
    archive: Archive, answers_folder: Path | None, site_folder: Path | None, word_list: str | None, rules: str
) -> None:
    """The scheduled job. One folder's trouble does not hold up the other."""
    with recorded(archive, "export") as run:
        with archive.reading() as connection:
            has_bee = bool(word_list or bee.builds(connection))
        steps: list[tuple[Path | None, Callable[[Archive, Path], Exported]]] = [
            (answers_folder, sanalouhos_answers),
            (site_folder, partial(site, word_list=word_list, rules=rules)),
            (answers_folder if has_bee else None, partial(bee_answers, word_list=word_list, rules=rules)),
        ]
        troubles = {}
        for path, step in steps:
            try:
                if path and ((exported := step(archive, path)).written or exported.removed):
                    run.note(str(exported))
            except ArchiveError as error:
                troubles[str(error)] = error
        fail_if_any(list(troubles.values()))


def _warn(connection: Connection, folder: Folder, find: Callable[[], blocked.ByList]) -> None:
    def warn() -> None:
        for name, found in find().items():
            if found and (stored := words.find(connection, name)) and stored.recipe.alphabet == ENGLISH:
                log.warning(
                    "This export publishes %s (slurs or obscenities) from %s. To remove them, run: "
                    "puzzle-archive words edit %s --family-safe",
                    *(plural(len(found), "blocked word"), name, shlex.quote(name)),
                )

    _tell(folder, warn)


def _tell(folder: Folder, say: Callable[[], None]) -> None:
    """The scheduler says it only when it has something to write."""
    if is_unattended.get():
        folder.before_writing.append(say)
    else:
        say()


@contextmanager
def _writing(
    archive: Archive, path: Path, takes_over: bool, total: int | None = None
) -> Iterator[tuple[Connection, Folder]]:
    with (
        progress("Writing files", total) as advance,
        open_folder(path, advance, is_hurried=is_unattended.get()) as folder,
        archive.reading() as connection,
    ):
        claim(connection, folder, takes_over=takes_over)
        yield connection, folder
