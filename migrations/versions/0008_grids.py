"""Grid counts by number of words, and with left–right symmetry."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    create("grid_mirror_counts", [], [sa.Column("cpu_seconds", sa.Double, nullable=False)])
    create("grid_word_counts", [sa.Column("word_count", sa.Integer, primary_key=True)], [])


def create(name: str, keys: list[sa.schema.SchemaItem], more: list[sa.schema.SchemaItem]) -> None:
    op.create_table(
        name,
        *(sa.Column(side, sa.Integer, primary_key=True) for side in ("height", "width")),
        sa.Column("kind", TEXT, primary_key=True),
        *keys,
        sa.Column("grid_count", TEXT, nullable=False),
        sa.Column("approximate_count", sa.Double, nullable=False),
        *more,
    )
