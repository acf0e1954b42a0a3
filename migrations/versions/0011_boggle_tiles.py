"""A Boggle board may be unsolved, and then has no score."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    # SQLite rebuilds the table. Only its legacy mode allows that under views, and a user may have added some.
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    if is_sqlite:
        op.execute("PRAGMA legacy_alter_table = ON")
    with op.batch_alter_table("boggle_scores") as table:
        for column in ("word_count", "points"):
            table.alter_column(column, existing_type=sa.Integer, nullable=True)
    if is_sqlite:
        op.execute("PRAGMA legacy_alter_table = OFF")
