"""What is known of a list (its language, folding and origin) and of each word (its frequency and score)."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from archive.db.bulk import insert_rows
from archive.words import Alphabet, Recipe, WordList
from archive.words.frequencies import frequencies_of
from archive.words.languages import CODES

revision = "0009"
down_revision = "0008"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

STOCK_CREDITS = {"scowl": "%SCOWL%", "enable1": "%ENABLE, the Enhanced%", "kotus": "%Nykysuomen sanalista%"}
LEARNED = "learned from "

words = sa.Table(
    "words",
    sa.MetaData(),
    sa.Column("word_list_id", sa.Integer),
    sa.Column("mask", sa.BigInteger),
    sa.Column("word", TEXT),
    sa.Column("frequency", sa.Float),
)


def upgrade() -> None:
    for name in ("language", "folds", "stock", "learned_from", "unfit"):
        op.add_column("word_lists", sa.Column(name, TEXT, nullable=False, server_default=""))
    op.add_column("word_lists", sa.Column("has_heading", sa.Boolean))
    op.add_column("word_lists", sa.Column("min_score", sa.Integer))
    op.add_column("words", sa.Column("frequency", sa.Float))
    op.add_column("words", sa.Column("score", sa.Integer))
    record_origins()
    record_removed_finnish_lists()
    for stored in run("SELECT id, alphabet, fold_accents, stock FROM word_lists").all():
        record_language_and_frequencies(stored)


def run(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def record_origins() -> None:
    """Until now, only the wording of a list's source and credit told where it came from."""
    learned = "UPDATE word_lists SET learned_from = substr(source, :start) WHERE source LIKE :source"
    run(learned, start=len(LEARNED) + 1, source=f"{LEARNED}%")
    for stock, credit in STOCK_CREDITS.items():
        stored = "UPDATE word_lists SET stock = :stock WHERE credit LIKE :credit AND stock = ''"
        removed = """INSERT INTO settings SELECT 'stock of ' || substr(name, 11), :stock FROM settings
            WHERE name LIKE 'credit of %' AND value LIKE :credit
              AND 'stock of ' || substr(name, 11) NOT IN (SELECT name FROM settings)"""
        for statement in (stored, removed):
            run(statement, stock=stock, credit=credit)


def record_removed_finnish_lists() -> None:
    """All that is left to tell a removed list's language by is the words of its days."""
    run(
        """INSERT INTO settings SELECT DISTINCT 'language of ' || word_list, 'fi' FROM (
            SELECT word_list, word FROM bee_day_answers
            UNION ALL SELECT word_list, word FROM sanalouhos_counts JOIN sanalouhos_words USING (day)
        ) AS used WHERE word LIKE '%ä%' AND word_list NOT IN (SELECT name FROM word_lists)"""
    )


def record_language_and_frequencies(stored: sa.Row[Any]) -> None:
    """Of two languages with one alphabet, the list is in the one that knows more of its words."""
    rows = run(
        "SELECT mask, word FROM words WHERE word_list_id = :id ORDER BY mask, word", id=stored.id
    ).all()
    listed = tuple(sorted(row.word for row in rows))
    by_language = {
        alphabet.language: frequencies_of(WordList("", listed, Recipe(alphabet, stored.fold_accents)))
        for alphabet in map(Alphabet.named, ["fi"] if stored.stock == "kotus" else CODES)
        if alphabet.letters == stored.alphabet
    }
    language = max(by_language, key=lambda code: sum(by_language[code].values()), default="")
    run("UPDATE word_lists SET language = :language WHERE id = :id", language=language, id=stored.id)
    if frequencies := by_language.get(language):
        run("DELETE FROM words WHERE word_list_id = :id", id=stored.id)
        insert_rows(op.get_bind(), words, ((stored.id, *row, frequencies[row.word]) for row in rows))
