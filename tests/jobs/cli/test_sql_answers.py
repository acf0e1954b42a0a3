"""The first query that a user types gives the right answer, or says what to type instead."""

import json
import statistics
from datetime import UTC, date, datetime, timedelta
from itertools import cycle

import pytest

from archive.db import open_archive
from archive.errors import InputError
from archive.query import sql
from tests.support.stand_in import ROW_WORDS

pytestmark = pytest.mark.both_databases

REAL_DAYS = {
    "20240511": ("g", "aelmpx", ["megaplex", "game", "gleam", "agape"]),
    "20240512": ("p", "aeglmx", ["megaplex", "plea", "agape", "expel", "gape", "leap", "xemep"]),
    "20240513": ("e", "aglmnt", ["mangelt", "entanglement", "game"]),
    "20240520": ("g", "aelmpx", ["megaplex", "agape"]),
}


@pytest.fixture(scope="session")
def commands(tmp_path_factory, animals, small_list):
    path = tmp_path_factory.mktemp("real") / "real.json"
    keys = ("center", "others", "solutions")
    path.write_text(json.dumps({day: dict(zip(keys, row, strict=True)) for day, row in REAL_DAYS.items()}))
    return (
        ("bee", "import", path),
        ("bee", "build", "--words", small_list, "--rules", "online"),
        ("sanalouhos", "add", "2024-05-10", "x" * 30, "--words", animals),
        ("sanalouhos", "add", "2024-05-11", *ROW_WORDS[:6], "--words", "animals"),
    )


@pytest.fixture
def asked(shared_archive, database, commands):
    program = shared_archive(database, *commands)
    if not program.value("SELECT count(*) FROM grid_counts"):
        for side, count in ((5, 9), (6, 48), (7, 397)):
            program.execute(
                f"INSERT INTO grid_counts VALUES ({side}, {side}, 'all', '{count}', {count}, 1)",
                f"INSERT INTO grid_mirror_counts VALUES ({side}, {side}, 'all', '{count}', {count}, 1)",
                f"INSERT INTO grid_word_counts VALUES ({side}, {side}, 'all', 10, '{count}', {count})",
            )
    return program


def answer(program, query, *options):
    return [tuple(row.values()) for row in program.json("sql", query, *options)]


COMPARING_TEXT = [
    "SELECT max(grid_count) FROM {}",
    "SELECT kind, MIN(c.GRID_COUNT) FROM {} AS c GROUP BY kind",
    "SELECT * FROM {} ORDER BY grid_count DESC",
    'SELECT height FROM {} ORDER BY kind, "grid_count"',
    "SELECT height, grid_count FROM {} ORDER BY 2",
    "SELECT * FROM (SELECT height, grid_count FROM {}) AS inside ORDER BY 2",
    "SELECT grid_count AS n FROM {} ORDER BY n",
    "SELECT * FROM {} WHERE grid_count < '100'",
    "SELECT * FROM {} WHERE 100 <= grid_count",
    "SELECT * FROM {} WHERE grid_count BETWEEN '0' AND '100'",
    "SELECT max(n) FROM (SELECT m AS n FROM (SELECT grid_count m FROM {}) AS a) AS b",
    "WITH counted(side, n) AS (SELECT height, grid_count FROM {}) SELECT side FROM counted ORDER BY n",
    "SELECT '1' AS n UNION ALL SELECT grid_count FROM {} ORDER BY n",
    "SELECT max(n) FROM (SELECT '1' AS n UNION SELECT grid_count FROM {}) AS both_sides",
    "SELECT rank() OVER (ORDER BY grid_count) FROM {}",
    "SELECT max(grid_count) OVER () FROM {}",
    "SELECT max(DISTINCT coalesce(grid_count, '0')) FROM {}",
    "SELECT max(CASE WHEN kind = 'all' THEN grid_count END) FROM {}",
    "SELECT 1 WHERE '9' < (SELECT grid_count FROM {} LIMIT 1)",
    "SELECT 1 FROM {0} AS a WHERE EXISTS (SELECT 1 FROM {0} AS b WHERE b.grid_count > a.grid_count)",
    "SELECT 1 FROM (SELECT grid_count AS n FROM {}) AS a WHERE EXISTS (SELECT 1 WHERE n > '9')",
    "SELECT height FROM {} ORDER BY CASE WHEN kind = 'all' THEN 0 ELSE grid_count END",
    "SELECT * FROM bee_history JOIN {} ON points = height ORDER BY grid_count",
    "SELECT grid_count FROM {} JOIN bee_history ON points = height ORDER BY 1",
    "SELECT 1 FROM (SELECT lag(grid_count) OVER (ORDER BY height) AS n FROM {}) AS a WHERE n > '5'",
    "WITH RECURSIVE r(n) AS (SELECT grid_count FROM {} UNION SELECT n FROM r) SELECT min(n) FROM r",
    "-- a comment\nSELECT median(grid_count) FROM {}",
]
NOT_COMPARING_TEXT = [
    "SELECT * FROM {} ORDER BY approximate_count DESC",
    "SELECT grid_count FROM {} ORDER BY length(grid_count), grid_count",
    "SELECT grid_count, length(grid_count) AS digits FROM {} ORDER BY digits, 1",
    "SELECT grid_count FROM {} ORDER BY approximate_count, grid_count",
    "SELECT CAST(grid_count AS numeric) AS grid_count FROM {} ORDER BY grid_count",
    "SELECT max(grid_count) FROM (SELECT approximate_count AS grid_count FROM {}) AS renamed",
    "SELECT max(CAST(grid_count AS bigint)) FROM {}",
    "SELECT grid_count, count(*) FROM {} WHERE grid_count <> '2' GROUP BY grid_count ORDER BY 2",
    "SELECT grid_count FROM {} WHERE grid_count > '0'",
    "SELECT max(CASE grid_count WHEN '1' THEN 1 ELSE 0 END) FROM {}",
    "SELECT 'max(grid_count)' AS note FROM {} -- ORDER BY grid_count",
    "SELECT grid_count, name FROM {}, bee_history ORDER BY CAST(day AS text), lower(kind)",
    "SELECT max(CAST(grid_count AS numeric) + 1) FROM {} UNION SELECT 1 ORDER BY 1",
    "SELECT * FROM {} AS counted, bee_history ORDER BY points",
    "EXPLAIN SELECT max(grid_count) FROM {}",
]
COUNT_TABLES = ["grid_counts", "grid_mirror_counts", "grid_word_counts"]


def test_grid_counts_are_never_compared_as_text(asked):
    for query, table in zip(COMPARING_TEXT, cycle(COUNT_TABLES)):
        assert "Use approximate_count" in asked.error("sql", query.format(table)), query
    assert "approximate_count" in asked.error("sql", "SELECT * FROM grid_counts ORDER BY 4")
    query = "SELECT * FROM grid_counts WHERE grid_count > :least"
    assert "approximate_count" in asked.error("sql", query, "--param", "least=100")


def test_other_uses_of_grid_counts_still_work(asked):
    for query, table in zip(NOT_COMPARING_TEXT, cycle(COUNT_TABLES)):
        assert answer(asked, query.format(table)), query
    assert answer(asked, "SELECT * FROM grid_counts ORDER BY 1, 2, 3, 4")
    if asked.is_sqlite:
        assert answer(asked, "SELECT max(grid_count + 0), max(abs(grid_count)) FROM grid_counts") == [
            (397, 397)
        ]
    largest = "SELECT grid_count FROM grid_counts ORDER BY approximate_count DESC LIMIT 1"
    assert answer(asked, largest) == [("397",)]


def test_a_count_past_64_bits_is_not_cut_short_by_a_cast(program):
    program.run("upgrade")
    program.execute("INSERT INTO grid_counts VALUES (17, 17, 'all', '17368974525101032256', 1.7e19, 2)")
    assert program.error("sql", "SELECT CAST(grid_count AS bigint) FROM grid_counts")


def test_a_board_without_a_solution_has_no_shortest_one(asked):
    assert answer(asked, "SELECT min(fewest_words), min(shortest_solution) FROM sanalouhos_boards") == [
        (0, 6)
    ]


def test_the_stats_of_real_days(asked):
    assert answer(asked, "SELECT * FROM bee_history_stats ORDER BY day") == [
        ("2024-05-11", 6, False, 0, 4),
        ("2024-05-12", 7, True, 0, 5),
        ("2024-05-13", 1, False, 1, 2),
        ("2024-05-20", 1, False, 0, 0),
    ]


def test_a_word_is_refused_on_the_first_later_day_that_it_fits(asked):
    words = {word: rest for word, *rest in answer(asked, "SELECT * FROM bee_history_words")}
    assert words["gleam"] == [1, "2024-05-11", "2024-05-11", "2024-05-13"]
    assert words["game"] == [2, "2024-05-11", "2024-05-13", "2024-05-20"]
    assert words["plea"] == [1, "2024-05-12", "2024-05-12", None]  # it lacks the later centre
    assert words["agape"] == [3, "2024-05-11", "2024-05-20", None]


def test_list_words(asked, small_words):
    assert answer(asked, "SELECT count(*) FROM list_words WHERE word_list = 'small'") == [(len(small_words),)]
    [(frequency, score)] = answer(asked, "SELECT frequency, score FROM list_words WHERE word = 'game'")
    assert (round(frequency), score) == (6, None)


def test_puzzles_are_found_by_their_letters_through_an_index(asked):
    query = (
        "SELECT (SELECT max(points) FROM bee_puzzles WHERE letters = real.letters) FROM bee_history AS real"
    )
    plan = asked.rows(f"EXPLAIN {'QUERY PLAN' if asked.is_sqlite else ''} {query}")
    assert "ix_bee_build_puzzles_letters" in str(plan)


def test_median_and_stddev(asked):
    points = asked.column("SELECT points FROM bee_history")
    [found] = answer(asked, "SELECT median(points) AS m, round(stddev(points), 3) AS s FROM bee_history")
    assert found == (statistics.median(points), round(statistics.stdev(points), 3))
    one = "SELECT round(median(shortest_solution), 1) AS m, stddev(shortest_solution) FROM sanalouhos_boards"
    assert answer(asked, one) == [(6, None)]
    assert answer(asked, "SELECT median(points) FROM bee_history WHERE points < 0") == [(None,)]
    assert "median" in asked.error("sql", "SELECT median(name) FROM bee_history")


def test_parameters_are_values_and_never_sql(asked):
    query = "SELECT word FROM bee_history_answers WHERE day >= :since "
    query += "GROUP BY word HAVING count(*) >= :n ORDER BY 1"
    for since in ("2024-05-12", "12.5.2024"):
        assert answer(asked, query, "--param", f"since={since}", "--param", "n=2") == [
            ("agape",),
            ("megaplex",),
        ]
    text = "'; DROP TABLE words; -- 100% = :text"
    query = "SELECT :text AS a, ':text %s' AS b, :text || '' AS \":c\" /* :d */ -- :e"
    assert answer(asked, query, "--param", f"text={text}") == [(text, ":text %s", text)]
    assert answer(asked, "SELECT :a * 2 AS a, :b AS b", "--param", "a=1.5", "--param", "b=007") == [
        (3, "007")
    ]
    assert answer(asked, "EXPLAIN SELECT :n", "--param", "n=1")
    assert "--param n=" in asked.error("sql", "SELECT :n")
    assert ":m" in asked.error("sql", "SELECT :n", "--param", "n=1", "--param", "m=1")
    assert "NAME=VALUE" in asked.error("sql", "SELECT :n", "--param", "n", status=2)
    assert "one value" in asked.error("sql", "SELECT :n", "--param", "n=1", "--param", "n=2", status=2)


def test_python_gives_dates_and_times_as_they_are(asked):
    archive, now = open_archive(asked.db), datetime.now(UTC)
    query = "SELECT count(*) FROM bee_history, (SELECT max(started_at) AS at FROM job_runs) AS last "
    query += "WHERE day = :day AND last.at BETWEEN :first AND :last"
    parameters = {"day": date(2024, 5, 11), "first": now - timedelta(hours=1), "last": now}
    with sql.run(archive, query, parameters) as result:
        assert list(result.rows) == [(1,)]
    with pytest.raises(InputError, match="by name"), sql.run(archive, query, [1]):
        pass


def test_a_mistyped_name_gets_the_nearest(asked):
    for query, advice in {
        "SELECT pionts FROM bee_puzzles": "Did you mean points?",
        "SELECT p.center FROM bee_puzzles AS p": "Did you mean centre?",
        "SELECT * FROM bee_puzles": "Did you mean bee_puzzles?",
        "SELECT weekday FROM bee_history": "weekday is a column of bee_history_stats.",
        "SELECT zzz FROM bee_history": "sql --schema",
    }.items():
        assert advice in asked.error("sql", query)


def test_a_chart_has_a_bar_for_each_row(asked):
    query = "SELECT 'a' AS label, 30 AS n UNION ALL SELECT 'b', -10 UNION ALL SELECT 'c', NULL"
    assert asked.run("sql", query, "--format", "chart").stdout.splitlines() == [
        "label    n",
        "a       30  " + " " * 10 + "#" * 30,
        "b      -10  " + "#" * 10,
        "c",
    ]
    assert asked.run("sql", "SELECT 'a' AS a, 0 AS n", "--format", "chart").stdout == "a  n\na  0\n"
    for query, advice in {
        "SELECT points, name FROM bee_history": "Put a number last",
        "SELECT height, grid_count FROM grid_counts": "approximate_count",
        "SELECT name, points FROM bee_answers": "at most 5,000",
    }.items():
        assert advice in asked.error("sql", query, "--format", "chart")
