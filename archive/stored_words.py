"""Questions about stored word lists."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from archive.db import settings
from archive.db.words import KEPT_OF_REMOVED, word_lists, words
from archive.errors import MissingError
from archive.words import Alphabet, Recipe, WordList
from archive.words.blocklist import blocked_words
from archive.words.stock import DEFAULT_LIST, STOCK_LISTS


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
    learned_from: str = ""

    def is_from(self, origin: str) -> bool:
        """A list that was restored from a dump knows its file by name alone."""
        return self.source == origin or (self.source not in STOCK_LISTS and self.source == Path(origin).name)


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
    if stored is None and name is None and (gone := settings.get(connection, settings.DEFAULT_WORD_LIST)):
        raise MissingError(
            f"The default list, {gone}, is removed. Choose another: puzzle-archive words default NAME"
        )
    if stored is None and name is None:
        raise MissingError("The archive has no word list yet. To begin: puzzle-archive build")
    if stored is None:
        message = f"The archive has no word list called {name!r}. See: puzzle-archive words list"
        if name in STOCK_LISTS:
            message += f"\nTo store this stock list: puzzle-archive words add {name}"
        raise MissingError(message)
    return stored


def default_name(connection: Connection) -> str:
    """Name the list that is used where no other is chosen."""
    return settings.get(connection, settings.DEFAULT_WORD_LIST) or DEFAULT_LIST


def load(connection: Connection, stored: StoredList) -> WordList:
    joined = select(func.aggregate_strings(words.c.word, " ")).where(words.c.word_list_id == stored.id)
    entries = tuple(sorted(connection.execute(joined).scalar_one().split()))
    marked = connection.execute(select(word_lists.c.unfit).where(word_lists.c.id == stored.id)).scalar_one()
    return WordList(
        *(stored.name, entries, stored.recipe, stored.source, stored.source_digest, stored.skipped),
        scores=_by_word(connection, stored, "score"),
        unfit=frozenset(marked.split()),
        learned_from=stored.learned_from,
    )


def frequencies(connection: Connection, stored: StoredList) -> dict[str, float]:
    """Each word's Zipf frequency as it was stored. Empty if the list has none."""
    return _by_word(connection, stored, "frequency")


def has_frequencies(connection: Connection, name: str) -> bool:
    """A list has them for all its words or for none, so one word tells."""
    list_id = select(word_lists.c.id).where(word_lists.c.name == name).scalar_subquery()
    return (
        connection.scalar(select(words.c.frequency).where(words.c.word_list_id == list_id).limit(1))
        is not None
    )


def letters_of(connection: Connection, name: str | None) -> str:
    """A list's alphabet, if it is stored."""
    stored = find(connection, name or "")
    return stored.recipe.alphabet.letters if stored else ""


def credit_by_list(connection: Connection) -> dict[str, str]:
    """Also of removed lists, whose boards and days live on."""
    return _by_list(connection, "credit")


def stock_by_list(connection: Connection) -> dict[str, str]:
    """The stock list that each list came from, or "". Also of removed lists."""
    return _by_list(connection, "stock")


def language_of(connection: Connection, name: str) -> str:
    """Also of a removed list. "" if it is not known."""
    return _by_list(connection, "language").get(name, "")


def named_words(connection: Connection, name: str) -> set[str]:
    """Those that the owner added to a list by name. Also of a removed list."""
    return set(_by_list(connection, "named").get(name, "").split())


def dropped_words(connection: Connection, name: str) -> set[str]:
    """Give those that the owner has ruled out of a list, also of a removed one."""
    ruled_out = " ".join(_by_list(connection, column).get(name, "") for column in ("dropped", "excluded"))
    return set(ruled_out.split()) - set(_by_list(connection, "added").get(name, "").split())


def recipe_of(connection: Connection, name: str) -> Recipe:
    """A day outlives its list. Its words are then only put in lower case."""
    stored = find(connection, name)
    return stored.recipe if stored else Recipe()


def frequencies_among(connection: Connection, wanted: Collection[str], *names: str) -> dict[str, float]:
    """Of a day's words, in the first of these lists that is stored."""
    stored = next(filter(None, (find(connection, name) for name in names)), None)
    if stored is None:
        return {}
    alphabet = stored.recipe.alphabet
    wanted = set(wanted)
    has_their_letters = words.c.mask.in_({alphabet.mask(word) for word in wanted if alphabet.spells(word)})
    found = _by_word(connection, stored, "frequency", has_their_letters)
    return {word: frequency for word, frequency in found.items() if word in wanted}


def blocked_in(connection: Connection, stored: StoredList) -> set[str]:
    is_blocked = words.c.word.in_(blocked_words(stored.recipe.language))
    return set(connection.scalars(select(words.c.word).where(words.c.word_list_id == stored.id, is_blocked)))


def _by_word(
    connection: Connection, stored: StoredList, column: str, *where: ColumnElement[bool]
) -> dict[str, Any]:
    value = words.c[column]
    query = select(words.c.word, value).where(words.c.word_list_id == stored.id, value.is_not(None), *where)
    return dict(map(tuple, connection.execute(query)))


def _by_list(connection: Connection, column: str) -> dict[str, str]:
    prefix = KEPT_OF_REMOVED[column]
    kept = connection.execute(select(settings.settings).where(settings.settings.c.name.startswith(prefix)))
    removed = {name.removeprefix(prefix): value for name, value in kept}
    return removed | dict(connection.execute(select(word_lists.c.name, word_lists.c[column])).all())


def _stored(row: Row[Any]) -> StoredList:
    recipe = Recipe(
        alphabet=Alphabet(row.alphabet, row.language),
        fold_accents=row.fold_accents,
        include=tuple(row.included.split()),
        exclude=tuple(row.excluded.split()),
        column=row.word_column,
        is_family_safe=row.is_family_safe,
        added=tuple(row.added.split()),
        dropped=tuple(row.dropped.split()),
        credit=row.credit,
        stock=row.stock,
        folds=tuple((written, folded) for written, folded in json.loads(row.folds or "[]")),
        has_heading=row.has_heading,
        min_score=row.min_score,
        named=tuple(row.named.split()),
    )
    origin = (row.source, row.source_digest)
    skipped = json.loads(row.skipped)
    return StoredList(
        row.id, row.name, *origin, row.digest, row.word_count, skipped, recipe, row.learned_from
    )
