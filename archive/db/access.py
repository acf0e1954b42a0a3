"""A SQLite file that is shared between users: one who may not write it, and one who should not have."""

import os
import shutil
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from archive.errors import DatabaseError

_WAL_BYTE = 18
_WAL_MODE = 2


class Snapshot:
    """A private copy of a file, taken while nobody wrote to it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._wal = Path(f"{path}-wal")
        self._taken: tuple[object, tempfile.TemporaryDirectory[str]] | None = None

    def is_in_wal_mode(self) -> bool:
        if self._wal.exists():  # asked first, since closing the file would drop this process's locks on it
            return True
        with suppress(OSError, IndexError), self._path.open("rb") as file:
            return file.read(_WAL_BYTE + 1)[_WAL_BYTE] == _WAL_MODE
        return False

    def take(self) -> Path | None:
        """None while a writer is there."""
        while state := self._quiet_state():
            if self._taken and self._taken[0] == state:
                return Path(self._taken[1].name, "copy.db")
            try:
                folder = tempfile.TemporaryDirectory(prefix="puzzle-archive-")
                shutil.copyfile(self._path, Path(folder.name, "copy.db"))
            except OSError as error:
                raise DatabaseError(
                    f"A user who cannot write {self._path} reads a copy, which could not be made: "
                    f"{error.strerror}. Set TMPDIR, or read a file from: puzzle-archive backup"
                ) from None
            self._taken = state, folder
        return None

    def _quiet_state(self) -> tuple[int, int, int] | None:
        is_in_use = self._wal.exists()
        found = self._path.stat()
        return None if is_in_use else (found.st_ino, found.st_size, found.st_mtime_ns)


def may_write(archive: Path) -> bool:
    return os.access(archive, os.W_OK) and os.access(archive.parent, os.W_OK)


def is_barred(side_file: Path, archive: Path) -> bool:
    """Whether this user or the owner can write the archive, but not this file beside it."""
    try:
        theirs = side_file.stat()
        ours = archive.stat()
    except OSError:
        return False
    if may_write(archive):
        if not os.access(side_file, os.W_OK) and side_file.exists():
            return True
    elif not ours.st_mode & stat.S_IWUSR:
        return False
    shared = stat.S_IWOTH | (stat.S_IWGRP if theirs.st_gid == ours.st_gid else 0)
    return ours.st_uid not in (0, theirs.st_uid) and not theirs.st_mode & shared


def give_to_owner(archive: Path, *paths: Path) -> None:
    """What a run under sudo makes must not lock the archive's owner out. SQLite does the same for its
    files."""
    with suppress(OSError, AttributeError):
        if os.geteuid() == 0:
            owner = archive.stat()
            for path in paths:
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
