"""The list for a command that only solves. Reading a list and opening an archive take longer than a board
does, so the result is kept, under the file's content and the archive's state."""

import hashlib
import json
import logging
import os
from contextlib import suppress
from pathlib import Path

from archive.cache import cache_folder, cached
from archive.errors import ArchiveError
from archive.text import read_bytes
from archive.words import ENGLISH, Alphabet, Recipe, WordList
from archive.words.reader import LARGEST_FILE
from archive.words.stock import STOCK_LISTS

log = logging.getLogger(__name__)


def load_for_solving(db: str | None, typed: str, alphabet: Alphabet = ENGLISH) -> WordList:
    """It has the name, the words and the alphabet."""
    made: list[WordList] = []

    def make() -> bytes | None:
        from jobs.words.resolve import Choice, load_without_storing

        word_list, is_whole = load_without_storing(db, Choice(typed, alphabet))
        made.append(word_list)
        if not is_whole or _state(db, typed, alphabet) != key:
            return None
        heading = json.dumps([word_list.name, word_list.alphabet.letters, word_list.remarks])
        return "\n".join([heading, *word_list.words]).encode()

    key = _state(db, typed, alphabet)
    kept = cached(key, make) if key else make()
    if made or kept is None:
        return made[0]
    heading, *words = kept.decode().split("\n")
    name, letters, remarks = json.loads(heading)
    for remark in remarks:
        log.warning("%s: %s", Path(typed).name, remark)
    return WordList(name, tuple(words), Recipe(Alphabet(letters)))


def _state(db: str | None, typed: str, alphabet: Alphabet) -> bytes | None:
    """All that the list depends on. None for a server or an archive in use, which may change unseen."""
    target = db or os.environ.get("PUZZLE_ARCHIVE_DB") or "puzzles.db"
    with suppress(OSError, RuntimeError, ValueError, ArchiveError):
        archive = Path(target).expanduser().resolve()
        source = (
            cache_folder() / f"{typed}.txt" if typed in STOCK_LISTS else Path(typed).expanduser().resolve()
        )
        wal, is_a_pipe = Path(f"{archive}-wal"), source.exists() and not source.is_file()
        if ":" in target or "=" in target or is_a_pipe or (wal.exists() and wal.stat().st_size):
            return None
        found = archive.stat() if archive.exists() else None
        stamp = found and (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
        content = source.exists() and hashlib.sha256(read_bytes(source, LARGEST_FILE)).hexdigest()
        return repr((typed, alphabet, archive, stamp, source, content)).encode()
    return None
