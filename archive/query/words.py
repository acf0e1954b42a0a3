"""Questions about stored word lists."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, func, select

from archive.db import settings
from archive.db.words import word_lists, words
from archive.errors import MissingError
from archive.words import Alphabet, Recipe, WordList
from archive.words.blocklist import blocked_words
from archive.words.stock import STOCK_LISTS


@dataclass(frozen=True)
class StoredList:
    """All about a stored list but its words."""

    id: int
    name: str
    source: str
    source_digest: str
    digest: str
    word_count: int
    skipped: dict[str, int]
    recipe: Recipe


def stored_lists(connection: Connection) -> list[StoredList]:
    return [_stored(row) for row in connection.execute(select(word_lists).order_by(word_lists.c.name))]


def find(connection: Connection, name: str) -> StoredList | None:
    if not name.isprintable():
        return None
    row = connection.execute(select(word_lists).where(word_lists.c.name == name)).first()
    return None if row is None else _stored(row)


def require(connection: Connection, name: str | None = None) -> StoredList:
    """The list called `name`, or the default one."""
    stored = find(connection, name or default_name(connection))
    if stored is None and name is None:
        raise MissingError("The archive has no Bee puzzles yet. Make them: puzzle-archive build")
    if stored is None:
        message = f"The archive has no word list called {name!r}. See: puzzle-archive words list"
        if name in STOCK_LISTS:
            message += f"\nTo store this stock list: puzzle-archive words add {name}"
        raise MissingError(message)
    return stored


def default_name(connection: Connection) -> str:
    """The list that the Bee uses unless told otherwise."""
    return settings.get(connection, settings.DEFAULT_WORD_LIST) or "scowl"


def load(connection: Connection, stored: StoredList) -> WordList:
    joined = select(func.aggregate_strings(words.c.word, " ")).where(words.c.word_list_id == stored.id)
    entries = tuple(sorted(connection.execute(joined).scalar_one().split()))
    return WordList(stored.name, entries, stored.recipe, stored.source, stored.source_digest, stored.skipped)


def letters_of(connection: Connection, name: str | None) -> str:
    """A list's alphabet, if it is stored."""
    stored = find(connection, name or "")
    return stored.recipe.alphabet.letters if stored else ""


def credit_by_list(connection: Connection) -> dict[str, str]:
    """Also of removed lists, whose boards and days live on."""
    rows = connection.execute(
        select(settings.settings).where(settings.settings.c.name.startswith(settings.CREDIT_OF))
    )
    removed = {name.removeprefix(settings.CREDIT_OF): credit for name, credit in rows}
    return removed | {stored.name: stored.recipe.credit for stored in stored_lists(connection)}


def blocked_in(connection: Connection, stored: StoredList) -> set[str]:
    query = select(words.c.word).where(words.c.word_list_id == stored.id, words.c.word.in_(blocked_words()))
    return set(connection.scalars(query))


def _stored(row: Row[Any]) -> StoredList:
    named = (row.included, row.excluded, row.added, row.dropped)
    include, exclude, added, dropped = (tuple(text.split()) for text in named)
    reading = (Alphabet(row.alphabet), row.fold_accents, include, exclude, row.word_column)
    recipe = Recipe(*reading, row.is_family_safe, added, dropped, row.credit)
    skipped = json.loads(row.skipped)
    return StoredList(
        row.id, row.name, row.source, row.source_digest, row.digest, row.word_count, skipped, recipe
    )
