import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support.program import Program

HEAVY = {"numpy", "numba", "alembic", "selenium", "apscheduler", "dask", "distributed", "httpx", "rich"}


def imported_by(program, *arguments):
    _, log = program.process(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    return set(re.findall(r"\| +(\w+)$", log, re.MULTILINE))


@pytest.mark.parametrize(
    "command", ["bee show tacilno", "bee top", "status", "sanalouhos dump", "words list"]
)
def test_reading_commands_import_nothing_heavy(built, command):
    imported = imported_by(built, *command.split())
    assert "sqlalchemy" in imported
    assert not imported & HEAVY


def test_help_imports_no_database(lone):
    assert not imported_by(lone, "--help") & {"logging", "sqlalchemy", *HEAVY}


def test_the_archive_is_the_option_then_the_variable_then_puzzles_db(tmp_path, monkeypatch):
    Program("").run("upgrade")
    monkeypatch.setenv("PUZZLE_ARCHIVE_DB", "variable.db")
    Program("").run("upgrade")
    Program("odd ?#% name.db").run("upgrade")
    assert {path.name for path in tmp_path.glob("*.db")} == {"puzzles.db", "variable.db", "odd ?#% name.db"}


def test_progress_shows_on_a_terminal_only(lone):
    assert "\x1b" not in lone.process("grids", "count", 9)[1]
    screen, terminal = pty.openpty()
    process = lone.start("grids", "count", 10, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert "635,324" in process.communicate()[0]
    assert b"Counting 10x10 all" in shown
    assert b"left" in shown


def test_ctrl_c_while_a_connection_closes_shows_no_traceback(built):
    script = """
import sqlalchemy.engine.default as dialects
from jobs.cli.main import main
def interrupt(*_):
    raise KeyboardInterrupt
dialects.DefaultDialect.do_close = interrupt
main()
"""
    result = subprocess.run(
        [sys.executable, "-c", script, "--db", built.db, "status"], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (130, "Stopped.\n")
