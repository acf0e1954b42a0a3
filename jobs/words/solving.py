"""The list for a command that only solves. Reading a list and opening an archive take longer than a board
does, so the result is kept, under the file's content and the archive's state."""

import hashlib
import logging
import marshal
import os
from array import array
from contextlib import suppress
from pathlib import Path

from archive.cache import cache_folder, cached
from archive.errors import ArchiveError
from archive.text import read_bytes
from archive.words import ENGLISH, Alphabet, Recipe, WordList
from archive.words.hunspell import affixes_beside
from archive.words.reader import LARGEST_FILE
from archive.words.stock import STOCK_LISTS

log = logging.getLogger(__name__)

Loaded = tuple[WordList, dict[str, float]]


def load_for_solving(db: str | None, typed: str, alphabet: Alphabet = ENGLISH) -> WordList:
    """It has the name, the words, the alphabet with its language, and the folding."""
    return _load(db, typed, alphabet, for_laying=False)[0]


def load_for_laying(
    db: str | None, typed: str, alphabet: Alphabet = ENGLISH
) -> tuple[WordList, dict[str, float]]:
    """The list, with its scores and unfit words too, and its frequencies if it has any."""
    return _load(db, typed, alphabet, for_laying=True)


def _load(db: str | None, typed: str, alphabet: Alphabet, *, for_laying: bool) -> Loaded:
    made: list[Loaded] = []

    def make() -> bytes | None:
        from jobs.words.resolve import Choice, load, load_with_frequencies, with_any_archive

        choice = Choice(typed, alphabet)
        loaded, is_whole = with_any_archive(
            db,
            lambda found: load_with_frequencies(found, choice) if for_laying else (load(found, choice), {}),
        )
        made.append(loaded)
        is_unchanged = is_whole and _state(db, typed, alphabet) == key
        return _packed(*loaded, for_laying=for_laying) if is_unchanged else None

    key = _state(db, typed, alphabet)
    kept = cached(key + bytes([for_laying]), make) if key else make()
    if made or kept is None:
        return made[0]
    word_list, frequencies = _unpacked(kept)
    for remark in word_list.remarks:
        log.warning("%s: %s", Path(typed).name, remark)
    return word_list, frequencies


def _packed(word_list: WordList, frequencies: dict[str, float], *, for_laying: bool) -> bytes:
    recipe = word_list.recipe
    spelling = (recipe.alphabet.letters, recipe.language, recipe.fold_accents, recipe.folds)
    facts = (dict(word_list.scores), word_list.unfit) if for_laying else ({}, frozenset[str]())
    values = array("d", map(frequencies.__getitem__, word_list.words) if frequencies else ()).tobytes()
    return marshal.dumps(
        (word_list.name, "\n".join(word_list.words), word_list.remarks, spelling, facts, values)
    )


def _unpacked(kept: bytes) -> Loaded:
    name, text, remarks, (letters, language, fold_accents, folds), (scores, unfit), values = marshal.loads(
        kept
    )
    recipe, words = Recipe(Alphabet(letters, language), fold_accents, folds=folds), tuple(text.split("\n"))
    word_list = WordList(name, words, recipe, remarks=remarks, scores=scores, unfit=unfit)
    return word_list, dict(zip(words, array("d", values), strict=False))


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
