"""A database that is missing, foreign, full, read-only or down gets a clear message, and no damage."""

import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from archive.db.migrate import upgrade
from archive.db.opening import locate
from tests.support.content import assert_sound, content, fill
from tests.support.machine import UNPRIVILEGED, read_only, small_disk
from tests.support.postgres import PASSWORD, PostgresServer, free_port
from tests.support.program import Program, wait_until

pytestmark = pytest.mark.both_databases

READERS = [("status",), ("bee", "top"), ("sanalouhos", "show"), ("sql", "SELECT * FROM bee_answers")]


def test_readers_never_create_an_archive(program):
    for reader in READERS:
        assert "puzzle-archive build" in program.error(*reader)
    if program.is_sqlite:
        assert list(Path(program.db).parent.iterdir()) == []


def test_an_older_archive_is_only_upgraded_by_a_writer(program):
    with locate(program.db, writable=True).migrating() as connection:
        upgrade(connection, "0001")
    assert "puzzle-archive upgrade" in program.error("status")
    program.run("upgrade")
    assert program.json("status")["last_runs"] == []


def test_a_newer_archive_is_left_alone(program):
    program.run("upgrade")
    program.execute("UPDATE alembic_version SET version_num = '9999'")
    for command in ("status", "upgrade", "build"):
        assert "newer release" in program.error(command)
    assert program.value("SELECT count(*) FROM job_runs") == 0


@pytest.mark.parametrize("table", ["invoices", "alembic_version"])
def test_another_programs_database_is_left_alone(program, table):
    program.execute(f"CREATE TABLE {table} (version_num text)", f"INSERT INTO {table} VALUES ('0001')")
    before = program.is_sqlite and Path(program.db).read_bytes()
    for command in ("status", "build"):
        assert "another program's database" in program.error(command)
    assert before == (program.is_sqlite and Path(program.db).read_bytes())


def test_a_file_that_is_not_a_database(write, tmp_path):
    path = write("notes.txt", "Dear diary. " * 100)
    for command in ("status", "build"):
        assert "not a database" in Program(path).error(command)
    assert path.read_text() == "Dear diary. " * 100
    assert list(tmp_path.iterdir()) == [path]
    assert "names a file" in Program(tmp_path).error("build")


@pytest.mark.parametrize("whole_folder", [True, False])
@pytest.mark.slow
def test_a_read_only_archive_can_be_queried(new_program, tmp_path, whole_folder):
    program = new_program("sqlite")
    fill(program, tmp_path)
    path = Path(program.db)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("SELECT * FROM words").fetchall()  # the last to close removes the side files
    with read_only(path.parent if whole_folder else path):
        for reader in READERS:
            assert program.process(*reader, prefix=UNPRIVILEGED)[0]
        _, message = program.process("grids", "count", 3, prefix=UNPRIVILEGED, status=1)
        assert "ermission" in message
    assert_sound(program)


def test_a_new_archive_in_a_read_only_folder(lone, tmp_path):
    with read_only(tmp_path):
        assert "Permission denied" in lone.process("build", prefix=UNPRIVILEGED, status=1)[1]


@pytest.mark.slow
def test_a_role_with_only_select_can_query(new_program, postgres, tmp_path):
    owner = new_program("postgresql")
    fill(owner, tmp_path)
    owner.execute(
        f"CREATE ROLE guest LOGIN PASSWORD '{PASSWORD}'",
        "GRANT SELECT ON ALL TABLES IN SCHEMA public TO guest",
    )
    guest = Program(postgres.url(owner.db.rpartition("/")[2], "guest"))
    for reader in READERS:
        assert guest.run(*reader).stdout == owner.run(*reader).stdout
    assert "permission denied" in guest.error("grids", "count", 3)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@127.0.0.1:{port}/db",
        "postgres://me@127.0.0.1:{port}/db?password=hunter2",
        "postgresql://me:p@hunter2@127.0.0.1:{port}/db",
        "postgresql://me:hunter2/db",
        "postgresql:/me:hunter2@127.0.0.1/db",
        "mysql://me:hunter2@127.0.0.1/db",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_no_message_shows_a_password(url, tmp_path):
    program = Program(url.format(port=free_port()))
    for command in (["status"], ["build"], ["schedule", "--once", "--jobs", "bee"]):
        assert "hunter2" not in program.error(*command)
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def quiet_server():
    """After a vacuum, PostgreSQL must write a cache file before it lets anyone in. A full disk forbids that.

    The server is the test's own, since one that has lost a disk would fail other tests.
    """
    with PostgresServer() as server:
        with psycopg.connect(server.url("postgres"), autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET autovacuum = off")
            connection.execute("SELECT pg_reload_conf()")
        yield server


@pytest.mark.slow
def test_a_full_disk(database, tmp_path, quiet_server):
    disk = quiet_server.folder / f"disk-{database}"
    with small_disk(disk, 14) as resize:
        program = Program(disk / "puzzles.db")
        if database == "postgresql":
            shutil.chown(disk, quiet_server.folder.owner())
            with psycopg.connect(quiet_server.url("postgres"), autocommit=True) as connection:
                connection.execute(f"CREATE TABLESPACE small LOCATION '{disk}'")
                connection.execute("CREATE DATABASE cramped TABLESPACE small")
            program = Program(quiet_server.url("cramped"))
        fill(program, tmp_path)
        before = content(program)
        assert "space" in program.error("bee", "build", "--words", "scowl")
        assert content(program) == before
        resize(300)
        assert_sound(program)
        program.run("bee", "build", "--words", "scowl", "--rules", "riddler")


@pytest.mark.slow
def test_a_full_disk_under_an_export_or_a_backup(built, tmp_path):
    with small_disk(tmp_path / "disk", 1):
        assert "No space left" in built.error("export", "answers", "disk/out")
        assert "Error: " in built.error("backup", "disk/copy.db")
        assert [path.name for path in (tmp_path / "disk").iterdir()] == ["out"]
        assert all(path.read_text().endswith("\n") for path in (tmp_path / "disk/out").glob("*.txt"))


def wait_for_one_more(count):
    before = count()
    wait_until(lambda: count() > before)


@pytest.mark.slow
def test_the_scheduler_outlives_a_restart_of_the_server(write, tmp_path):
    log = tmp_path / "log"
    with PostgresServer() as server, log.open("w") as output:
        program = Program(server.new_database())
        program.run("bee", "build", "--words", write("mine.txt", "megaplex\n"))
        server.stop()
        process = program.start("schedule", "--jobs", "bee", "--interval", 1, stderr=output)
        try:
            for _ in range(2):
                wait_for_one_more(lambda: log.read_text().count("job failed"))
                server.start()
                wait_for_one_more(
                    lambda: program.value("SELECT count(*) FROM job_runs WHERE status = 'succeeded'")
                )
                assert PASSWORD not in str(program.rows("SELECT * FROM job_runs"))
                server.stop()
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert "Check that the server is up" in log.read_text()
    assert not any(text in log.read_text() for text in (PASSWORD, "Traceback"))
