"""An archive after ten years of hourly rounds. The cost of a round must follow what changed."""

import random
import subprocess
import sys
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, timed
from jobs import scheduler
from jobs.rounds import Plan
from jobs.sanalouhos.sources import Host
from jobs.sanalouhos.today import helsinki_today
from tests.support.needs import KOTUS, reference_rows, shared
from tests.support.program import Program
from tests.support.site import contents

DAYS, RUNS = 3650, 525_600
NOWHERE = "http://127.0.0.1:1"


def ten_years(folder: Path) -> Iterator[Row]:
    program, today = Program(folder / "puzzles.db"), helsinki_today()
    real = [row["letters"] for row in reference_rows("sanalouhos.tsv") if "made up" not in row["source"]]
    rows = [f"{today - timedelta(days)},{random.Random(days).choice(real)}\n" for days in range(DAYS)]
    (folder / "boards.csv").write_text("".join(["day,letters\n", rows[0], *rows[4:]]))
    program.run("build")
    program.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    program.run("sanalouhos", "load", folder / "boards.csv")
    program.run("bee", "plan", "--from", today - timedelta(DAYS - 1), "--days", DAYS)
    program.execute(
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {RUNS}) "
        "INSERT INTO job_runs (job, lock_name, started_at, status, message) "
        "SELECT 'bee', 'bee', '2020-01-01 00:00:00.000000', 'succeeded', 'Nothing to do.' FROM n"
    )
    folders = ("--answers", folder / "answers", "--site", folder / "site")
    round_ = partial(program.process, "schedule", "--once", "--url", NOWHERE, *folders)
    yield Row("Ten years: the first round, which exports everything", timed(round_)[0])
    bare = partial(subprocess.run, [sys.executable, "-c", "import sqlalchemy"], check=True)
    yield Row(
        "Ten years: an idle round, as a whole process",
        timed(round_, 15)[0],
        "`import sqlalchemy`",
        timed(bare, 15)[0],
    )
    plan = Plan(program.db, own={"host": Host(NOWHERE)}, answers_folder=folders[1], site_folder=folders[3])
    seconds, succeeded = timed(partial(scheduler.run_once, plan), 5)
    assert all(succeeded.values())
    yield Row("Ten years: an idle round in a running scheduler", seconds)
    commands = {"answers": ("answers", "--puzzle", "sanalouhos"), "site": ("site",)}
    times: dict[str, list[float]] = {name: [] for name in commands}
    for days in (3, 2, 1):
        program.run("sanalouhos", "add", today - timedelta(days), real[days])
        for name, command in commands.items():
            times[name].append(timed(partial(program.process, "export", *command, folder / name))[0])
    program.run("export", "answers", folder / "whole-answers")
    for name, command in commands.items():
        whole_seconds, _ = timed(partial(program.process, "export", *command, folder / f"whole-{name}"))
        assert contents(folder / name) == contents(folder / f"whole-{name}")
        yield Row(f"Ten years: one more day's {name}", sorted(times[name])[1], "a full export", whole_seconds)
