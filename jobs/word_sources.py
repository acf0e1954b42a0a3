"""What `--words` means: a stored list's name, else a stock list's name, else a file. Nothing here writes."""

import hashlib
import logging
import os
import shlex
from pathlib import Path

from sqlalchemy import Connection

from archive.db.opening import Target, open_archive
from archive.errors import DatabaseError, InputError, MissingError
from archive.query import words
from archive.text import read_bytes
from archive.words import ENGLISH, Alphabet, Recipe, WordList, parse_word_list, read_word_list
from archive.words.reader import LARGEST_FILE, stem
from archive.words.stock import SCOWL_FILE, STOCK_LISTS

log = logging.getLogger(__name__)


def identify(spec: str) -> tuple[str, str]:
    """The name that a stock list or a file is stored under, and its source."""
    if spec in STOCK_LISTS:
        return spec, spec
    path = _path(spec)
    if not spec or not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise InputError(
            f"{spec!r} is neither a stored word list, a stock one ({', '.join(STOCK_LISTS)}) nor a file."
        )
    return stem(path), str(path.resolve())


def usual_alphabet(name: str, otherwise: Alphabet = ENGLISH) -> Alphabet:
    """A list called `kotus` is Finnish wherever it comes from."""
    stock = STOCK_LISTS.get(name)
    return stock.alphabet if stock and stock.alphabet != ENGLISH else otherwise


def read(spec: str, recipe: Recipe, name: str) -> WordList:
    """Read a stock list or a file."""
    if spec not in STOCK_LISTS:
        return read_word_list(_path(spec), recipe, name)
    if STOCK_LISTS[spec].url is None:
        return parse_word_list(SCOWL_FILE.read_bytes(), recipe, name, spec)
    from jobs.downloads import stock_bytes

    return parse_word_list(stock_bytes(STOCK_LISTS[spec]), recipe, name, spec)


def stored_name(connection: Connection, spec: str | None) -> str | None:
    """The stored list that `spec` stands for, which for a file is the one made from it."""
    if spec is None:
        return words.require(connection).name
    if words.find(connection, spec):
        return spec
    name, source = identify(spec)
    if spec in STOCK_LISTS:
        return None
    made_from_it = [stored for stored in words.stored_lists(connection) if stored.source == source]
    if not made_from_it:
        return None
    stored = min(made_from_it, key=lambda stored: stored.name != name)
    if hashlib.sha256(read_bytes(_path(spec), LARGEST_FILE)).hexdigest() != stored.source_digest:
        log.warning("%s has changed since it was stored. To use the new words, run bee build on it.", spec)
    return stored.name


def require_stored(connection: Connection, spec: str | None) -> str:
    name = stored_name(connection, spec)
    if name is None:
        command = f"puzzle-archive bee build --words {shlex.quote(str(spec))}"
        raise MissingError(f"The archive has no puzzles from {spec}. Make them: {command}")
    return name


def for_solving(target: Target, spec: str, alphabet: Alphabet = ENGLISH) -> WordList:
    """A list for a command that needs no archive. `alphabet` is the one for a file."""
    try:
        with open_archive(target).reading() as connection:
            if stored := words.find(connection, spec):
                return words.load(connection, stored)
    except MissingError:
        pass
    except DatabaseError as error:
        log.warning("Going on without the archive's word lists. %s", error)
    name, _ = identify(spec)
    return read(spec, Recipe(usual_alphabet(name, alphabet)), name)


def _path(spec: str) -> Path:
    return Path(os.path.expanduser(spec))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
