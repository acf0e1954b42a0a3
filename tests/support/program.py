"""Run `puzzle-archive` on one archive, inside the test's process or as a process of its own."""

import json
import subprocess
import sys
import time
from pathlib import Path

from click.testing import CliRunner

from archive.db.opening import locate
from jobs.cli.main import cli
from tests.support.advice import missing_flags

COMMAND = str(Path(sys.executable).with_name("puzzle-archive"))


class Program:
    def __init__(self, db):
        self.db = str(db)

    @property
    def is_sqlite(self):
        return "://" not in self.db

    def run(self, *arguments, status=0, stdin=None):
        result = CliRunner().invoke(cli, self._arguments(arguments), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        assert not missing_flags(result.stderr, list(map(str, arguments))), result.stderr
        return result

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def error(self, *arguments, status=1):
        result = self.run(*arguments, status=status)
        assert not result.stdout
        return result.stderr

    def start(self, *arguments, prefix=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
        return subprocess.Popen([*prefix, COMMAND, *self._arguments(arguments)], **options)

    def process(self, *arguments, status=0, **options):
        """Run to the end as a real process, and return what it printed: (stdout, stderr)."""
        return finish(self.start(*arguments, **options), status)

    def rows(self, query):
        with locate(self.db, writable=False).reading() as connection:
            return [tuple(row) for row in connection.exec_driver_sql(query.replace("%", "%%"))]

    def column(self, query):
        return [value for (value,) in self.rows(query)]

    def value(self, query):
        [value] = self.column(query)
        return value

    def execute(self, *statements):
        with locate(self.db, writable=True).writing() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement)

    def last_run(self, job):
        return self.rows(f"SELECT status, message FROM job_runs WHERE job = '{job}' ORDER BY id DESC")[0]

    def _arguments(self, arguments):
        return ["--db", self.db, *map(str, arguments)]


def finish(process, status=0):
    try:
        stdout, stderr = process.communicate(timeout=240)
    finally:
        process.kill()
    assert process.returncode == status, stderr
    assert "Traceback" not in stderr, stderr
    return stdout, stderr


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
