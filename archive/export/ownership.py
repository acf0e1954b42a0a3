"""When an export must leave a folder alone."""

import os
from collections import defaultdict
from datetime import date
from pathlib import Path

from sqlalchemy import Connection

from archive.db import settings
from archive.errors import ArchiveError
from archive.export.changes import DayChange
from archive.export.folder import Folder, read_manifest
from archive.export.manifest import MANIFEST, SHEETS, SITE, PartName, fingerprint_of
from archive.files import real_path
from archive.puzzles import offered


def claim(connection: Connection, folder: Folder, *, takes_over: bool = False) -> None:
    """A folder belongs to the archive that wrote it, and to that archive's backups and copies."""
    archive_id = settings.get(connection, settings.ARCHIVE_ID) or ""
    ours, theirs = fingerprint_of(archive_id), folder.manifest.archive
    if theirs != ours and folder.manifest.parts and not takes_over:
        writer = "from another archive" if theirs else "by an early release, which recorded no days"
        raise ArchiveError(
            f"{folder.path} was written {writer}, and was left alone. Check --db and the "
            "current folder. To give it to this archive, run the export command once with --take-over."
        )
    folder.manifest.archive = ours


def refuse_to_lose(connection: Connection, folder: Folder, changes: list[DayChange]) -> None:
    """After an older backup is restored, the folder may hold the last copy of the days since."""
    known = _ever_stored(connection) if changes else {}
    if lost := [
        f"  {change}\n"
        for change in changes
        if change.old_letters not in known.get((change.puzzle, change.day), ())
    ]:
        raise ArchiveError(
            f"{folder.path} publishes days that this archive has no record of, and was left alone. Is the "
            f"archive an older backup? The export would have done this:\n{''.join(lost)}"
            "Put those days back into the archive, or give them up: run the export once with --take-over."
        )


def refuse_sheets_in_site(path: Path) -> None:
    """A link that leads into a site counts, and so does one that lies in a site."""
    spelled, real = Path(os.path.abspath(path)), real_path(path)  # noqa: PTH100 (follows no link)
    for folder in dict.fromkeys([spelled, *spelled.parents, real, *real.parents]):
        if PartName(SITE) in read_manifest(folder).parts:
            raise ArchiveError(
                f"{folder} is a site's folder, where readers would find the coming days. "
                "Choose a folder outside it."
            )


def refuse_site_over_sheets(path: Path) -> None:
    for file in path.rglob(MANIFEST):
        if any(name.kind == SHEETS for name in read_manifest(file.parent).parts):
            raise ArchiveError(
                f"{file.parent} holds sheets, from which the site's readers would learn the coming days. "
                "Choose another folder for the site."
            )


def _ever_stored(connection: Connection) -> dict[tuple[str, date], list[str]]:
    """By puzzle and day, all the letters that it has had."""
    known = defaultdict(list)
    queries = offered("archive.query.{}", "ever_stored") | offered("archive.query.{}_days", "ever_stored")
    for puzzle, ever_stored in queries.items():
        for day, letters in ever_stored(connection):
            known[puzzle, day].append(letters)
    return known
