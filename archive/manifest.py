"""The record that an export keeps in its folder: which files are ours, and which days they publish.

One export writes one *part* of a folder, such as the site. A part is made of *sections*, such as one day.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from archive.errors import ArchiveError
from archive.files import fingerprint_of
from archive.listings import LISTINGS

MANIFEST = ".puzzle-archive.json"
FORMAT = 4

SITE = "site"
ANSWERS = "answers"
SHEETS = "sheets"


class PartName(NamedTuple):
    kind: str
    game: str = ""
    file_format: str = ""
    size: int = 0


UNSORTED = PartName("unsorted")
"""The files of a folder whose record is too old to tell their days. They go to whoever takes it over."""


class Published(NamedTuple):
    """A day as its files show it."""

    game: str
    day: date
    puzzle: str
    answers: str
    """See `fingerprint_of_words`. Empty if it is not known."""


class Record(NamedTuple):
    """A section as it was written. One that has no fingerprint is to be written again."""

    files: list[str]
    day: Published | None = None
    fingerprint: str = ""
    size: int = 0
    checksum: int = 0


Part = dict[str, Record]


@dataclass
class Manifest:
    archive: str | None = None
    """A fingerprint of the id of the archive that owns the folder."""
    entry: str | None = None
    """The last entry of its journal, once it had written here."""
    written_from: str | None = None
    """The entry before that, if the last one only says that this export published a day."""
    origins: dict[str, list[str]] = field(default_factory=dict)
    """These are the list and the rules of a game's answer files, where those are not by day."""
    parts: dict[PartName, Part] = field(default_factory=dict)

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "Manifest":
        if "format" not in value:
            files = [name for part in value["parts"].values() for name in part["files"]]
            return cls(parts={UNSORTED: {"": Record(files)}})
        parts = {
            PartName(*name): {key: _record(*row) for key, row in part.items()}
            for name, part in value["parts"]
        }
        if value["format"] == 3:  # outside a site, it took only some of a day's words for its answers
            parts |= {name: _without_answers(part) for name, part in parts.items() if name.kind != SITE}
        origins = {game: list(value[game]) for game in LISTINGS if value.get(game)}
        return cls(value["archive"], value.get("entry"), value.get("written_from"), origins, parts)

    def to_json(self) -> str:
        value = vars(self) | self.origins | {"format": FORMAT, "parts": sorted(self.parts.items())}
        del value["origins"]
        return json.dumps(value, default=str, sort_keys=True, separators=(",", ":"))


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.exists():
        return Manifest()
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        value = json.loads(path.read_bytes())
        if value.get("format", 0) > FORMAT:
            raise ArchiveError(f"{folder} was written by a newer release. Install a newer puzzle-archive.")
        found = Manifest.from_json(value)
        names = "\n" + "\n".join(files_of(*found.parts.values())) + "\n"
        if not any(way_out in names for way_out in ("\n/", "\\", ":", "../", "..\n", "\0")):
            return found
    raise ArchiveError(f"{path} is damaged. Export to a new or empty folder.")


def files_of(*parts: Part) -> list[str]:
    return [name for part in parts for record in part.values() for name in record.files]


def days_of(*parts: Part) -> set[Published]:
    return {record.day for part in parts for record in part.values() if record.day}


def fingerprint_of_words(words: Iterable[str]) -> str:
    """Every release must give the same, or its first export would name every day as changed."""
    return fingerprint_of(" ".join(sorted(set(words))))


def _without_answers(part: Part) -> Part:
    return {key: one._replace(day=one.day and one.day._replace(answers="")) for key, one in part.items()}


def _record(files: list[str], day: list[str] | None, *written: Any) -> Record:
    return Record(files, Published(day[0], date.fromisoformat(day[1]), *day[2:]) if day else None, *written)
