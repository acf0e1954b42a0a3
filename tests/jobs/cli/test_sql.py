import csv
import io
import signal
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from tests.support.program import finish, wait_until

pytestmark = pytest.mark.both_databases

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"


def test_formats(built):
    query = "SELECT 1234 AS n, '50% :x ?' AS text, NULL AS n"
    assert built.json("sql", query) == [{"n": 1234, "text": "50% :x ?", "n_2": None}]
    assert built.run("sql", query, "--format", "csv").stdout.splitlines() == ["n,text,n", "1234,50% :x ?,"]
    assert built.run("sql", "-", stdin=query + ";").stdout.splitlines() == [
        "   n  text      n",
        "1234  50% :x ?",
    ]
    assert built.json("sql", "SELECT 1 WHERE 1 = 0") == []
    assert built.json("sql", "EXPLAIN SELECT 1")


def test_csv_cells_do_not_run_as_formulas(built):
    text = built.run("sql", """SELECT '=1+1' AS "=h", '+a', '-b', '@c', -5""", "--format", "csv").stdout
    heading, row = csv.reader(io.StringIO(text))
    assert (heading[0], row) == ("'=h", ["'=1+1", "'+a", "'-b", "'@c", "-5"])


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM words",
        "COMMIT; DELETE FROM words",
        "SELECT 1; COMMIT; DELETE FROM words",
        "EXPLAIN SELECT 1; COMMIT; DELETE FROM words",
        "EXPLAIN ANALYZE DELETE FROM words",
        "WITH gone AS (DELETE FROM words RETURNING 1) SELECT * FROM gone",
        "UPDATE sqlite_master SET sql = ''",
        "CREATE TEMP TABLE t (x int)",
        "PRAGMA journal_mode = DELETE",
        "ATTACH '{path}' AS other",
        "VACUUM INTO '{path}'",
        "COPY words TO '{path}'",
        "SELECT lo_export(lo_from_bytea(0, 'x'), '{path}')",
        "SELECT nonsense FROM nowhere",
        "",
    ],
)
def test_sql_neither_changes_the_archive_nor_writes_a_file(built, small_words, query):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        assert built.error("sql", query.format(path=f"{folder}/file")).startswith("Error: ")
        assert not list(Path(folder).iterdir())
    assert built.value("SELECT count(*) FROM words") == len(small_words)


@pytest.mark.parametrize("output_format", ["table", "csv", "json"])
def test_a_result_is_streamed_and_a_closed_pipe_ends_quietly(built, output_format):
    process = built.start("sql", ENDLESS.format("i"), "--format", output_format)
    assert "1" in "".join(process.stdout.readline() for _ in range(3))
    process.stdout.close()
    with process.stderr:
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_ctrl_c_stops_a_query(built):
    process = built.start("sql", ENDLESS.format("count(*)"))
    if built.is_sqlite:
        wait_until(
            lambda: any("puzzles.db" in file.path for file in psutil.Process(process.pid).open_files())
        )
        time.sleep(0.5)
    else:
        wait_until(lambda: built.value("SELECT count(*) FROM pg_stat_activity WHERE query ^@ 'FETCH'"))
    process.send_signal(signal.SIGINT)
    assert finish(process, 130) == ("", "Stopped.\n")
