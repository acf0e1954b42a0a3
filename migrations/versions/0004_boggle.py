"""Boggle boards and their answers."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

VIEWS = [
    """CREATE VIEW boggle_boards AS
    SELECT list.name AS word_list, board.rules, board.shape, board.letters, board.word_count, board.points
    FROM word_lists AS list
    JOIN boggle_scores AS board ON board.word_list_id = list.id""",
    """CREATE VIEW boggle_answers AS
    SELECT list.name AS word_list, board.rules, board.shape, board.letters, answer.word, answer.points
    FROM word_lists AS list
    JOIN boggle_scores AS board ON board.word_list_id = list.id
    JOIN boggle_words AS answer ON answer.board_id = board.id""",
]


def upgrade() -> None:
    op.create_table(
        "boggle_scores",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("word_list_id", sa.Integer, sa.ForeignKey("word_lists.id"), nullable=False),
        sa.Column("word_list_digest", TEXT, nullable=False),
        sa.Column("rules", TEXT, nullable=False),
        sa.Column("shape", TEXT, nullable=False),
        sa.Column("letters", TEXT, nullable=False),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.UniqueConstraint("letters", "word_list_id", "rules", "shape"),
        sa.Index(None, "word_list_id", "rules", "shape", "points"),
    )
    op.create_table(
        "boggle_words",
        sa.Column("board_id", sa.Integer, primary_key=True),
        sa.Column("word", TEXT, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    for view in VIEWS:
        op.execute(view)
