"""What `--words` means: a stored list's name, else a stock list's name, else a file. Nothing here writes."""

import hashlib
import logging
import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from archive.days import queries
from archive.days.values import Calendar
from archive.db.opening import Target, open_archive
from archive.errors import DatabaseError, InputError, MissingError
from archive.files import real_path
from archive.games import DailyGame
from archive.query import bee, words
from archive.query.words import StoredList
from archive.text import read_bytes
from archive.words import ENGLISH, Alphabet, Recipe, WordList, parse_word_list
from archive.words.edits import carried_over
from archive.words.frequencies import frequencies_of
from archive.words.hunspell import affixes_beside
from archive.words.reader import LARGEST_FILE, stem
from archive.words.stock import SCOWL_FILE, STOCK_LISTS, credit_for, stock_of

log = logging.getLogger(__name__)

Found = TypeVar("Found")


@dataclass(frozen=True)
class Choice:
    """`--words` as it was typed."""

    typed: str | None = None
    """None for the archive's default list."""
    alphabet: Alphabet = ENGLISH
    """The one that the puzzle reads a file in."""
    replaces_list: bool = False
    """Whether a file may take its name from a stored list of another source."""


@dataclass(frozen=True)
class Source:
    """A stock list or a file, and how to read it."""

    origin: str
    """The stock list's name, or the file's absolute path."""
    name: str
    recipe: Recipe

    @classmethod
    def named(cls, typed: str) -> "Source":
        if typed in STOCK_LISTS:
            return cls(typed, typed, Recipe(usual_alphabet(typed)))
        path = os.path.expanduser(typed)  # noqa: PTH111 (Path.expanduser raises on an unknown user)
        if not os.path.lexists(path):
            raise InputError(
                f"{typed!r} is neither a stored word list, a stock one ({', '.join(STOCK_LISTS)}) nor a file."
            )
        name = stem(Path(path))
        return cls(str(real_path(Path(path))), name, Recipe(usual_alphabet(name)))

    def read(self) -> WordList:
        affixes = affixes_beside(Path(self.origin))
        word_list = parse_word_list(self.data(), self.recipe, self.name, self.origin, affixes)
        if self.origin in STOCK_LISTS:
            word_list = replace(word_list, remarks=())
        for remark in word_list.remarks:
            log.warning("%s: %s", Path(self.origin).name, remark)
        own, earned, stock = self.recipe.credit, credit_for(word_list), stock_of(word_list)
        credit = own if earned in own else f"{own} {earned}".strip()
        return replace(
            word_list, recipe=replace(self.recipe, credit=credit, stock=stock.name if stock else "")
        )

    def data(self) -> bytes:
        if self.origin not in STOCK_LISTS:
            return read_bytes(Path(self.origin), LARGEST_FILE)
        if not STOCK_LISTS[self.origin].urls:
            return SCOWL_FILE.read_bytes()
        from jobs.words.downloads import stock_bytes

        return stock_bytes(STOCK_LISTS[self.origin])


def usual_alphabet(name: str, otherwise: Alphabet = ENGLISH) -> Alphabet:
    """A list called `kotus` is Finnish wherever it comes from."""
    stock = STOCK_LISTS.get(name)
    return stock.alphabet if stock and stock.alphabet != ENGLISH else otherwise


def resolve(connection: Connection | None, choice: Choice) -> StoredList | Source:
    """A file that was stored is read by the same recipe, so that words which were excluded stay out."""
    typed = choice.typed
    if typed is None:
        typed = words.default_name(connection) if connection else "scowl"
    if connection and (stored := words.find(connection, typed)):
        return stored
    if connection and choice.typed is None and typed not in STOCK_LISTS:
        return words.require(connection)  # tells that the default list is gone
    source = Source.named(typed)
    if typed in STOCK_LISTS:
        return source
    earlier = _earlier_recipe(connection, source)
    if connection and (namesake := words.find(connection, source.name)):
        source = replace(source, recipe=earlier or carried_over(namesake.recipe, source.recipe))
    if choice.alphabet in (ENGLISH, source.recipe.alphabet):
        return source
    if earlier:  # the same file read as Finnish is another list, and must not change the first
        source = replace(source, name=f"{source.name}-fi")
    recipe = _earlier_recipe(connection, source) or source.recipe
    return replace(source, recipe=replace(recipe, alphabet=choice.alphabet))


def load(connection: Connection | None, choice: Choice) -> WordList:
    found = resolve(connection, choice)
    if isinstance(found, Source):
        return found.read()
    assert connection
    return words.load(connection, found)


def load_with_frequencies(connection: Connection | None, choice: Choice) -> tuple[WordList, dict[str, float]]:
    """A stored list gives the frequencies that were stored with it."""
    word_list, found = load(connection, choice), resolve(connection, choice)
    if connection and isinstance(found, StoredList):
        return word_list, words.frequencies(connection, found)
    return word_list, frequencies_of(word_list)


def with_any_archive(target: Target, read: Callable[[Connection | None], Found]) -> tuple[Found, bool]:
    """For a command that needs no archive. Also says whether the archive, if there is one, could be asked."""
    try:
        with open_archive(target).reading() as connection:
            return read(connection), True
    except MissingError:
        return read(None), True
    except DatabaseError as error:
        log.warning("Going on without the archive's word lists. %s", error)
    return read(None), False


def stored_name(connection: Connection, typed: str | None) -> str | None:
    """For a command that reads stored puzzles, a file stands for the list that was made from it."""
    found = words.require(connection) if typed is None else resolve(connection, Choice(typed))
    if isinstance(found, StoredList):
        return found.name
    made_from_it = [stored for stored in words.stored_lists(connection) if stored.is_from(found.origin)]
    if typed in STOCK_LISTS or not made_from_it:
        return None
    stored = min(made_from_it, key=lambda stored: stored.name != found.name)
    if hashlib.sha256(found.data()).hexdigest() != stored.source_digest:
        log.warning("%s has changed since it was stored. To use the new words, run bee build on it.", typed)
    return stored.name


def calendar_named(connection: Connection, game: DailyGame, typed: str | None, rules: str | None) -> Calendar:
    """Days outlive their list, so a name that has a calendar needs no stored list."""
    calendar = queries.find(connection, game, typed, rules)
    if typed and not calendar.id:
        return queries.find(connection, game, stored_name(connection, typed) or typed, rules)
    return calendar


def built(connection: Connection, typed: str | None, rules: str, size: int) -> bee.Build:
    """The stored Bee puzzles of the list."""
    name = stored_name(connection, typed)
    if name is None:
        command = f"puzzle-archive bee build --words {shlex.quote(str(typed))} --rules {rules} --size {size}"
        raise MissingError(f"The archive has no puzzles from {typed}. Make them: {command}")
    return bee.find_build(connection, name, rules, size)


def _earlier_recipe(connection: Connection | None, source: Source) -> Recipe | None:
    stored = words.find(connection, source.name) if connection else None
    return stored.recipe if stored and stored.is_from(source.origin) else None
