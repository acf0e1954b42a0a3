"""Adding a puzzle is its own folders and one line."""

import subprocess
import sys

TOY = {
    "jobs/toy/__init__.py": "",
    "jobs/toy/duties.py": "def catch_up(archive, **plan):\n    print('caught up')\n"
    "def solve_again(archive):\n    print('followed')\n",
    "jobs/cli/toy.py": "import click\n@click.command()\ndef toy():\n    print('played')\n",
    "archive/query/toy_status.py": "def problems(connection, now):\n    yield 'The toy is broken.'\n",
}
PROGRAM = """
import archive.puzzles, archive.query, jobs
jobs.__path__.append("jobs")
archive.query.__path__.append("archive/query")
archive.puzzles.PUZZLES["toy"] = "A toy."
import jobs.cli
jobs.cli.__path__.append("jobs/cli")
from jobs.cli.main import cli
for command in ("--help", "toy", "schedule --once --jobs toy", "status"):
    cli(command.split(), standalone_mode=False)
"""


def test_a_new_puzzle_reaches_the_help_the_scheduler_the_lists_and_status(tmp_path):
    for name, text in TOY.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    printed = subprocess.run(
        [sys.executable, "-P", "-c", PROGRAM], capture_output=True, text=True, check=True
    ).stdout
    assert [
        line for line in ("A toy.", "played", "caught up", "followed", "is broken") if line not in printed
    ] == []
