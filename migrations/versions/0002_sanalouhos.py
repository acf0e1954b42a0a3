"""Sanalouhos boards, their solutions, and the attempts to fetch them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

VIEW = """CREATE VIEW sanalouhos_boards AS
    SELECT board.day, board.letters, board.source, board.is_confirmed, counts.word_list,
           counts.solution_count, counts.stored_solution_count, counts.fewest_words, counts.most_words
    FROM sanalouhos_days AS board
    LEFT JOIN sanalouhos_counts AS counts ON counts.day = board.day"""


def upgrade() -> None:
    create_boards()
    create_solutions()
    op.execute(VIEW)


def board_columns() -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("letters", TEXT, nullable=False),
        sa.Column("source", TEXT, nullable=False),
        sa.Column("is_confirmed", sa.Boolean, nullable=False),
        sa.Column("raw_reply", sa.LargeBinary, nullable=False),
        sa.Column("stored_at", sa.DateTime, nullable=False),
    ]


def create_boards() -> None:
    op.create_table(
        "sanalouhos_days",
        sa.Column("day", sa.Date, primary_key=True),
        *board_columns(),
        sa.CheckConstraint("length(letters) = 30", name="letters"),
    )
    op.create_table(
        "sanalouhos_replaced_boards",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("day", sa.Date, nullable=False),
        *board_columns(),
        sa.Column("replaced_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "sanalouhos_attempts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("day", sa.Date, nullable=False, index=True),
        sa.Column("source", TEXT, nullable=False),
        sa.Column("attempted_at", sa.DateTime, nullable=False),
        sa.Column("outcome", TEXT, nullable=False),
        sa.Column("message", TEXT, nullable=False),
    )


def create_solutions() -> None:
    op.create_table(
        "sanalouhos_counts",
        sa.Column("day", sa.Date, sa.ForeignKey("sanalouhos_days.day"), primary_key=True),
        sa.Column("word_list", TEXT, nullable=False),
        sa.Column("word_list_digest", TEXT, nullable=False),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("path_count", sa.Integer, nullable=False),
        sa.Column("placement_count", sa.Integer, nullable=False),
        sa.Column("solution_count", sa.BigInteger, nullable=False),
        sa.Column("stored_solution_count", sa.Integer, nullable=False),
        sa.Column("fewest_words", sa.Integer, nullable=False),
        sa.Column("most_words", sa.Integer, nullable=False),
        sa.Column("fewest_words_solution_count", sa.BigInteger, nullable=False),
        sa.Column("useful_word_count", sa.Integer, nullable=False),
    )
    op.create_table(
        "sanalouhos_solutions",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("words", TEXT, nullable=False),
        sa.Column("paths", TEXT, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sanalouhos_words",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("word", TEXT, primary_key=True),
        sa.Column("solution_count", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
