import sys
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import duckdb
import pandas as pd
import pytest
from pyarrow import parquet as reader

from archive.export import parquet
from tests.support.content import fill

HUGE = 8774883132336848953487634421415906322


@pytest.mark.both_databases
def test_types_are_real_and_counts_exact(program, tmp_path):
    fill(program, tmp_path)
    program.execute(f"UPDATE grid_counts SET grid_count = {HUGE}, exact_count = '{HUGE}'")
    out = tmp_path / "out.parquet"
    query = (
        "SELECT day, word, points, is_pangram, grid_count, approximate_count, started_at, word "
        "FROM bee_day_answers, (SELECT * FROM grid_counts LIMIT 1) g, (SELECT * FROM job_runs LIMIT 1) r"
    )
    program.run("sql", query, "--format", "parquet", "--out", out)
    expected = program.json("sql", query)
    frame, relation = pd.read_parquet(out), duckdb.read_parquet(str(out))
    types = [
        "DATE",
        "VARCHAR",
        "BIGINT",
        "BOOLEAN",
        "DECIMAL(38,0)",
        "DOUBLE",
        "TIMESTAMP WITH TIME ZONE",
        "VARCHAR",
    ]
    assert list(map(str, relation.types)) == types
    assert relation.select("grid_count").fetchall() == [(HUGE,)] * len(expected) != []
    assert list(frame.word_2) == [row["word"] for row in expected]
    assert (frame.grid_count[0], str(frame.day[0])) == (HUGE, expected[0]["day"])
    assert abs(frame.started_at[0] - datetime.now(UTC)) < timedelta(minutes=30)
    program.run("sql", f"{query} LIMIT 0", "--format", "parquet", "--out", out)
    assert list(map(str, duckdb.read_parquet(str(out)).types)) == types


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("x", [None, None, 1, 2.5], [None, None, 1.0, 2.5]),
        ("x", [2**53 + 1, 0, 0.5], [str(2**53 + 1), "0", "0.5"]),
        ("x", [1, 2, "three", b"\xff"], ["1", "2", "three", "ff"]),
        ("x", [Decimal("1.25"), 2], [Decimal("1.25"), Decimal(2)]),
        ("x", [Decimal(10**38), 1], [str(10**38), "1"]),
        ("grid_count", ["1", "2", str(10**38)], ["1", "2", str(10**38)]),
        ("day", ["2026-01-02", None], [date(2026, 1, 2), None]),
        ("day", ["2026-01-02", None, "Monday"], ["2026-01-02", None, "Monday"]),
        ("day", ["2026-W02"], ["2026-W02"]),
        ("is_bingo", [0, 1, 7], [0, 1, 7]),
    ],
)
def test_a_late_value_widens_the_whole_column(name, values, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_ROWS_A_GROUP", 2)
    parquet.write(tmp_path / "out", {name: name}, zip(values))
    assert reader.read_table(tmp_path / "out")[name].to_pylist() == expected


def written(program, query):
    program.run("sql", query, "--out", "out.parquet")
    table = reader.read_table("out.parquet")
    return list(map(str, table.schema.types)), [list(row.values()) for row in table.to_pylist()]


@pytest.mark.both_databases
def test_a_column_is_typed_by_what_it_holds_and_not_by_its_name(built):
    query = "SELECT -1 AS is_pangram, 1 AS was_published, -1 AS is_bingo"
    assert written(built, query) == (["int64"] * 3, [[-1, 1, -1]])
    query = (
        "SELECT is_pangram AS p, points AS day, word AS points, started_at AS t FROM bee_answers, job_runs"
    )
    for limit in (0, 1):
        assert written(built, f"{query} LIMIT {limit}")[0] == [
            "bool",
            "int64",
            "string",
            "timestamp[us, tz=UTC]",
        ]
    query = "SELECT * FROM bee_history_stats JOIN bee_history_words ON day = first_day"
    day = "date32[day]"
    assert written(built, query)[0] == [
        day,
        "int64",
        "bool",
        "int64",
        "int64",
        "string",
        "int64",
        day,
        day,
        day,
    ]


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
@pytest.mark.slow
def test_postgresqls_own_types(built, monkeypatch):
    monkeypatch.setenv("PGTZ", "Asia/Tokyo")
    query = """SELECT '{"a": [true, null]}'::jsonb AS a, '"x"'::json AS b, ARRAY['x'] AS c"""
    as_json = ['{"a": [true, null]}', '"x"', '["x"]']
    assert written(built, query) == (["string"] * 3, [as_json])
    assert as_json[0] in built.run("sql", query).stdout
    assert '""a"": [true, null]' in built.run("sql", query, "--format", "csv").stdout
    types, [[local, moment]] = written(built, "SELECT localtimestamp AS started_at, now()")
    assert types == ["timestamp[us]", "timestamp[us, tz=UTC]"]
    assert local - moment.replace(tzinfo=None) == timedelta(hours=9)
    query = "SELECT 1 AS a, 0.5::float8 AS b, true AS c, current_date AS d, 'x' AS day, 0.5 AS e WHERE false"
    types = ["int64", "double", "bool", "date32[day]", "string", "decimal128(38, 0)"]
    assert written(built, query) == (types, [])


def test_out_serves_every_format_and_spares_the_archive(program, small_list, tmp_path, monkeypatch):
    program.run("words", "add", small_list)
    for name in ("table", "csv", "json"):
        query = ("sql", "SELECT 'ä' AS letter", "--format", name)
        assert not program.run(*query, "--out", tmp_path / "out", "--replace").stdout
        assert (tmp_path / "out").read_text(encoding="utf-8") == program.run(*query).stdout
    for name in ("csv", "parquet"):
        assert "left alone" in program.error(
            "sql", "SELECT 1", "--format", name, "--out", program.db, "--replace"
        )
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "archive.export.parquet")
    monkeypatch.delattr("archive.export.parquet")
    assert "[parquet]" in program.error("sql", "SELECT 1", "--format", "parquet", "--out", tmp_path / "new")


def test_the_files_name_gives_the_format_and_a_repeated_column_keeps_its_type(lone, tmp_path):
    lone.run("upgrade")
    lone.run("sql", "SELECT '2024-05-11' AS day, '2024-05-12' AS day", "--out", "days.parquet")
    assert list(map(str, duckdb.read_parquet(str(tmp_path / "days.parquet")).types)) == ["DATE", "DATE"]
