"""An archive of each released format opens, whole, through the migrations."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import MetaData, func, select

from archive.db.migrate import upgrade
from archive.db.opening import REVISIONS, locate
from tests.support.content import content
from tests.support.needs import ROOT

pytestmark = pytest.mark.both_databases

KEPT = sorted((ROOT / "tests" / "formats").glob("*.sql"))


def restore(kept, program, tmp_path):
    """PostgreSQL gets the same rows, in tables made by the migrations up to that format."""
    path = program.db if program.is_sqlite else tmp_path / "kept.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(kept.read_text(encoding="utf-8"))
    if program.is_sqlite:
        return
    with locate(path, writable=False).reading() as old, locate(program.db, writable=True).migrating() as new:
        upgrade(new, kept.stem)
        tables = MetaData()
        tables.reflect(new, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            new.execute(table.delete())
            for row in old.execute(table.select()).mappings():
                new.execute(table.insert(), row)
            if "id" in table.c:
                sequence = func.pg_get_serial_sequence(table.name, "id")
                new.execute(select(func.setval(sequence, func.max(table.c.id))))


def test_the_current_format_is_kept():
    assert KEPT[-1].stem == REVISIONS[-1]


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.stem)
def test_a_kept_archive_opens_whole(kept, program, tmp_path):
    restore(kept, program, tmp_path)
    program.run("upgrade")
    expected, found = json.loads(kept.with_suffix(".json").read_text(encoding="utf-8")), content(program)
    assert all(expected.values())
    assert {name: found[name] for name in expected} == expected
    [(name, points)] = program.rows(
        "SELECT name, sum(points) FROM bee_days JOIN bee_day_answers USING (day) GROUP BY name"
    )
    assert points == program.json("bee", "show", name)["points"]
    assert program.json("bee", "show", "glmpxae")["points"] == 16
