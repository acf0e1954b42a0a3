"""More of a list's recipe."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("word_lists", sa.Column("word_column", TEXT, nullable=False, server_default=""))
