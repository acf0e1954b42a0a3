"""Stored word lists."""

import json
from collections.abc import Mapping
from itertools import repeat
from typing import TYPE_CHECKING

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Float,
    Integer,
    Table,
    UniqueConstraint,
    select,
)

from archive.db import settings
from archive.db.bulk import insert_rows
from archive.db.schema import TEXT, key, required, tables, view
from archive.words import WordList

if TYPE_CHECKING:
    from archive.words.arrays import Ints

KEPT_OF_REMOVED = {
    column: f"{column} of "
    for column in ("credit", "stock", "language", "named", "added", "dropped", "excluded")
}
"""For each column that outlives its list, the start of the name of the setting that keeps it."""

word_lists = Table(
    "word_lists",
    tables,
    key("id", Integer),
    required("name", TEXT),
    required("source", TEXT),
    required("source_digest", TEXT),
    required("digest", TEXT),
    required("word_count", Integer),
    required("skipped", TEXT),
    required("alphabet", TEXT),
    required("fold_accents", Boolean),
    required("included", TEXT),
    required("excluded", TEXT),
    required("word_column", TEXT),
    required("is_family_safe", Boolean),
    required("added", TEXT),
    required("dropped", TEXT),
    required("credit", TEXT),
    required("language", TEXT),
    required("folds", TEXT),
    required("stock", TEXT),
    required("learned_from", TEXT),
    required("unfit", TEXT),
    Column("has_heading", Boolean),
    Column("min_score", Integer),
    required("named", TEXT),
    UniqueConstraint("name"),
)

# Tables that are loaded in bulk have no foreign keys, which PostgreSQL would check row by row.
words = Table(
    "words",
    tables,
    key("word_list_id", Integer),
    key("mask", BigInteger),
    key("word", TEXT),
    Column("frequency", Float),
    Column("score", Integer),
    sqlite_with_rowid=False,
)
list_words = view("list_words", word_list=TEXT, word=TEXT, frequency=Float, score=Integer)


def save_description(connection: Connection, word_list: WordList) -> int:
    """Store all about a list but its words, and return its id, which a replaced list keeps."""
    recipe = word_list.recipe
    values = {
        "name": word_list.name,
        "source": word_list.source,
        "source_digest": word_list.source_digest,
        "digest": word_list.digest,
        "word_count": len(word_list.words),
        "skipped": json.dumps(word_list.skipped),
        "alphabet": recipe.alphabet.letters,
        "fold_accents": recipe.fold_accents,
        "included": " ".join(recipe.include),
        "excluded": " ".join(recipe.exclude),
        "word_column": recipe.column,
        "is_family_safe": recipe.is_family_safe,
        "added": " ".join(recipe.added),
        "dropped": " ".join(recipe.dropped),
        "credit": recipe.credit,
        "language": recipe.language,
        "folds": json.dumps(recipe.folds, ensure_ascii=False) if recipe.folds else "",
        "stock": recipe.stock,
        "learned_from": word_list.learned_from,
        "unfit": " ".join(sorted(word_list.unfit)),
        "named": " ".join(recipe.named),
        "has_heading": recipe.has_heading,
        "min_score": recipe.min_score,
    }
    list_id = connection.scalar(select(word_lists.c.id).where(word_lists.c.name == word_list.name))
    if list_id is None:
        list_id = connection.scalar(word_lists.insert().values(values).returning(word_lists.c.id))
    else:
        connection.execute(word_lists.update().where(word_lists.c.id == list_id).values(values))
    assert isinstance(list_id, int)
    return list_id


def replace_words(
    connection: Connection,
    list_id: int,
    word_list: WordList,
    masks: "Ints",
    frequencies: Mapping[str, float] | None = None,
) -> None:
    connection.execute(words.delete().where(words.c.word_list_id == list_id))
    order = masks.argsort(kind="stable")
    listed = list(map(word_list.words.__getitem__, order.tolist()))
    facts = (map(known.get, listed) for known in (frequencies or {}, word_list.scores))
    insert_rows(connection, words, zip(repeat(list_id), masks[order].tolist(), listed, *facts))


def remove(connection: Connection, list_id: int) -> None:
    """The list's days and boards live on, so what exports need to know of it is kept."""
    stored = connection.execute(select(word_lists).where(word_lists.c.id == list_id)).mappings().one()
    for column, prefix in KEPT_OF_REMOVED.items():
        settings.put(connection, prefix + stored["name"], stored[column])
    connection.execute(words.delete().where(words.c.word_list_id == list_id))
    connection.execute(word_lists.delete().where(word_lists.c.id == list_id))
