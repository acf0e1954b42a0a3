"""Calendars, what each day was picked under, and the record of changed days.

The days that are stored already get their calendar from the next command that writes.
"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
KEY = ("puzzle", "word_list", "rules")


def upgrade() -> None:
    op.create_table(
        "calendars",
        *(sa.Column(name, TEXT, primary_key=True) for name in KEY),
        sa.Column("time_zone", TEXT, nullable=False),
        sa.Column("last_day", sa.Date, nullable=False),
        sa.Column("word_list_digest", TEXT, nullable=False),
        sa.Column("is_scheduled", sa.Boolean, nullable=False),
    )
    op.create_table(
        "day_changes",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, TEXT, nullable=False) for name in KEY),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("reason", TEXT, nullable=False),
        sa.Column("was_published", sa.Boolean, nullable=False),
        sa.Column("old_name", TEXT, nullable=False),
        sa.Column("new_name", TEXT),
        sa.Column("old_words", TEXT, nullable=False),
        sa.Column("changed_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "sanalouhos_pools",
        sa.Column("digest", TEXT, primary_key=True),
        sa.Column("words", TEXT, nullable=False),
    )
    for table in ("bee_days", "sanalouhos_days"):
        op.add_column(table, sa.Column("wishes", TEXT, nullable=False, server_default=""))
