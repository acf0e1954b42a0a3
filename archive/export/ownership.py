"""When an export must leave a folder alone, and what must stay out of a site's folder."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection

from archive.copies import rule
from archive.db import journal
from archive.db.sqlite import address_of
from archive.errors import InputError
from archive.export.folder import Folder, read_manifest
from archive.export.manifest import ANSWERS, MANIFEST, SHEETS, SITE, UNSORTED, days_of
from archive.files import real_path
from archive.state import files as state

_TAKE_OVER = "To give it to this archive all the same, run the export command once with --take-over."
_DATABASE_ENDINGS = (".db", ".sqlite", ".sqlite3")


def claim(connection: Connection, folder: Folder, *, takes_over: bool) -> None:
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
        record.entry, record.written_from = entry, None
    record.archive = rule.identity(connection)


def refuse_in_site(path: Path, site: Path | None = None) -> None:
    """For what holds the coming days. `site` is a folder that is about to become one."""
    _refuse_in(SITE, "a site's folder", path, site)


def refuse_where_published(path: Path, site: Path | None = None, answers: Path | None = None) -> None:
    """For a copy of the archive, which must not lie among the answer files either."""
    refuse_in_site(path, site)
    _refuse_in(ANSWERS, "a folder of answer files", path, answers)


def _refuse_in(kind: str, what: str, path: Path, coming: Path | None) -> None:
    """A link that leads into such a folder counts, and so does one that lies in it."""
    spelled, real = Path(os.path.abspath(path)), real_path(path)  # noqa: PTH100 (follows no link)
    for folder in dict.fromkeys([spelled, *spelled.parents, real, *real.parents]):
        parts = read_manifest(folder).parts if os.path.isfile(folder / MANIFEST) else {}  # noqa: PTH113
        if any(name.kind == kind for name in parts) or (coming and real_path(folder) == real_path(coming)):
            raise InputError(
                f"{folder} is {what}, where readers would find the coming days. "
                f"Choose a place outside it for {path.name}."
            )


def refuse_site_over_secrets(site: Path) -> None:
    """For a folder that is no site yet."""
    for file in site.rglob("*"):
        if what := _secret_in(file):
            raise InputError(
                f"{file.parent} holds {what}, from which the site's readers would learn the coming days. "
                "Choose another folder for the site."
            )


def _secret_in(file: Path) -> str | None:
    if file.name == MANIFEST and any(name.kind == SHEETS for name in read_manifest(file.parent).parts):
        return "sheets"
    if file.name == state.MANIFEST and (file.parent / "settings.jsonl").exists():
        return "a state folder's files"
    return (
        f"the archive {file.name}" if file.suffix in _DATABASE_ENDINGS and _is_a_whole_archive(file) else None
    )


def _is_a_whole_archive(file: Path) -> bool:
    """A public copy has no id."""
    address = f"{address_of(real_path(file))}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
        return bool(connection.execute("SELECT 1 FROM settings WHERE name = 'archive_id'").fetchall())
    return False
