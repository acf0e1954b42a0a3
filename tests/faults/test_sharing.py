"""An archive that several users, or a strict server, have a hand in."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psycopg
import pytest

from archive.db.opening import locate
from tests.support.machine import UNPRIVILEGED, read_only
from tests.support.program import Program

NOBODY = 65534


@pytest.fixture
def _root():
    if os.geteuid():
        pytest.skip("needs to act as two users")


@pytest.mark.usefixtures("_root")
def test_a_reader_without_write_access_gets_every_row_while_the_owner_writes(new_program):
    program = new_program("sqlite")
    program.run("upgrade")
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 99999)"
    program.execute(f"INSERT INTO words (word_list_id, mask, word) {numbers} SELECT 1, i, 'word' FROM n")
    with (
        read_only(Path(program.db).parent),
        program.start("sql", "SELECT * FROM words", "--format", "csv", prefix=UNPRIVILEGED) as reader,
    ):
        assert reader.stdout.readline().startswith("word_list_id")
        program.execute("DELETE FROM words")
        assert (len(reader.stdout.readlines()), reader.wait()) == (99_999, 0)


@pytest.mark.usefixtures("_root")
def test_a_run_under_sudo_leaves_the_owner_free_and_status_names_what_does_not(lone):
    lone.run("upgrade")
    os.chown(lone.db, NOBODY, NOBODY)
    assert "upgrade" in lone.run("status", status=1).stdout
    subprocess.run(["rm", "-r", f"{lone.db}.locks"], check=True)
    lone.run("grids", "count", 3)
    assert lone.json("status")["is_healthy"]


def test_a_side_file_that_cannot_be_written_is_named(lone):
    lone.run("grids", "count", 3)
    with read_only(f"{lone.db}.locks/grids-3x3"):
        assert "grids-3x3" in lone.process("status", prefix=UNPRIVILEGED, status=1)[0]


def test_copying_to_an_empty_name_gets_its_cause(finnish):
    assert "empty" in finnish.error("copy", "", status=2)


def test_a_folder_for_an_archive_gets_its_cause():
    assert "is a folder" in Program(".").error("status")


def test_a_loop_of_links_gets_its_cause(finnish, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "loop of symbolic" in Program("loop").error("status")
    for command in ("backup", "copy", "words add", "sanalouhos dump", "export site"):
        assert "loop of symbolic" in finnish.error(*command.split(), "loop")


def test_the_next_backup_clears_what_a_killed_one_left(finnish, tmp_path):
    script = """
import os, sys
from jobs import backup
backup._clear = lambda *arguments: os.kill(os.getpid(), 9)
path = backup.Path("backups/monday.db")
backup.publish_a_copy(sys.argv[1], path, overwrites_file=False, trusts_clock=False)
"""
    assert subprocess.run([sys.executable, "-c", script, finnish.db]).returncode == -9
    assert len(list((tmp_path / "backups").glob("*.draft"))) == 1
    finnish.run("backup", "backups/tuesday.db")
    assert [path.name for path in (tmp_path / "backups").iterdir()] == ["tuesday.db"]


def test_a_sql_ascii_database_is_refused_by_name(postgres):
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
        connection.execute("CREATE DATABASE bytes TEMPLATE template0 ENCODING SQL_ASCII LOCALE_PROVIDER libc")
    for command in ("status", "upgrade"):
        assert "SQL_ASCII" in Program(postgres.url("bytes")).error(command)


@pytest.mark.slow
def test_a_lock_outlasts_the_idle_time_out(new_program):
    program = new_program("postgresql")
    program.execute(f"ALTER DATABASE {program.db.rpartition('/')[2]} SET idle_session_timeout = 400")
    archive = locate(program.db, writable=True)
    with archive.lock("bee"):
        time.sleep(0.8)
        assert archive.is_locked("bee")


@pytest.mark.slow
def test_a_superuser_finds_the_tables_of_its_own_schema(new_program):
    program = new_program("postgresql")
    program.execute("CREATE SCHEMA owner")
    program.run("upgrade")
    assert program.json("sql", "SELECT count(*) AS n FROM bee_puzzles") == [{"n": 0}]
