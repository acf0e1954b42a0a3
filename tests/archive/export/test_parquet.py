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
    program.execute(f"UPDATE grid_counts SET grid_count = '{HUGE}'")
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
        ("is_pangram", [0, 1, 7], [0, 1, 7]),
    ],
)
def test_a_late_value_widens_the_whole_column(name, values, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_ROWS_A_GROUP", 2)
    parquet.write(tmp_path / "out", {name: name}, zip(values))
    assert reader.read_table(tmp_path / "out")[name].to_pylist() == expected


def test_out_serves_every_format_and_spares_the_archive(program, small_list, tmp_path, monkeypatch):
    program.run("words", "add", small_list)
    for name in ("table", "csv", "json"):
        query = ("sql", "SELECT 'ä' AS letter", "--format", name)
        assert not program.run(*query, "--out", tmp_path / "out").stdout
        assert (tmp_path / "out").read_text(encoding="utf-8") == program.run(*query).stdout
    for name in ("csv", "parquet"):
        assert "left alone" in program.error("sql", "SELECT 1", "--format", name, "--out", program.db)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "archive.export.parquet")
    monkeypatch.delattr("archive.export.parquet")
    assert "[parquet]" in program.error("sql", "SELECT 1", "--format", "parquet", "--out", tmp_path / "new")


def test_the_files_name_gives_the_format_and_a_repeated_column_keeps_its_type(lone, tmp_path):
    lone.run("upgrade")
    lone.run("sql", "SELECT '2024-05-11' AS day, '2024-05-12' AS day", "--out", "days.parquet")
    assert list(map(str, duckdb.read_parquet(str(tmp_path / "days.parquet")).types)) == ["DATE", "DATE"]
