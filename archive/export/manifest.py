"""The record that an export keeps in its folder: which files are ours, and which days they publish.

One export writes one *part* of a folder, such as the site. A part is made of *sections*, such as one day.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from archive.files import fingerprint_of

MANIFEST = ".puzzle-archive.json"
FORMAT = 4

SITE, ANSWERS, SHEETS = "site", "answers", "sheets"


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
    bee: tuple[str, ...] | None = None
    """The list and rules of the Bee's answer files."""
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
        return cls(
            value["archive"],
            value.get("entry"),
            value.get("written_from"),
            value["bee"] and tuple(value["bee"]),
            parts,
        )

    def to_json(self) -> str:
        value = vars(self) | {"format": FORMAT, "parts": sorted(self.parts.items())}
        return json.dumps(value, default=str, sort_keys=True, separators=(",", ":"))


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
