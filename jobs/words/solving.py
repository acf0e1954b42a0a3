"""The list for a command that only solves.

Opening an archive and reading a list take longer than solving a board. So the list is kept in the cache,
under the content of its file and the state of the archive.
"""

import hashlib
import logging
import os
import pickle
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from archive import cache
from archive.errors import ArchiveError
from archive.text import read_bytes
from archive.words import ENGLISH, Alphabet, WordList
from archive.words.hunspell import affixes_beside
from archive.words.reader import LARGEST_FILE
from archive.words.stock import STOCK_LISTS

if TYPE_CHECKING:
    from sqlalchemy import Connection

log = logging.getLogger(__name__)


Loaded = tuple[WordList, dict[str, float]]


def load_for_solving(db: str | None, typed: str, alphabet: Alphabet = ENGLISH) -> WordList:
    """The list, without its scores."""
    return _load(db, typed, alphabet, for_laying=False)[0]


def load_for_laying(db: str | None, typed: str, alphabet: Alphabet = ENGLISH) -> Loaded:
    """The list, and its frequencies if it has any."""
    return _load(db, typed, alphabet, for_laying=True)


def _load(db: str | None, typed: str, alphabet: Alphabet, *, for_laying: bool) -> Loaded:
    state = _state(db, typed, alphabet)
    key = state + bytes([for_laying]) if state else None
    if key and (kept := cache.recall(key)):
        word_list, frequencies = pickle.loads(kept)
        for remark in word_list.remarks:
            log.warning("%s: %s", Path(typed).name, remark)
        return word_list, frequencies
    loaded, could_ask_the_archive = _read(db, typed, alphabet, for_laying=for_laying)
    if key and could_ask_the_archive and _state(db, typed, alphabet) == state:
        cache.keep(key, pickle.dumps(loaded))
    return loaded


def _read(db: str | None, typed: str, alphabet: Alphabet, *, for_laying: bool) -> tuple[Loaded, bool]:
    from jobs.words.resolve import Choice, load, load_to_lay, with_any_archive

    def read(connection: "Connection | None") -> Loaded:
        if for_laying:
            return load_to_lay(connection, Choice(typed, alphabet))
        return replace(load(connection, Choice(typed, alphabet)), scores={}), {}

    return with_any_archive(db, read)


def _state(db: str | None, typed: str, alphabet: Alphabet) -> bytes | None:
    """All that the list depends on. None for a server or an archive in use, which may change unseen."""
    target = db or os.environ.get("PUZZLE_ARCHIVE_DB") or "puzzles.db"
    with suppress(OSError, RuntimeError, ValueError, ArchiveError):
        archive = Path(target).expanduser().resolve()
        source = (
            cache.cache_folder() / f"{typed}.txt"
            if typed in STOCK_LISTS
            else Path(typed).expanduser().resolve()
        )
        wal = Path(f"{archive}-wal")
        is_a_pipe = source.exists() and not source.is_file()
        if ":" in target or "=" in target or is_a_pipe or (wal.exists() and wal.stat().st_size):
            return None
        found = archive.stat() if archive.exists() else None
        stamp = found and (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
        files = (read_bytes(source, LARGEST_FILE), affixes_beside(source)) if source.exists() else ()
        content = [hashlib.sha256(data).hexdigest() for data in files]
        return repr((typed, alphabet, archive, stamp, source, content)).encode()
    return None
