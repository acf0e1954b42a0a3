"""A folder belongs to the archive that wrote it, or to its backup or copy."""

import json
import re
from contextlib import suppress

from sqlalchemy import Connection

from archive.db import settings
from archive.errors import ArchiveError
from archive.export.folder import Folder, fingerprint_of
from archive.query import bee, sanalouhos

_DAY_FILE = re.compile(r"(?:sanalouhos/)?(\d{4}-\d\d-\d\d)\.\w+")


def claim(connection: Connection, folder: Folder, *, takes_over: bool = False) -> None:
    archive_id = settings.get(connection, settings.ARCHIVE_ID) or ""
    ours, theirs = fingerprint_of(archive_id), folder.manifest.get("archive")
    if theirs != ours and folder.manifest["parts"] and not takes_over:
        is_upgraded = archive_id.startswith("upgraded-")
        if theirs or not (is_upgraded and _holds_its_content(connection, folder)):
            raise ArchiveError(
                f"{folder.path} was written from another archive, and was left alone. Check --db and the "
                "current folder. To give it to this archive, run the export command once with --take-over."
            )
    folder.manifest["archive"] = ours


def _holds_its_content(connection: Connection, folder: Folder) -> bool:
    """Format 0004 did not name a folder's archive. It is one of that time with the same days and Bee."""
    days = {match[1] for match in map(_DAY_FILE.fullmatch, folder.names()) if match}
    lists = re.findall(r"^the Bee answers of (.*) under", folder.manifest["owner"] or "")
    with suppress(OSError, ValueError):
        page = (folder.path / "bee/index.html").read_text(encoding="utf-8")
        games = re.findall(r'"game": ("(?:[^"\\]|\\.)*")', page)
        lists += [json.loads(game).rpartition("/")[0] for game in games]
    has_days = days <= {str(day) for day, _ in sanalouhos.ever_stored(connection)}
    return has_days and {*lists} <= {build.word_list for build in bee.builds(connection)}
