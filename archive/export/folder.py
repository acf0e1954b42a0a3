"""A folder of exported files, which knows which of its files are ours."""

import getpass
import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock

from archive.errors import ArchiveError
from archive.files import clear_drafts, write_file
from archive.formatting import plural

MANIFEST = ".puzzle-archive.json"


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


class Folder:
    """The manifest says which list and rules made the files, and lists those of each *part*, such as the
    text files of size 7. A file is listed before it is written and replaced in one step, so a killed export
    leaves neither half a file nor a file that a rerun does not know to be its own."""

    def __init__(self, path: Path, owner: str | None) -> None:
        self._path = path
        self._manifest = self._read_manifest(owner)
        self.exported = Exported(str(path))

    def is_current(self, part: str, fingerprint: str) -> bool:
        """Whether the part was last exported whole from content with this fingerprint, and is still there."""
        record = self._manifest["parts"].get(part, {})
        is_same = record.get("fingerprint") == fingerprint
        return is_same and all((self._path / name).exists() for name in record["files"])

    def export(
        self, part: str, fingerprint: str, names: Iterable[str], files: Iterable[tuple[str, str]]
    ) -> None:
        """Write `files`, which are (name, text) and are all among `names`. Then remove the part's others."""
        parts = self._manifest["parts"]
        current, earlier = set(names), set(parts.get(part, {}).get("files", ()))
        files = self._checked(files, current)
        if not current <= earlier or parts.get(part, {}).get("fingerprint") != fingerprint:
            self._record(part, None, current | earlier)
        for name, text in files:
            if self._write(name, text):
                self.exported.written += 1
            else:
                self.exported.unchanged += 1
        for name in sorted(earlier - current):
            self._remove(name)
        self._record(part, fingerprint, current)

    def _checked(self, files: Iterable[tuple[str, str]], names: set[str]) -> Iterable[tuple[str, str]]:
        """Refuse to change a file that no export wrote."""
        ours = {name for part in self._manifest["parts"].values() for name in part["files"]}
        present = {path.name for path in self._path.iterdir()}
        others = {
            name
            for name in names - ours
            if name.partition("/")[0] in present and (self._path / name).exists()
        }
        if not others:
            return files
        files = list(files)
        for name, text in files:
            if name in others and (self._path / name).read_bytes() != text.encode():
                raise ArchiveError(
                    f"{self._path / name} is not from this export. Move it, or export to another folder."
                )
        return files

    def _read_manifest(self, owner: str | None) -> dict[str, Any]:
        path = self._path / MANIFEST
        if not path.exists():
            return {"owner": owner, "parts": {}}
        try:
            manifest: dict[str, Any] = json.loads(path.read_bytes())
            found = manifest["owner"]
            is_sound = all(_is_inside(name) for part in manifest["parts"].values() for name in part["files"])
        except (ValueError, KeyError, TypeError, AttributeError):
            is_sound = False
        if not is_sound:
            raise ArchiveError(f"{path} is damaged. Export to a new or empty folder.")
        if owner and found and found != owner:
            raise ArchiveError(f"{self._path} holds {found}, not {owner}. Export to another folder.")
        return manifest | {"owner": owner or found}

    def _record(self, part: str, fingerprint: str | None, names: set[str]) -> None:
        self._manifest["parts"][part] = {"fingerprint": fingerprint, "files": sorted(names)}
        self._write(MANIFEST, json.dumps(self._manifest, sort_keys=True))

    def _write(self, name: str, text: str) -> bool:
        path, data = self._path / name, text.encode()
        with suppress(FileNotFoundError):
            if path.read_bytes() == data:
                return False
        if "/" in name:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, data)
        return True

    def _remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            (self._path / name).unlink()
            self.exported.removed += 1
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (self._path / parent).rmdir()


@contextmanager
def open_folder(path: Path, owner: str | None = None) -> Iterator[Folder]:
    """Make the folder if need be, and keep other exports out of it meanwhile. It can have one `owner`."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(_lock_file(path)):
            for folder, _, _ in os.walk(path):
                clear_drafts(Path(folder))
            yield Folder(path, owner)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ArchiveError(f"Cannot export to {path}: {cause}.") from error


def fingerprint_of(*content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def _is_inside(name: str) -> bool:
    return not Path(name).is_absolute() and ".." not in Path(name).parts


def _lock_file(folder: Path) -> Path:
    """Outside the folder, so that it is not published."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    return Path(tempfile.gettempdir(), f"puzzle-archive-{fingerprint_of(user, folder.resolve())}.lock")
