"""Word lists, job runs and the Spelling Bee."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

INDEXES = [
    ("job_runs", "job", "id"),
    ("bee_links", "mask", "word_list_id", "size", "hive"),
    ("bee_build_puzzles", "build_id", "hive", "centre_mask", "name"),
    ("bee_build_puzzles", "build_id", "answer_count"),
    ("bee_build_puzzles", "build_id", "pangram_count"),
    ("bee_build_puzzles", "build_id", "points"),
    ("bee_build_words", "word", "build_id"),
    ("bee_build_words", "build_id", "puzzle_count"),
]

VIEWS = [
    """CREATE VIEW bee_puzzles AS
    SELECT list.name AS word_list, build.rules, build.size, puzzle.name, substr(puzzle.name, 1, 1) AS centre,
           puzzle.letters, puzzle.answer_count, puzzle.pangram_count, puzzle.points
    FROM word_lists AS list
    JOIN bee_builds AS build ON build.word_list_id = list.id
    JOIN bee_build_puzzles AS puzzle ON puzzle.build_id = build.id""",
    """CREATE VIEW bee_answers AS
    SELECT list.name AS word_list, build.rules, build.size, puzzle.name,
           answer.word, answer.points, answer.is_pangram
    FROM word_lists AS list
    JOIN bee_builds AS build ON build.word_list_id = list.id
    JOIN bee_build_puzzles AS puzzle ON puzzle.build_id = build.id
    JOIN bee_links AS link
      ON link.word_list_id = list.id AND link.size = build.size AND link.hive = puzzle.hive
    JOIN bee_build_words AS answer ON answer.build_id = build.id AND answer.mask = link.mask
    WHERE (link.mask & puzzle.centre_mask) <> 0""",
    """CREATE VIEW bee_words AS
    SELECT list.name AS word_list, build.rules, build.size, answer.word, answer.puzzle_count
    FROM word_lists AS list
    JOIN bee_builds AS build ON build.word_list_id = list.id
    JOIN bee_build_words AS answer ON answer.build_id = build.id""",
]


def upgrade() -> None:
    create_frame()
    create_word_lists()
    create_bee()
    for table, *columns in INDEXES:
        op.create_index("_".join(["ix", table, *columns]), table, columns)
    for view in VIEWS:
        op.execute(view)


def create_frame() -> None:
    op.create_table(
        "settings",
        sa.Column("name", TEXT, primary_key=True),
        sa.Column("value", TEXT, nullable=False),
    )
    op.create_table(
        "job_runs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("job", TEXT, nullable=False),
        sa.Column("lock_name", TEXT, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("message", TEXT, nullable=False),
        sa.CheckConstraint("status IN ('running', 'succeeded', 'failed', 'interrupted')", name="status"),
    )


def create_word_lists() -> None:
    op.create_table(
        "word_lists",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", TEXT, nullable=False, unique=True),
        sa.Column("source", TEXT, nullable=False),
        sa.Column("source_digest", TEXT, nullable=False),
        sa.Column("digest", TEXT, nullable=False),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("skipped", TEXT, nullable=False),
        sa.Column("alphabet", TEXT, nullable=False),
        sa.Column("fold_accents", sa.Boolean, nullable=False),
        sa.Column("included", TEXT, nullable=False),
        sa.Column("excluded", TEXT, nullable=False),
    )
    op.create_table(
        "words",
        sa.Column("word_list_id", sa.Integer, primary_key=True),
        sa.Column("mask", sa.BigInteger, primary_key=True),
        sa.Column("word", TEXT, primary_key=True),
        sqlite_with_rowid=False,
    )


def create_bee() -> None:
    op.create_table(
        "bee_builds",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("word_list_id", sa.Integer, sa.ForeignKey("word_lists.id"), nullable=False),
        sa.Column("rules", TEXT, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("puzzle_count", sa.Integer, nullable=False),
        sa.Column("answer_count", sa.BigInteger, nullable=False),
        sa.Column("points", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("word_list_id", "rules", "size"),
    )
    op.create_table(
        "bee_links",
        sa.Column("word_list_id", sa.Integer, primary_key=True),
        sa.Column("size", sa.Integer, primary_key=True),
        sa.Column("hive", sa.BigInteger, primary_key=True),
        sa.Column("mask", sa.BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "bee_build_puzzles",
        sa.Column("build_id", sa.Integer, primary_key=True),
        sa.Column("name", TEXT, primary_key=True),
        sa.Column("letters", TEXT, nullable=False),
        sa.Column("hive", sa.BigInteger, nullable=False),
        sa.Column("centre_mask", sa.BigInteger, nullable=False),
        sa.Column("answer_count", sa.Integer, nullable=False),
        sa.Column("pangram_count", sa.Integer, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "bee_build_words",
        sa.Column("build_id", sa.Integer, primary_key=True),
        sa.Column("mask", sa.BigInteger, primary_key=True),
        sa.Column("word", TEXT, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("is_pangram", sa.Boolean, nullable=False),
        sa.Column("puzzle_count", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "bee_days",
        sa.Column("word_list", TEXT, primary_key=True),
        sa.Column("rules", TEXT, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("name", TEXT, nullable=False),
        sa.UniqueConstraint("word_list", "rules", "name"),
    )
