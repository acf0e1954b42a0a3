"""A round on a runner that starts empty, with ten years in its state folder."""

import os
import random
import resource
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, timed
from jobs.sanalouhos.today import helsinki_today
from tests.support.needs import KOTUS, reference_rows, shared
from tests.support.program import Program
from tests.support.server import serving
from tests.support.site import contents
from tests.support.stand_in import StandIn

DAYS = 3650


def fresh_runner(folder: Path) -> Iterator[Row]:
    """Each run has no archive and no site. The first has no compiled code and no prepared list either."""
    lasting, state = _ten_years(folder), folder / "state"
    seconds, _ = timed(partial(lasting.process, "dump", state))
    megabytes = sum(map(len, contents(state).values())) / 1e6
    yield Row("Ten years: `dump`", seconds, remark=f"{megabytes:.0f} MB")
    caches = {"NUMBA_CACHE_DIR": str(folder / "compiled"), "XDG_CACHE_HOME": str(folder / "cache")}
    with serving(StandIn(helsinki_today)) as url:
        for number, case in enumerate(("nothing cached", "compiled code cached")):
            runner, before = Program(folder / f"{number}.db"), _cpu_seconds()
            options = ("--plan-days", 7, "--url", url, "--state", state, "--site", folder / f"site-{number}")
            seconds, _ = timed(
                partial(runner.process, "schedule", "--once", *options, env=os.environ | caches)
            )
            remark = f"{_cpu_seconds() - before:.0f} s of CPU time"
            yield Row(f"Ten years: a fresh runner's round, {case}", seconds, remark=remark)
    lasting_days, days = (one.value("SELECT count(*) FROM sanalouhos_counts") for one in (lasting, runner))
    assert days == lasting_days + 1 == DAYS


def _ten_years(folder: Path) -> Program:
    """Up to yesterday. The boards are the known real ones, drawn at random."""
    program, first = Program(folder / "puzzles.db"), helsinki_today() - timedelta(DAYS - 1)
    real = [row["letters"] for row in reference_rows("sanalouhos.tsv") if "made up" not in row["source"]]
    rows = [f"{first + timedelta(days)},{random.Random(days).choice(real)}\n" for days in range(DAYS - 1)]
    (folder / "boards.csv").write_text("".join(["day,letters\n", *rows]))
    program.run("build")
    program.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    program.run("sanalouhos", "load", folder / "boards.csv")
    for game in ("bee", "boggle", "crossword"):
        program.run(game, "plan", "--from", first, "--days", DAYS - 1)
    return program


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
