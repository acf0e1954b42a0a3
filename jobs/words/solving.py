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

from archive.cache import cache_folder, cached
from archive.errors import ArchiveError
from archive.text import read_bytes
from archive.words import ENGLISH, Alphabet, WordList
from archive.words.frequencies import frequencies_of
from archive.words.hunspell import affixes_beside
from archive.words.reader import LARGEST_FILE, OUTSIDE_ALPHABET, read_word_list
from archive.words.stock import STOCK_LISTS

if TYPE_CHECKING:
    from sqlalchemy import Connection

log = logging.getLogger(__name__)

_JOINING = tuple((sign, "") for sign in " -'’.,!?")

Loaded = tuple[WordList, dict[str, float]]


def load_for_solving(db: str | None, typed: str, alphabet: Alphabet = ENGLISH) -> WordList:
    """The list, without its scores."""
    return _load(db, typed, alphabet, for_laying=False)[0]


def load_for_laying(db: str | None, typed: str, alphabet: Alphabet = ENGLISH) -> Loaded:
    """The list, and its frequencies if it has any."""
    return _load(db, typed, alphabet, for_laying=True)


def load_for_crosswords(db: str | None, typed: str) -> Loaded:
    """A constructors' list has scores. Its phrases are joined, as a crossword has no spaces."""
    word_list, frequencies = load_for_laying(db, typed)
    if not (word_list.scores and word_list.skipped.get(OUTSIDE_ALPHABET)):
        return word_list, frequencies
    if Path(typed).is_file():
        recipe = replace(word_list.recipe, folds=(*word_list.recipe.folds, *_JOINING))
        word_list = replace(read_word_list(typed, recipe, word_list.name), recipe=word_list.recipe)
        frequencies = frequencies_of(word_list)
    if skipped := word_list.skipped.get(OUTSIDE_ALPHABET):
        log.warning(
            "%s: %s of its entries hold other signs than letters, and are not laid.", typed, f"{skipped:,}"
        )
    return word_list, frequencies


def _load(db: str | None, typed: str, alphabet: Alphabet, *, for_laying: bool) -> Loaded:
    made: list[Loaded] = []

    def make() -> bytes | None:
        from jobs.words.resolve import Choice, load, load_with_frequencies, with_any_archive

        def read(connection: "Connection | None") -> Loaded:
            if for_laying:
                return load_with_frequencies(connection, Choice(typed, alphabet))
            return replace(load(connection, Choice(typed, alphabet)), scores={}), {}

        loaded, is_whole = with_any_archive(db, read)
        made.append(loaded)
        return pickle.dumps(loaded) if is_whole and _state(db, typed, alphabet) == key else None

    key = _state(db, typed, alphabet)
    kept = cached(key + bytes([for_laying]), make) if key else make()
    if made or kept is None:
        return made[0]
    word_list, frequencies = pickle.loads(kept)
    for remark in word_list.remarks:
        log.warning("%s: %s", Path(typed).name, remark)
    return word_list, frequencies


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
        files = (read_bytes(source, LARGEST_FILE), affixes_beside(source)) if source.exists() else ()
        content = [hashlib.sha256(data).hexdigest() for data in files]
        return repr((typed, alphabet, archive, stamp, source, content)).encode()
    return None
