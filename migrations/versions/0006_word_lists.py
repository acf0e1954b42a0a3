"""A list's column, edits and credit."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


CREDITS = {
    "scowl": (
        "SCOWL, up to size 60. Copyright Kevin Atkinson and others. http://wordlist.aspell.net/",
        "",
        0,
        0,
    ),
    "enable1": (
        "ENABLE, the Enhanced North American Benchmark Lexicon. Public domain. "
        "https://norvig.com/ngrams/enable1.txt",
        "enable1",
        165_000,
        185_000,
    ),
    "kotus": (
        "Nykysuomen sanalista, by Kotus, the Institute for the Languages of Finland. "
        "Licensed under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). "
        "Names, and entries with other signs than letters, are left out here. "
        "https://kaino.kotus.fi/lataa/nykysuomensanalista2024.txt",
        "nykysuomensanalista2024",
        90_000,
        120_000,
    ),
}
"""Of each stock list: its credit, the stem of its published file, and the least and most words of a copy."""


def upgrade() -> None:
    op.add_column("word_lists", sa.Column("word_column", TEXT, nullable=False, server_default=""))
    op.add_column(
        "word_lists", sa.Column("is_family_safe", sa.Boolean, nullable=False, server_default=sa.false())
    )
    for name in ("added", "dropped", "credit"):
        op.add_column("word_lists", sa.Column(name, TEXT, nullable=False, server_default=""))
    for stock, (credit, stem, least, most) in CREDITS.items():
        values = {"stock": stock, "credit": credit, "file": f"%/{stem}.%", "least": least, "most": most}
        give = """UPDATE word_lists SET credit = :credit WHERE source = :stock
            OR (word_count BETWEEN :least AND :most AND (name = :stock OR source LIKE :file))"""
        keep = """INSERT INTO settings SELECT DISTINCT 'credit of ' || word_list, :credit
            FROM sanalouhos_counts
            WHERE word_list = :stock AND word_list NOT IN (SELECT name FROM word_lists)"""
        for statement in (give, keep):
            op.get_bind().execute(sa.text(statement), values)
