"""What `--words` means: a stored list's name, else a stock list's name, else a file. Nothing here writes."""

import hashlib
import logging
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from archive import stored_words
from archive.days import calendars
from archive.days.values import Calendar
from archive.db.opening import Target, open_archive
from archive.errors import DatabaseError, InputError, MissingError
from archive.files import real_path
from archive.games import DailyGame
from archive.stored_words import StoredList
from archive.text import read_bytes
from archive.words import ENGLISH, Alphabet, Recipe, WordList, parse_word_list
from archive.words.edits import carried_over
from archive.words.frequencies import frequencies_of
from archive.words.hunspell import affixes_beside
from archive.words.reader import LARGEST_FILE, stem
from archive.words.stock import DEFAULT_LIST, STOCK_LISTS, credit_for, stock_of
from archive.words.telling import check_language

log = logging.getLogger(__name__)

Found = TypeVar("Found")


def _by_way_of_words_add(message: str) -> str:
    return re.sub(r"(?<= )--[a-z-]+", r"words add \g<0>", message)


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

    def read(self, advise: Callable[[str], str] = _by_way_of_words_add) -> WordList:
        """`advise` rewords the reader's messages, which name the options of `words add`."""
        affixes = affixes_beside(Path(self.origin))
        try:
            word_list = parse_word_list(self.data(), self.recipe, self.name, self.origin, affixes)
        except InputError as error:
            raise type(error)(advise(str(error))) from error
        if self.origin in STOCK_LISTS:
            word_list = replace(word_list, remarks=())
        for remark in word_list.remarks:
            log.warning("%s: %s", Path(self.origin).name, advise(remark))
        own = self.recipe.credit
        earned = credit_for(word_list)
        stock = stock_of(word_list)
        credit = own if earned in own else f"{own} {earned}".strip()
        remarks = tuple(map(advise, word_list.remarks))
        return replace(
            word_list,
            remarks=remarks,
            recipe=replace(self.recipe, credit=credit, stock=stock.name if stock else ""),
        )

    def data(self) -> bytes:
        if self.origin not in STOCK_LISTS:
            return read_bytes(Path(self.origin), LARGEST_FILE)
        if not STOCK_LISTS[self.origin].urls:
            return STOCK_LISTS[self.origin].shipped()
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
        typed = stored_words.default_name(connection) if connection else DEFAULT_LIST
    if connection and (stored := stored_words.find(connection, typed)):
        return stored
    if connection and choice.typed is None and typed not in STOCK_LISTS:
        return stored_words.require(connection)  # tells that the default list is gone
    source = Source.named(typed)
    if typed in STOCK_LISTS:
        return source
    earlier = _earlier_recipe(connection, source)
    if connection and (namesake := stored_words.find(connection, source.name)):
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
    return stored_words.load(connection, found)


def load_to_lay(connection: Connection | None, choice: Choice) -> tuple[WordList, dict[str, float]]:
    """Give a list with its frequencies. A stored one has those that were stored with it."""
    found = resolve(connection, choice)
    word_list = load(connection, choice)
    if connection and isinstance(found, StoredList):
        return word_list, stored_words.frequencies(connection, found)
    if not (connection and stored_words.find(connection, found.name)):
        check_language(word_list)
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
    found = stored_words.require(connection) if typed is None else resolve(connection, Choice(typed))
    if isinstance(found, StoredList):
        return found.name
    made_from_it = [
        stored for stored in stored_words.stored_lists(connection) if stored.is_from(found.origin)
    ]
    if typed in STOCK_LISTS or not made_from_it:
        return None
    stored = min(made_from_it, key=lambda stored: stored.name != found.name)
    if hashlib.sha256(found.data()).hexdigest() != stored.source_digest:
        log.warning("%s has changed since it was stored. To use the new words, add it again.", typed)
    return stored.name


def calendar_named(connection: Connection, game: DailyGame, typed: str | None, rules: str | None) -> Calendar:
    """Days outlive their list, so a name that has a calendar needs no stored list."""
    if typed and not calendars.named(connection, game, typed, None).id:
        typed = stored_name(connection, typed) or typed
    return calendars.named(connection, game, typed, rules)


def _earlier_recipe(connection: Connection | None, source: Source) -> Recipe | None:
    stored = stored_words.find(connection, source.name) if connection else None
    return stored.recipe if stored and stored.is_from(source.origin) else None
