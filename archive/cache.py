"""Results kept in the user's cache folder, to save time and for nothing else.

An entry is named after all that it was made from, the program included, and is checked when it is read. So
a stale, damaged or unwritable cache changes no result.
"""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

import platformdirs

from archive.errors import ArchiveError
from archive.files import write_file

MOST_ENTRIES = 24


def cache_folder() -> Path:
    return platformdirs.user_cache_path("puzzle-archive")


def cached(key: bytes, make: Callable[[], bytes]) -> bytes:
    data = recall(key)
    if data is None:
        data = make()
        keep(key, data)
    return data


def recall(key: bytes) -> bytes | None:
    path = _path_of(key)
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[-4:] == _checksum(path.name, memoryview(kept)[:-4]):
            return kept[:-4]
    return None


def keep(key: bytes, data: bytes) -> None:
    path = _path_of(key)
    with suppress(OSError, ArchiveError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, data + _checksum(path.name, data))
        for old in sorted(path.parent.iterdir(), key=lambda entry: entry.stat().st_mtime)[:-MOST_ENTRIES]:
            old.unlink()


def _path_of(key: bytes) -> Path:
    return cache_folder() / "prepared" / hashlib.sha256(program_digest().encode() + key).hexdigest()


@cache
def program_digest() -> str:
    """Changes with any file of the program: its code, templates, scripts, translations and data."""
    digest = hashlib.sha256()
    root = Path(__file__).parent.parent
    for folder, inner, names in chain(os.walk(root / "archive"), os.walk(root / "jobs")):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        for name in sorted(names):
            digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()


def _checksum(name: str, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(name.encode())).to_bytes(4)
