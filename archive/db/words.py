"""Stored word lists."""

import json
from itertools import repeat
from typing import TYPE_CHECKING

from sqlalchemy import BigInteger, Boolean, Connection, Integer, Table, UniqueConstraint, select

from archive.db.bulk import insert_rows
from archive.db.schema import TEXT, key, required, tables
from archive.words import WordList

if TYPE_CHECKING:
    from archive.words.arrays import Ints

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
    UniqueConstraint("name"),
)

# Tables that are loaded in bulk have no foreign keys, which PostgreSQL would check row by row.
words = Table(
    "words",
    tables,
    key("word_list_id", Integer),
    key("mask", BigInteger),
    key("word", TEXT),
    sqlite_with_rowid=False,
)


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
    }
    list_id = connection.scalar(select(word_lists.c.id).where(word_lists.c.name == word_list.name))
    if list_id is None:
        list_id = connection.scalar(word_lists.insert().values(values).returning(word_lists.c.id))
    else:
        connection.execute(word_lists.update().where(word_lists.c.id == list_id).values(values))
    assert isinstance(list_id, int)
    return list_id


def replace_words(connection: Connection, list_id: int, word_list: WordList, masks: "Ints") -> None:
    connection.execute(words.delete().where(words.c.word_list_id == list_id))
    order = masks.argsort(kind="stable")
    rows = zip(repeat(list_id), masks[order].tolist(), map(word_list.words.__getitem__, order.tolist()))
    insert_rows(connection, words, rows)


def remove(connection: Connection, list_id: int) -> None:
    connection.execute(words.delete().where(words.c.word_list_id == list_id))
    connection.execute(word_lists.delete().where(word_lists.c.id == list_id))
