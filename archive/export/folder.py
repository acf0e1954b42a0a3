"""A folder of exported files, which knows which of its files are ours, and which need no new look.

A section is made again only if what it is made from, or one of its files, has changed. A file is listed
before it is written, and is replaced in one step. So a killed export leaves no half of a file, and no file
that the next export does not know to be its own.
"""

import getpass
import json
import math
import os
import tempfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from filelock import FileLock

from archive.cache import program_digest
from archive.days.editions import Edition
from archive.errors import ArchiveError
from archive.export import manifest
from archive.export.changes import Exported, FolderChange, day_changes
from archive.export.manifest import (
    MANIFEST,
    SITE,
    UNSORTED,
    Part,
    PartName,
    Record,
    days_of,
    files_of,
)
from archive.files import clear_drafts, fingerprint_of, real_path, write_file
from archive.formatting import to_json

_MANY_FILES = 10_000


class Files(NamedTuple):
    names: Collection[str]
    texts: Iterable[tuple[str, str | bytes]]
    """Each name with its text, made as late as need be."""

    @classmethod
    def of(cls, texts: Mapping[str, str | bytes]) -> "Files":
        return cls(texts.keys(), texts.items())

    @classmethod
    def made_by(cls, makers: Mapping[str, Callable[[], str | bytes]]) -> "Files":
        return cls(makers.keys(), ((name, make()) for name, make in makers.items()))


class Section(NamedTuple):
    content: object
    """All that its files depend on, as a value with a telling `repr`."""
    make: Callable[[], Files]
    edition: Edition | None = None
    """The day that it publishes."""

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(program_digest(), self.content)


class Plan(NamedTuple):
    """What it takes to bring a part up to date."""

    name: PartName
    part: Part
    """As it will be, but for the sizes and checksums of the sections that are `due`."""
    due: dict[str, Files]
    changes: list[FolderChange]


class Folder:
    def __init__(self, path: Path, advance: Callable[[], None], *, is_hurried: bool) -> None:
        """A hurried export goes by the files' sizes and times, where another reads them. Of a very large
        section it sees only that the files are there."""
        self.path, self._advance, self._is_hurried = path, advance, is_hurried
        self._saved = read_manifest(path)
        self._saved_at = (path / MANIFEST).stat().st_mtime_ns if self._saved.parts else 0
        self.manifest = replace(self._saved)
        self.exported = Exported(str(path))
        self._made_folders = {""}

    def part(self, name: PartName) -> Part:
        return self.manifest.parts.get(name, {})

    def plan(self, name: PartName, sections: Mapping[str, Section], spared: Collection[str] = ()) -> Plan:
        """Writes nothing. The earlier sections that are neither in `sections` nor `spared` are to go."""
        if UNSORTED in self.manifest.parts:
            self.manifest.parts = {name: self.part(UNSORTED)}
        earlier = self.part(name)
        part, due = {key: earlier[key] for key in spared}, {}
        for key, section in sections.items():
            fingerprint, edition, record = section.fingerprint, section.edition, earlier.get(key)
            if not (record and record.fingerprint == fingerprint and self._is_intact(record)):
                due[key] = section.make()
                record = Record(
                    sorted(due[key].names), as_published(edition) if edition else None, fingerprint
                )
            part[key] = record
        changes = [] if part == earlier else list(day_changes(days_of(earlier), days_of(part)))
        return Plan(name, part, due, changes)

    def apply(self, plan: Plan) -> None:
        """Write what is due, and last remove the part's stale files."""
        if plan.due or not self._is_hurried:  # a killed export leaves something due
            self._clear_drafts()
        part = plan.part | (self._write_due(plan) if plan.due else {})
        if part != self.part(plan.name):
            staying = files_of(*(self.manifest.parts | {plan.name: part}).values())
            for name in sorted(set(files_of(self.part(plan.name))).difference(staying)):
                self._remove(name)
        self._save(plan.name, part)
        self.exported.unchanged += sum(len(part[key].files) for key in part.keys() - plan.due.keys())
        self.exported.changed_days += plan.changes

    def record_entry(self, entry: str | None) -> None:
        """The entry in which the archive has noted this export."""
        self.manifest.written_from, self.manifest.entry = self.manifest.entry, entry
        self._save(PartName(SITE), self.part(PartName(SITE)))

    @cached_property
    def _present(self) -> set[str]:
        return set(os.listdir(self.path))  # noqa: PTH208 (ten times as fast)

    def _clear_drafts(self) -> None:
        clear_drafts(self.path, self._present)
        for folder in {name.rpartition("/")[0] for name in files_of(self.part(PartName(SITE)))} - {""}:
            clear_drafts(self.path / folder)

    def _is_intact(self, record: Record) -> bool:
        if self._is_hurried and len(record.files) > _MANY_FILES:
            return self._present.issuperset(record.files)
        try:
            if self._is_hurried:
                return sum(map(self._size_if_older, record.files)) == record.size
            return sum(_checksum(name, self._read(name)) for name in record.files) == record.checksum
        except OSError:
            return False

    def _size_if_older(self, name: str) -> float:
        """A file that is newer than the manifest has no size that could be right."""
        file = os.stat(f"{self.path}/{name}")  # noqa: PTH116
        return file.st_size if file.st_mtime_ns <= self._saved_at else math.inf

    def _write_due(self, plan: Plan) -> Part:
        texts = self._checked(plan)
        if plan.name.kind == SITE:
            texts = self._new_ones_first(texts)
        # The old days stay on record until the end, so that the rerun of a killed export still names them.
        unfinished = dict(self.part(plan.name))
        for key in plan.due:
            old = unfinished.get(key, plan.part[key])
            unfinished[key] = Record(sorted({*old.files, *plan.part[key].files}), old.day)
        self._save(plan.name, unfinished)
        sizes, checksums = {}, {}
        for name, data in texts:
            self._write(name, data)
            sizes[name], checksums[name] = len(data), _checksum(name, data)
        return {
            key: plan.part[key]._replace(
                size=sum(sizes[name] for name in names), checksum=sum(checksums[name] for name in names)
            )
            for key, (names, _) in plan.due.items()
        }

    def _new_ones_first(self, texts: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
        """So that no link is ever broken."""
        changed = []
        for name, data in texts:
            if (old := self._read_if_there(name)) is None or old == data:
                yield name, data
            else:
                changed.append((name, data))
        yield from changed

    def _checked(self, plan: Plan) -> Iterable[tuple[str, bytes]]:
        """The files that are due. One is refused if it would change a file that no such export wrote."""
        texts: Iterable[tuple[str, bytes]] = (
            (name, text.encode() if isinstance(text, str) else text)
            for files in plan.due.values()
            for name, text in files.texts
        )
        kind = (plan.name.kind, plan.name.game)
        ours = files_of(
            *(part for name, part in self.manifest.parts.items() if (name.kind, name.game) == kind)
        )
        new = (
            name
            for name in set(files_of(plan.part)).difference(ours)
            if name.partition("/")[0] in self._present
        )
        if others := {name for name in new if (self.path / name).exists()}:
            texts = list(texts)
            for name, data in texts:
                if name in others and self._read(name) != data:
                    hint = " The days of two games cannot share one." if plan.name.game else ""
                    raise ArchiveError(
                        f"{self.path / name} is not from this export. "
                        f"Move it, or export to another folder.{hint}"
                    )
        return texts

    def _save(self, name: PartName, part: Part) -> None:
        self.manifest.parts = {
            key: value for key, value in (self.manifest.parts | {name: part}).items() if value
        }
        if self.manifest != self._saved:
            write_file(self.path / MANIFEST, self.manifest.to_json())
            self._saved = replace(self.manifest)

    def _read(self, name: str) -> bytes:
        with open(f"{self.path}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (twice as fast)
            return file.read()

    def _read_if_there(self, name: str) -> bytes | None:
        try:
            return self._read(name)
        except FileNotFoundError:
            return None

    def _write(self, name: str, data: bytes) -> None:
        self._advance()
        if self._read_if_there(name) == data:
            self.exported.unchanged += 1
            return
        if (parent := name.rpartition("/")[0]) not in self._made_folders:
            (self.path / parent).mkdir(parents=True, exist_ok=True)
            self._made_folders.add(parent)
        write_file(self.path / name, data, follows_link=False)
        self.exported.written += 1

    def _remove(self, name: str) -> None:
        self._made_folders = {""}
        with suppress(FileNotFoundError):
            (self.path / name).unlink()
            self.exported.removed += 1
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (self.path / parent).rmdir()


@contextmanager
def open_folder(path: Path, advance: Callable[[], None], *, is_hurried: bool = False) -> Iterator[Folder]:
    """Make the folder if need be, and keep other exports out of it meanwhile."""
    try:
        with FileLock(lock_file(path)):
            path.mkdir(parents=True, exist_ok=True)
            yield Folder(path, advance, is_hurried=is_hurried)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ArchiveError(f"Cannot export to {path}: {cause}.") from error


def lock_file(folder: Path) -> Path:
    """It lies outside the folder, so that it is not published."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    return Path(tempfile.gettempdir(), f"puzzle-archive-{fingerprint_of(user, real_path(folder))}.lock")


def read_manifest(folder: Path) -> manifest.Manifest:
    path = folder / MANIFEST
    if not path.exists():
        return manifest.Manifest()
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        value = json.loads(path.read_bytes())
        if value.get("format", 0) > manifest.FORMAT:
            raise ArchiveError(f"{folder} was written by a newer release. Install a newer puzzle-archive.")
        found = manifest.Manifest.from_json(value)
        names = "\n" + "\n".join(files_of(*found.parts.values())) + "\n"
        if not any(way_out in names for way_out in ("\n/", "\\", ":", "../", "..\n", "\0")):
            return found
    raise ArchiveError(f"{path} is damaged. Export to a new or empty folder.")


def as_published(edition: Edition) -> manifest.Published:
    """What else a day holds, such as clues, counts among its answers."""
    content = [to_json(edition.day.content, compact=True)] if edition.day.content else []
    answers = manifest.fingerprint_of_words([*edition.day.words, *content])
    return manifest.Published(edition.calendar.game, edition.when, edition.day.puzzle, answers)


def _checksum(name: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(name.encode()))
