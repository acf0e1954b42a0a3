"""Dates and counts that compare rightly in any SQL client, and the words that an owner added by name."""

import re
from collections.abc import Callable

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
COUNTS = ("grid_counts", "grid_mirror_counts", "grid_word_counts")
WITH_DATES = (
    "job_runs",
    "bee_days",
    "bee_day_answers",
    "bee_history",
    "bee_history_answers",
    "bee_replaced_history",
    "calendars",
    "day_changes",
    "sanalouhos_days",
    "sanalouhos_replaced_boards",
    "sanalouhos_attempts",
    "sanalouhos_counts",
    "sanalouhos_solutions",
    "sanalouhos_words",
)
MOST_TYPED_WORDS = 50
"""A list with more added words than this got them from files."""

BOARDS = """CREATE VIEW sanalouhos_boards AS
    SELECT board.day, board.letters, board.source, board.is_confirmed, counts.word_list,
           counts.solution_count, counts.stored_solution_count,
           nullif(counts.fewest_words, 0) AS fewest_words, nullif(counts.most_words, 0) AS most_words,
           nullif(counts.fewest_words, 0) AS shortest_solution
    FROM sanalouhos_days AS board
    LEFT JOIN sanalouhos_counts AS counts ON counts.day = board.day"""
# DuckDB parses a SQLite view itself, and cannot read count(*) in one. A computed date needs a CAST, or SQLite
# would not compare it as text with a number.
SQLITE_VIEWS = {
    "bee_history_stats": """
    SELECT puzzle.day, (CAST(strftime('%w', puzzle.day) AS integer) + 6) % 7 + 1 AS weekday,
           count(DISTINCT substr(answer.word, 1, 1)) = length(puzzle.letters) AS is_bingo,
           count(CASE WHEN answer.is_pangram AND length(answer.word) = length(puzzle.letters) THEN 1 END)
             AS perfect_pangram_count,
           count(CASE WHEN seen.first_day = puzzle.day THEN 1 END) AS debut_count
    FROM bee_history AS puzzle
    JOIN bee_history_answers AS answer ON answer.day = puzzle.day
    JOIN (SELECT word, min(day) AS first_day FROM bee_history_answers GROUP BY word) AS seen
      ON seen.word = answer.word
    GROUP BY puzzle.day, puzzle.letters""",
    "bee_history_words": """
    SELECT word, day_count, CAST(first_day AS text) AS first_day, CAST(last_day AS text) AS last_day,
           CAST((SELECT later.day FROM bee_history AS later
                 WHERE later.day > seen.last_day AND instr(seen.word, later.centre) > 0
                   AND ltrim(seen.word, later.letters) = ''
                 ORDER BY later.day LIMIT 1) AS text) AS refused_on
    FROM (SELECT word, count(day) AS day_count, min(day) AS first_day, max(day) AS last_day
          FROM bee_history_answers GROUP BY word) AS seen""",
}


def upgrade() -> None:
    for table in COUNTS:
        op.add_column(table, sa.Column("exact_count", TEXT, nullable=False, server_default=""))
        op.execute(f"UPDATE {table} SET exact_count = grid_count")
    if op.get_bind().dialect.name == "sqlite":
        change_sqlite()
    else:
        for table in COUNTS:
            op.execute(f"ALTER TABLE {table} ALTER grid_count TYPE numeric USING CAST(grid_count AS numeric)")
        op.execute(BOARDS.replace("CREATE", "CREATE OR REPLACE"))
    op.add_column("word_lists", sa.Column("named", TEXT, nullable=False, server_default=""))
    spaces = "length(added) - length(replace(added, ' ', ''))"
    op.execute(f"UPDATE word_lists SET named = added WHERE {spaces} < {MOST_TYPED_WORDS}")
    record_languages_of_removed_lists()


def change_sqlite() -> None:
    for table in COUNTS:
        redeclare(table, lambda sql: sql.replace("grid_count TEXT", "grid_count NUMERIC"))
    for table in WITH_DATES:
        redeclare(table, lambda sql: re.sub(r"\b(DATE|DATETIME)\b", r"\1_TEXT", sql))
    for view, query in SQLITE_VIEWS.items():
        op.execute(f"DROP VIEW {view}")
        op.execute(f"CREATE VIEW {view} AS {query}")
    op.execute("DROP VIEW sanalouhos_boards")
    op.execute(BOARDS)


def redeclare(table: str, changed: Callable[[str], str]) -> None:
    """Make a table anew with its rows, indexes and triggers. In legacy mode, no view notices."""
    run = op.get_bind().exec_driver_sql
    parts = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql IS NOT NULL ORDER BY type <> 'table'"
    definition, *attached = run(parts, (table,)).scalars()
    run("PRAGMA legacy_alter_table = ON")
    run(f"ALTER TABLE {table} RENAME TO retired")
    run(changed(definition))
    run(f"INSERT INTO {table} SELECT * FROM retired")
    run("DROP TABLE retired")
    run("PRAGMA legacy_alter_table = OFF")
    for statement in attached:
        run(statement)


def record_languages_of_removed_lists() -> None:
    """Where an early release removed a list and left no sign of its language, that was taken for English."""
    op.execute(
        """INSERT INTO settings
        SELECT 'language of ' || word_list,
               CASE WHEN word_list = 'kotus' OR stock.value = 'kotus' THEN 'fi' ELSE 'en' END
        FROM (SELECT word_list FROM bee_days UNION SELECT word_list FROM sanalouhos_counts) AS used
        LEFT JOIN settings AS stock ON stock.name = 'stock of ' || word_list
        WHERE word_list NOT IN (SELECT name FROM word_lists)
          AND 'language of ' || word_list NOT IN (SELECT name FROM settings)"""
    )
