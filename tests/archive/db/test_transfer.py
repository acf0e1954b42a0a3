from pathlib import Path

import pytest

from archive.db import open_for_writing
from tests.support.content import JOB_RUNS, assert_sound, content, fill
from tests.support.program import Program

pytestmark = pytest.mark.both_databases


@pytest.mark.slow
def test_a_copy_there_and_back_holds_the_same_rows(new_program, tmp_path):
    first, second, third = map(new_program, ("sqlite", "postgresql", "sqlite"))
    fill(first, tmp_path)
    first.run("copy", second.db)
    second.run("copy", third.db)
    for copy in (second, third):
        assert content(copy) == content(first)
        assert copy.rows(JOB_RUNS) == first.rows(JOB_RUNS)
        assert copy.value("SELECT raw_reply FROM sanalouhos_replaced_boards") == b"x" * 30
        copy.run("bee", "build", "--words", "animals")
        assert copy.value("SELECT count(DISTINCT id) FROM bee_builds") == 2


def test_a_target_that_is_not_empty_is_refused(built, program, write):
    program.run("words", "add", write("mine.txt", "game\n"))
    assert "not empty" in built.error("copy", program.db)
    assert "not empty" in built.error("copy", built.db)
    assert program.column("SELECT word FROM words") == ["game"]


def test_a_backup_during_a_write_holds_what_was_committed(program, tmp_path):
    fill(program, tmp_path)
    expected = content(program)
    with open_for_writing(program.db).writing() as connection:
        connection.exec_driver_sql("DELETE FROM bee_links")
        program.run("backup", "backups/copy.db")
    assert [path.name for path in (tmp_path / "backups").iterdir()] == ["copy.db"]
    backup = Program(tmp_path / "backups/copy.db")
    assert_sound(backup)
    assert content(backup) == expected
    assert backup.value("PRAGMA journal_mode") == "delete"


def test_a_backup_overwrites_nothing_unasked(lone, write):
    lone.run("upgrade")
    path = write("copy.db", "precious")
    assert "--replace" in lone.error("backup", path)
    assert "archive itself" in lone.error("backup", lone.db, "--replace")
    assert "hunter2" not in lone.error("backup", "postgresql://me:hunter2@127.0.0.1/db")
    assert path.read_text() == "precious"
    lone.run("backup", path, "--replace")
    for command in ("upgrade", "status"):  # the reader leaves its side files behind
        Program(path).run(command)
    lone.run("backup", path, "--replace")
    assert Path(path).read_bytes().startswith(b"SQLite")
