"""SIGKILL at seeded moments: readers see the old state or the new, and a rerun ends as a clean run does."""

import multiprocessing
import random
import shutil
import time
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import inspect

from archive.db import models
from archive.db.opening import locate
from jobs.sanalouhos.today import helsinki_today
from tests.support.content import assert_sound, content, fill
from tests.support.program import wait_until
from tests.support.site import broken_links, contents
from tests.support.stand_in import ROW_WORDS

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

# Children of this server have their imports done, so that no moment is spent on killing one as it starts.
forks = multiprocessing.get_context("forkserver")
forks.set_forkserver_preload(
    [
        "tests.support.program",
        "jobs.editor",
        "jobs.sanalouhos.sources.api",
        "archive.bee.generate",
        "archive.grids.counting",
        "archive.sanalouhos.solver",
        "archive.compiler",
        "archive.db.migrate",
        "archive.db.postgres",
    ]
)


def run(program, command, seconds=None):
    """Run the command, and kill it after `seconds`. Returns how long it ran, and whether it was killed."""
    process = forks.Process(target=program.run, args=command)
    process.start()
    started = time.monotonic()
    process.join(seconds)
    process.kill()
    process.join()
    assert process.exitcode in (0, -9)
    return time.monotonic() - started, process.exitcode != 0


def killed_runs(make_program, command, count):
    """Yields a program after a clean run, then others whose run was killed, early more often than late."""
    rng, program = random.Random(command[0]), make_program()
    seconds, _ = run(program, command)
    yield program
    kills = 0
    while kills < count:
        program = make_program()
        _, was_killed = run(program, command, seconds * ((kills + rng.random()) / count) ** 1.5)
        if was_killed:
            kills += 1
            assert_sound(program)
            yield program
        else:
            seconds *= 0.8


def assert_no_job_seems_to_run(program):
    def statuses():
        return {last["job"]: last["status"] for last in program.json("status")["last_runs"]}

    wait_until(lambda: "running" not in statuses().values())  # a server takes a moment to miss its client
    for job in program.column("SELECT job FROM job_runs WHERE status = 'running'"):
        assert statuses()[job] == "interrupted"


def bee_rows(found):
    return {name: rows for name, rows in found.items() if name.startswith("bee")}


def test_build(new_program, database, small_words, write):
    def make_program():
        program = new_program(database)
        program.run("bee", "build", "--words", write("mine.txt", "megaplex\ngame\n"))
        write("mine.txt", "\n".join(small_words[::4]))
        return program

    command = ("build", "--words", Path("mine.txt").resolve())
    old, runs = content(make_program()), killed_runs(make_program, command, 8)
    new = content(next(runs))
    for program in runs:
        found = content(program)
        assert bee_rows(found) in (bee_rows(old), bee_rows(new))
        assert all(row in new["grid_counts"] for row in found["grid_counts"])
        assert_no_job_seems_to_run(program)
        program.run(*command)
        assert content(program) == new


def test_scrape(new_program, database, site, write):
    def make_program():
        program = new_program(database)
        program.run("words", "add", write("animals.txt", "\n".join(ROW_WORDS)), "--name", "kotus")
        return program

    since = helsinki_today() - timedelta(5)
    command = ("sanalouhos", "fetch", "--url", site.url, "--pause", 0, "--since", since)
    runs = killed_runs(make_program, command, 10)
    new = content(next(runs))
    for program in runs:
        found = content(program)
        solved = {board[0] for board in found["sanalouhos_boards"] if board in new["sanalouhos_boards"]}
        for board in found["sanalouhos_boards"]:
            assert board[0] in solved or board in (
                [*whole[:4], *[None] * 5] for whole in new["sanalouhos_boards"]
            )
        for name in ("sanalouhos_solutions", "sanalouhos_words"):
            assert found[name] == [row for row in new[name] if row[0] in solved]
        program.execute("DELETE FROM sanalouhos_attempts")  # or `status` might call the scrape overdue
        assert_no_job_seems_to_run(program)
        program.run(*command)
        assert content(program) == new


def test_migration(new_program, database):
    for program in killed_runs(lambda: new_program(database), ["upgrade"], 15):
        with locate(program.db, writable=False).reading() as connection:
            assert set(inspect(connection).get_table_names()) in (
                set(),
                {"alembic_version", *models.tables.tables},
            )
        program.run("upgrade")
        assert not any(content(program).values())


@pytest.mark.parametrize("what", ["answers", "site"])
def test_export(program, small_words, write, tmp_path, what):
    fill(program, tmp_path)
    program.run("export", what, "old")
    program.run("bee", "build", "--words", write("tiny.txt", "\n".join(small_words[::2])))
    program.run("sanalouhos", "add", "2024-05-12", *ROW_WORDS[1:], "--words", "animals")
    folder, old = tmp_path / "out", contents(tmp_path / "old")

    def make_program():
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(tmp_path / "old", folder)
        return program

    runs = killed_runs(make_program, ("export", what, folder), 5)
    next(runs)
    new = contents(folder)

    def check_and_rerun():
        assert all(
            data in (old.get(name), new.get(name))
            for name, data in contents(folder).items()
            if not Path(name).name.startswith(".")
        )
        if what == "site":
            assert broken_links(folder) == []
        else:
            assert all(
                (folder / f"{name}.txt").exists() for name in (folder / "ls-7.txt").read_text().split()
            )
        program.run("export", what, folder)
        assert contents(folder) == new

    for _ in runs:
        check_and_rerun()
    # Files are written in the last instants of a run, so these kills wait for one of them to appear.
    for name in random.Random(1).sample(sorted(new.keys() - old.keys()), 4):
        process = forks.Process(target=make_program().run, args=("export", what, folder))
        process.start()
        while not (folder / name).exists() and process.is_alive():
            time.sleep(0.0001)
        process.kill()
        process.join()
        check_and_rerun()
