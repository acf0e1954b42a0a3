"""The first run of a command after an install, which has no compiled code and no prepared list."""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, timed
from tests.support.program import Program


def first_use(folder: Path) -> Iterator[Row]:
    program = Program(folder / "puzzles.db")
    program.run("build")
    (folder / "grid.txt").write_text("#....\n.....\n.....\n.....\n....#\n")
    for name, command in {
        "export site": lambda: ("export", "site", tempfile.mkdtemp(dir=folder)),
        "grids fill": lambda: ("grids", "fill", folder / "grid.txt"),
        "grids draw 15": lambda: ("grids", "draw", 15),
        "sanalouhos make": lambda: ("sanalouhos", "make", "--words", "scowl", "--seed", 1),
    }.items():
        cache = tempfile.mkdtemp(dir=folder)
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "XDG_CACHE_HOME": cache}
        first, later = (timed(partial(program.process, *command(), env=environment))[0] for _ in range(2))
        yield Row(f"The first `{name}`", first, "a later one", later)
