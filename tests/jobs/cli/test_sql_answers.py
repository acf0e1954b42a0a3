"""The first query that a user types gives the right answer, or says what to type instead."""

import json
import statistics
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import duckdb
import duckdb_extension_sqlite_scanner
import pytest

from archive.db import models, open_archive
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
            digits = f"{count}, {count}, 1, '{count}'"
            by_words = f"10, {count}, {count}, '{count}'"
            program.execute(
                f"INSERT INTO grid_counts VALUES ({side}, {side}, 'all', {digits})",
                f"INSERT INTO grid_mirror_counts VALUES ({side}, {side}, 'all', {digits})",
                f"INSERT INTO grid_word_counts VALUES ({side}, {side}, 'all', {by_words})",
            )
    return program


def answer(program, query, *options):
    return [tuple(row.values()) for row in program.json("sql", query, *options)]


@pytest.mark.parametrize("table", ["grid_counts", "grid_mirror_counts", "grid_word_counts"])
def test_grid_counts_are_numbers_in_any_client(asked, table):
    assert asked.rows(f"SELECT min(grid_count), max(grid_count) FROM {table}") == [(9, 397)]
    assert asked.column(f"SELECT exact_count FROM {table} ORDER BY grid_count") == ["9", "48", "397"]
    query = f"SELECT grid_count FROM {table} WHERE grid_count > :least"
    assert answer(asked, query, "--param", "least=100") == [(397,)]


def test_a_count_past_64_bits_keeps_its_digits(program):
    count = 17368974525101032257
    program.run("upgrade")
    program.execute(f"INSERT INTO grid_counts VALUES (17, 17, 'all', {count}, {count}, 2, '{count}')")
    assert answer(program, "SELECT grid_count, grid_count AS n, exact_count FROM grid_counts") == [
        (count, count, str(count))
    ]


def test_a_board_without_a_solution_has_no_number_of_words(asked):
    query = "SELECT min(fewest_words), min(most_words), min(shortest_solution) FROM sanalouhos_boards"
    assert asked.rows(query) == [(6, 6, 6)]


@pytest.mark.parametrize("typed", ["20240513", "2024-5-13", "13.5.2024", "5/13/2024", "13 May 2024"])
def test_a_parameter_takes_any_spelling_of_a_date(asked, typed):
    query = "SELECT count(*) FROM bee_history WHERE day >= :day"
    assert answer(asked, query, "--param", f"day={typed}") == [(2,)]
    assert "day or the month" in asked.error("sql", query, "--param", "day=5/11/2024", status=2)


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
        "SELECT name, points FROM bee_answers": "at most 5,000",
    }.items():
        assert advice in asked.error("sql", query, "--format", "chart")


def test_a_year_compares_as_the_start_of_a_date(shared_archive, commands):
    program = shared_archive("sqlite", *commands)
    for view in ("bee_history", "bee_history_answers", "sanalouhos_boards", "days", "day_words"):
        counts = [
            program.value(f"SELECT count(*) FROM {view} WHERE day >= '{year}'") for year in (2024, 2025)
        ]
        assert counts == [program.value(f"SELECT count(*) FROM {view}"), 0] != [0, 0]
    declared = program.column(
        "SELECT DISTINCT part.type FROM sqlite_master AS whole, pragma_table_info(whole.name) AS part"
    )
    assert not {"DATE", "DATETIME"} & {*declared}


def test_duckdb_reads_every_view(shared_archive, commands):
    program, duck = shared_archive("sqlite", *commands), duckdb.connect()
    [extension] = Path(duckdb_extension_sqlite_scanner.__file__).parent.rglob("*.duckdb_extension")
    duck.execute(
        f"LOAD '{extension}'; ATTACH '{program.db}' AS puzzles (TYPE sqlite, READ_ONLY); USE puzzles"
    )
    for view in models.views.tables:
        read = duck.execute(f"SELECT * FROM {view} LIMIT 500").fetchall()
        assert len(read) == min(500, program.value(f"SELECT count(*) FROM {view}")), view
