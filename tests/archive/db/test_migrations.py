import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import CheckConstraint, inspect

from archive.db import migrate, models, open_for_writing
from archive.db.opening import REVISIONS, locate
from tests.support.needs import ROOT

pytestmark = pytest.mark.both_databases


def test_readers_know_every_revision():
    scripts = ScriptDirectory.from_config(migrate.alembic_config())
    assert tuple(script.revision for script in scripts.walk_revisions()) == REVISIONS[::-1]


def test_the_models_equal_the_migrations(program, write):
    program.run(
        "bee", "build", "--words", write("tiny.txt", "megaplex")
    )  # drops indexes, and makes them again
    with open_for_writing(program.db).reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), models.tables) == []
        found = inspect(connection)
        # Alembic compares none of what follows.
        assert set(found.get_view_names()) == set(models.views.tables)
        for name, view in models.views.tables.items():
            assert [column["name"] for column in found.get_columns(name)] == view.columns.keys()
        for name, table in models.tables.tables.items():
            assert [column["name"] for column in found.get_columns(name)] == table.columns.keys()
            primary_key = found.get_pk_constraint(name)
            assert primary_key["name"] == f"pk_{name}"
            assert primary_key["constrained_columns"] == table.primary_key.columns.keys()
            checks = {check.name for check in table.constraints if isinstance(check, CheckConstraint)}
            assert {check["name"] for check in found.get_check_constraints(name)} == checks


def test_a_failed_migration_leaves_nothing(program):
    def fail_at_the_end():
        with locate(program.db, writable=True).migrating() as connection:
            migrate.upgrade(connection)
            raise RuntimeError

    with pytest.raises(RuntimeError):
        fail_at_the_end()
    with locate(program.db, writable=False).reading() as connection:
        assert inspect(connection).get_table_names() == []


def test_the_alembic_command_works_from_the_checkout(program, monkeypatch):
    monkeypatch.setenv("PUZZLE_ARCHIVE_DB", program.db)
    subprocess.run([sys.executable, "-m", "alembic", "upgrade", "head"], cwd=ROOT, check=True)
    assert program.json("words", "list") == []
