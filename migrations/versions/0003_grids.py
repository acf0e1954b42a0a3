"""Crossword grid counts, and the shards of unfinished ones."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "grid_counts",
        *size_and_kind(),
        sa.Column("grid_count", TEXT, nullable=False),
        sa.Column("approximate_count", sa.Double, nullable=False),
        sa.Column("cpu_seconds", sa.Double, nullable=False),
    )
    op.create_table(
        "grid_shards",
        *size_and_kind(),
        sa.Column("split", TEXT, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("grid_count", TEXT, nullable=False),
        sa.Column("cpu_seconds", sa.Double, nullable=False),
    )


def size_and_kind() -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("height", sa.Integer, primary_key=True),
        sa.Column("width", sa.Integer, primary_key=True),
        sa.Column("kind", TEXT, primary_key=True),
    ]
