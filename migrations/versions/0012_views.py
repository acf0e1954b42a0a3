"""Views for the usual questions, an index on a puzzle's letters, and a median for PostgreSQL."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

WEEKDAY = {
    "sqlite": "(strftime('%w', puzzle.day) + 6) % 7 + 1",
    "postgresql": "CAST(extract(isodow FROM puzzle.day) AS integer)",
}

VIEWS = [
    """CREATE VIEW list_words AS
    SELECT list.name AS word_list, entry.word, entry.frequency, entry.score
    FROM word_lists AS list
    JOIN words AS entry ON entry.word_list_id = list.id""",
    """CREATE VIEW bee_history_stats AS
    SELECT puzzle.day, {weekday} AS weekday,
           count(DISTINCT substr(answer.word, 1, 1)) = length(puzzle.letters) AS is_bingo,
           count(*) FILTER (WHERE answer.is_pangram AND length(answer.word) = length(puzzle.letters))
             AS perfect_pangram_count,
           count(*) FILTER (WHERE seen.first_day = puzzle.day) AS debut_count
    FROM bee_history AS puzzle
    JOIN bee_history_answers AS answer ON answer.day = puzzle.day
    JOIN (SELECT word, min(day) AS first_day FROM bee_history_answers GROUP BY word) AS seen
      ON seen.word = answer.word
    GROUP BY puzzle.day""",
    # A word fits a day if it holds the centre, and trimming the day's letters leaves nothing of it.
    """CREATE VIEW bee_history_words AS
    SELECT word, day_count, first_day, last_day,
           (SELECT later.day FROM bee_history AS later
            WHERE later.day > seen.last_day AND {holds}(seen.word, later.centre) > 0
              AND ltrim(seen.word, later.letters) = ''
            ORDER BY later.day LIMIT 1) AS refused_on
    FROM (SELECT word, count(*) AS day_count, min(day) AS first_day, max(day) AS last_day
          FROM bee_history_answers GROUP BY word) AS seen""",
    "DROP VIEW sanalouhos_boards",
    """CREATE VIEW sanalouhos_boards AS
    SELECT board.day, board.letters, board.source, board.is_confirmed, counts.word_list,
           counts.solution_count, counts.stored_solution_count, counts.fewest_words, counts.most_words,
           nullif(counts.fewest_words, 0) AS shortest_solution
    FROM sanalouhos_days AS board
    LEFT JOIN sanalouhos_counts AS counts ON counts.day = board.day""",
]

# The result is numeric, like that of avg, so that round(median(points), 1) works.
MEDIAN = [
    """CREATE FUNCTION median_of_array(numbers double precision[]) RETURNS numeric LANGUAGE sql IMMUTABLE AS
    'SELECT CAST(percentile_cont(0.5) WITHIN GROUP (ORDER BY number) AS numeric)
     FROM unnest(numbers) AS number'""",
    """CREATE AGGREGATE median(double precision)
    (SFUNC = array_append, STYPE = double precision[], FINALFUNC = median_of_array)""",
]


def upgrade() -> None:
    dialect = op.get_bind().dialect.name
    change_indexes()
    for view in VIEWS:
        op.execute(view.format(weekday=WEEKDAY[dialect], holds="instr" if dialect == "sqlite" else "strpos"))
    if dialect == "postgresql" and not has_median():
        for statement in MEDIAN:
            op.execute(statement)


def change_indexes() -> None:
    """The two that go cost every build more than the new one, and saved a query only milliseconds."""
    op.drop_index("ix_bee_build_puzzles_build_id_pangram_count")
    op.drop_index("ix_bee_build_words_build_id_puzzle_count")
    op.create_index("ix_bee_build_puzzles_letters_build_id", "bee_build_puzzles", ["letters", "build_id"])


def has_median() -> bool:
    """The database's owner may have defined one already."""
    query = "SELECT count(*) FROM pg_proc WHERE proname = 'median' AND pg_function_is_visible(oid)"
    return bool(op.get_bind().scalar(sa.text(query)))
