"""A folder of exported files, which knows which of its files are ours, and which need no new look.

Its manifest lists the files of each *part*, such as the site or the text files of size 7. A part is made of
*sections*, such as one day. A section is made again only if its fingerprint or its files have changed.
"""

import getpass
import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from filelock import FileLock

from archive.cache import program_digest
from archive.errors import ArchiveError
from archive.files import clear_drafts, real_path, write_file
from archive.formatting import plural

MANIFEST = ".puzzle-archive.json"
_MANY_FILES = 10_000


@dataclass
class Exported:
    folder: str
    written: int = 0
    unchanged: int = 0
    removed: int = 0

    def __str__(self) -> str:
        counts = (
            f"{plural(self.written, 'file')} written, {self.unchanged:,} unchanged, {self.removed:,} removed"
        )
        return f"{self.folder}: {counts}."


class Files(NamedTuple):
    names: Collection[str]
    texts: Iterable[tuple[str, str | bytes]]
    """Each name with its text, made as late as need be."""

    @classmethod
    def of(cls, texts: Mapping[str, str | bytes]) -> "Files":
        return cls(texts.keys(), texts.items())


class Day(NamedTuple):
    """A day that a section publishes. It has changed when its letters or its answers have."""

    puzzle: str
    day: date
    letters: str
    answers: Callable[[], Iterable[str]]
    """Its words, in any order. They are asked for only when the section is made again."""


class Section(NamedTuple):
    content: object
    """All that its files depend on, as a value with a telling `repr`."""
    make: Callable[[], Files]
    day: Day | None = None


class Folder:
    """A file is listed before it is written and replaced in one step, so a killed export leaves neither half
    a file nor a file that a rerun does not know to be its own."""

    def __init__(self, path: Path, advance: Callable[[], None], *, is_hurried: bool) -> None:
        """A hurried export sees only that a very large section's files are there, and not if one was
        edited."""
        self.path, self._advance, self._is_hurried = path, advance, is_hurried
        self._prefix = f"{path}/"
        self.manifest = self._read_manifest()
        self._saved = self.manifest | {"parts": dict(self.manifest["parts"])}
        self._saved_at = (path / MANIFEST).stat().st_mtime_ns if self.manifest["parts"] else 0
        self.exported = Exported(str(path))
        self.before_writing: list[Callable[[], None]] = []

    def names(self) -> set[str]:
        return {name for part in self.manifest["parts"].values() for name in part["files"]}

    def export(self, part: str, sections: Mapping[str, Section], *, new_files_first: bool = False) -> None:
        """Bring a part up to date, and last remove its stale files."""
        earlier = self.manifest["parts"].get(part, {"files": []})
        prints = {key: fingerprint_of(program_digest(), section.content) for key, section in sections.items()}
        records = {
            key: record
            for key, record in earlier.get("sections", {}).items()
            if record["fingerprint"] == prints.get(key) and self._is_intact(record)
        }
        kept = [name for record in records.values() for name in record["files"]]
        self.exported.unchanged += len(kept)
        due = {key: section.make() for key, section in sections.items() if key not in records}
        # The names are nearly in order already, which makes this several times as fast as through a set.
        current = sorted(chain(kept, *(files.names for files in due.values())))
        if due:
            while self.before_writing:
                self.before_writing.pop(0)()
            texts = self._checked((text for files in due.values() for text in files.texts), set(current))
            if new_files_first:
                texts = sorted(texts, key=lambda text: (self.path / text[0]).exists())
            self._record(part, sorted({*current, *earlier["files"]}), dict(records))
            sizes = {name: self._write(name, _encoded(text)) for name, text in texts}
            for key, (names, _) in due.items():
                size = sum(sizes[name] for name in names)
                records[key] = {"fingerprint": prints[key], "files": sorted(names), "bytes": size}
        if current != earlier["files"]:
            for name in sorted(set(earlier["files"]).difference(current)):
                self._remove(name)
        self._record(part, current, records)

    def _is_intact(self, record: Mapping[str, Any]) -> bool:
        if self._is_hurried and len(record["files"]) > _MANY_FILES:
            return set(os.listdir(self.path)).issuperset(record["files"])  # noqa: PTH208 (ten times as fast)
        missing_bytes: int = record["bytes"]
        for name in record["files"]:
            try:
                file = os.stat(self._prefix + name)  # noqa: PTH116
            except OSError:
                return False
            if file.st_mtime_ns > self._saved_at:
                return False
            missing_bytes -= file.st_size
        return not missing_bytes

    def _checked(
        self, texts: Iterable[tuple[str, str | bytes]], names: set[str]
    ) -> Iterable[tuple[str, str | bytes]]:
        """Refuse to change a file that no export wrote."""
        present = set(os.listdir(self.path))  # noqa: PTH208
        new = (name for name in names - self.names() if name.partition("/")[0] in present)
        if others := {name for name in new if (self.path / name).exists()}:
            texts = list(texts)
            for name, text in texts:
                if name in others and (self.path / name).read_bytes() != _encoded(text):
                    raise ArchiveError(
                        f"{self.path / name} is not from this export. Move it, or export to another folder."
                    )
        for folder in {name.rpartition("/")[0] for name in names} | {""}:
            clear_drafts(self.path / folder)
        return texts

    def _read_manifest(self) -> dict[str, Any]:
        path = self.path / MANIFEST
        if not path.exists():
            return {"owner": None, "parts": {}}
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            manifest: dict[str, Any] = json.loads(path.read_bytes())
            if "owner" in manifest and all(map(_is_sound, manifest["parts"].values())):
                return manifest
        raise ArchiveError(f"{path} is damaged. Export to a new or empty folder.")

    def _record(self, part: str, names: list[str], sections: Mapping[str, object]) -> None:
        self.manifest["parts"][part] = {"files": names, "sections": sections}
        if self.manifest != self._saved:
            write_file(self.path / MANIFEST, json.dumps(self.manifest, sort_keys=True))
            self._saved = self.manifest | {"parts": dict(self.manifest["parts"])}

    def _write(self, name: str, data: bytes) -> int:
        self._advance()
        path = self.path / name
        with suppress(FileNotFoundError):
            if path.read_bytes() == data:
                self.exported.unchanged += 1
                return len(data)
        if "/" in name:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, data, follows_link=False)
        self.exported.written += 1
        return len(data)

    def _remove(self, name: str) -> None:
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
        lock = FileLock(_lock_file(path))
        path.mkdir(parents=True, exist_ok=True)
        with lock:
            yield Folder(path, advance, is_hurried=is_hurried)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ArchiveError(f"Cannot export to {path}: {cause}.") from error


def fingerprint_of(*content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def _is_sound(part: Mapping[str, Any]) -> bool:
    """Its records are whole, and no name leads out of the folder."""
    joined = "\n" + "\n".join(part["files"]) + "\n"
    is_inside = not any(mark in joined for mark in ("\n/", "\\", ":", "../", "..\n"))
    records = part.get("sections", {}).values()
    return is_inside and all(record.keys() == {"fingerprint", "files", "bytes"} for record in records)


def _lock_file(folder: Path) -> Path:
    """Outside the folder, so that it is not published."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    return Path(tempfile.gettempdir(), f"puzzle-archive-{fingerprint_of(user, real_path(folder))}.lock")


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text
