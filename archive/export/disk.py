"""Read, write and remove the files of an export folder, each in one step."""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath

from archive.files import clear_drafts, write_file
from archive.manifest import MANIFEST, Record

_MANY_FILES = 10_000


class Disk:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._made_folders = {""}
        manifest = path / MANIFEST
        self._recorded_at = manifest.stat().st_mtime_ns if manifest.exists() else 0

    @cached_property
    def present(self) -> set[str]:
        """These names were at the top of the folder before anything was written."""
        return set(os.listdir(self._path))  # noqa: PTH208 (ten times as fast)

    def is_intact(self, record: Record) -> bool:
        try:
            return sum(checksum(name, self._read(name)) for name in record.files) == record.checksum
        except OSError:
            return False

    def looks_intact(self, record: Record) -> bool:
        """Go by the files' sizes and times. Of a very large section, see only that the files are there."""
        if len(record.files) > _MANY_FILES:
            return self.present.issuperset(record.files)
        try:
            found = [os.stat(f"{self._path}/{name}") for name in record.files]  # noqa: PTH116
        except OSError:
            return False
        is_untouched = all(file.st_mtime_ns <= self._recorded_at for file in found)
        return is_untouched and sum(file.st_size for file in found) == record.size

    def read(self, name: str) -> bytes | None:
        try:
            return self._read(name)
        except FileNotFoundError:
            return None

    def write(self, name: str, data: bytes) -> bool:
        """Return whether the file was different."""
        if self.read(name) == data:
            return False
        parent = name.rpartition("/")[0]
        if parent not in self._made_folders:
            (self._path / parent).mkdir(parents=True, exist_ok=True)
            self._made_folders.add(parent)
        write_file(self._path / name, data, follows_link=False)
        return True

    def remove(self, name: str) -> bool:
        """Remove a file, and the folders that this empties. Return whether it was there."""
        self._made_folders = {""}
        was_there = os.path.lexists(self._path / name)
        (self._path / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (self._path / parent).rmdir()
        return was_there

    def clear_drafts(self, beside: Iterable[str]) -> None:
        """Remove what a killed export left at the top, and in the folders of these files."""
        clear_drafts(self._path, self.present)
        for folder in {name.rpartition("/")[0] for name in beside} - {""}:
            clear_drafts(self._path / folder)

    def _read(self, name: str) -> bytes:
        with open(f"{self._path}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (twice as fast)
            return file.read()


def checksum(name: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(name.encode()))
