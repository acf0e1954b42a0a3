"""A folder of exported files knows which of its files are ours, and which need no new look.

A section is made again only if what it is made from, or one of its files, has changed. A file is listed
before it is written, and is replaced in one step. So a killed export leaves no half of a file, and no file
that the next export does not know to be its own.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from archive import gate
from archive.days.values import Edition
from archive.errors import ArchiveError
from archive.export.changes import Exported, FolderChange, day_changes
from archive.export.disk import Disk, checksum
from archive.export.sections import Files, Section, as_published
from archive.files import lock_file, write_file
from archive.manifest import (
    MANIFEST,
    SITE,
    UNSORTED,
    Part,
    PartName,
    Record,
    days_of,
    files_of,
    read_manifest,
)


class Plan(NamedTuple):
    """It takes this to bring a part up to date."""

    name: PartName
    part: Part
    """The part will be this, but for the sizes and checksums of the sections that are `due`."""
    due: dict[str, Files]
    changes: list[FolderChange]
    editions: dict[str, Edition]


class Folder:
    def __init__(self, path: Path, advance: Callable[[], None], *, is_hurried: bool) -> None:
        """A hurried export goes by how the files look, where another reads them."""
        self.path = path
        self._advance = advance
        self._is_hurried = is_hurried
        self._disk = Disk(path)
        self._saved = read_manifest(path)
        self.manifest = replace(self._saved)
        self.exported = Exported(str(path))
        self.editions: list[Edition] = []
        """The parts that have been written hold these days."""
        self.editions_written: list[Edition] = []

    def part(self, name: PartName) -> Part:
        return self.manifest.parts.get(name, {})

    def plan(self, name: PartName, sections: Mapping[str, Section], spared: Collection[str] = ()) -> Plan:
        """Write nothing yet. The earlier sections that are neither in `sections` nor `spared` are to go."""
        if UNSORTED in self.manifest.parts:
            self.manifest.parts = {name: self.part(UNSORTED)}
        earlier = self.part(name)
        part = {key: earlier[key] for key in spared}
        due = {}
        for key, section in sections.items():
            fingerprint = section.fingerprint
            if key in earlier and self._is_up_to_date(earlier[key], fingerprint):
                part[key] = earlier[key]
                continue
            due[key] = section.make()
            day = as_published(section.edition) if section.edition else None
            part[key] = Record(sorted(due[key].names), day, fingerprint)
        changes = [] if part == earlier else list(day_changes(days_of(earlier), days_of(part)))
        editions = {key: section.edition for key, section in sections.items() if section.edition}
        return Plan(name, part, due, changes, editions)

    def apply(self, plan: Plan) -> None:
        """Write what is due, and last remove the part's stale files."""
        if plan.due or not self._is_hurried:  # a killed export leaves something due
            self._disk.clear_drafts(beside=files_of(self.part(PartName(SITE))))
        part = plan.part | (self._write_due(plan) if plan.due else {})
        if part != self.part(plan.name):
            staying = files_of(*(self.manifest.parts | {plan.name: part}).values())
            for name in sorted(set(files_of(self.part(plan.name))).difference(staying)):
                self.exported.removed += self._disk.remove(name)
        self._save(plan.name, part)
        self.exported.unchanged += sum(len(part[key].files) for key in part.keys() - plan.due.keys())
        self.exported.changed_days += plan.changes
        self.editions += plan.editions.values()
        self.editions_written += [edition for key, edition in plan.editions.items() if key in plan.due]

    def record_entry(self, entry: str | None) -> None:
        """Record the entry in which the archive has noted this export."""
        self.manifest.written_from = self.manifest.entry
        self.manifest.entry = entry
        self._save(PartName(SITE), self.part(PartName(SITE)))

    def _is_up_to_date(self, record: Record, fingerprint: str) -> bool:
        is_intact = self._disk.looks_intact if self._is_hurried else self._disk.is_intact
        return record.fingerprint == fingerprint and is_intact(record)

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
        sizes = {}
        checksums = {}
        for name, data in texts:
            self._write(name, data)
            sizes[name] = len(data)
            checksums[name] = checksum(name, data)
        return {
            key: plan.part[key]._replace(
                size=sum(sizes[name] for name in names), checksum=sum(checksums[name] for name in names)
            )
            for key, (names, _) in plan.due.items()
        }

    def _new_ones_first(self, texts: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
        """In this order no link is ever broken."""
        changed = []
        for name, data in texts:
            if self._disk.read(name) in (None, data):
                yield name, data
            else:
                changed.append((name, data))
        yield from changed

    def _checked(self, plan: Plan) -> Iterable[tuple[str, bytes]]:
        """Give the files that are due. One is refused if it would change a file that no such export wrote."""
        texts: Iterable[tuple[str, bytes]] = (
            (name, text.encode() if isinstance(text, str) else text)
            for files in plan.due.values()
            for name, text in files.texts
        )
        if others := self._other_peoples(plan):
            texts = list(texts)
            for name, data in texts:
                if name in others and self._disk.read(name) != data:
                    hint = " The days of two games cannot share one." if plan.name.game else ""
                    raise ArchiveError(
                        f"{self.path / name} is not from this export. "
                        f"Move it, or export to another folder.{hint}"
                    )
        return texts

    def _other_peoples(self, plan: Plan) -> set[str]:
        """Give those of the plan's files that are there, although no export of its kind wrote them."""
        kind = (plan.name.kind, plan.name.game)
        alike = [part for name, part in self.manifest.parts.items() if (name.kind, name.game) == kind]
        new = set(files_of(plan.part)).difference(files_of(*alike))
        maybe_there = (name for name in new if name.partition("/")[0] in self._disk.present)
        return {name for name in maybe_there if (self.path / name).exists()}

    def _save(self, name: PartName, part: Part) -> None:
        parts = self.manifest.parts | {name: part}
        self.manifest.parts = {key: value for key, value in parts.items() if value}
        if self.manifest != self._saved:
            write_file(self.path / MANIFEST, self.manifest.to_json())
            self._saved = replace(self.manifest)

    def _write(self, name: str, data: bytes) -> None:
        self._advance()
        if self._disk.write(name, data):
            self.exported.written += 1
        else:
            self.exported.unchanged += 1


@contextmanager
def open_folder(
    path: Path, audience: gate.Audience, advance: Callable[[], None], *, is_hurried: bool = False
) -> Iterator[Folder]:
    """Make the folder if need be, and keep other exports out of it meanwhile."""
    try:
        with FileLock(lock_file(path)):
            gate.admit(path, audience)
            path.mkdir(parents=True, exist_ok=True)
            yield Folder(path, advance, is_hurried=is_hurried)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ArchiveError(f"Cannot export to {path}: {cause}.") from error
