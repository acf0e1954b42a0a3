"""Print the report as a Markdown table. Each section runs in a new process, to show its own peak memory."""

import argparse
import compileall
import multiprocessing
import os
import platform
import re
import resource
import sqlite3
import tempfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import psutil

SECTIONS = {
    "bee": "solvers",
    "grids": "solvers",
    "sanalouhos": "solvers",
    "boggle": "solvers",
    "sqlite": "commands",
    "postgresql": "commands",
    "exports": "commands",
    "first_use": "first_use",
    "ten_years": "ten_years",
    "fresh_runner": "state",
    "editing": "waiting",
    "constructing": "waiting",
    "desk": "desk",
    "filling": "filling",
    "search": "search",
    "scaling": "commands",
}


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}; "
        f"Python {platform.python_version()}, "
        f"Numba {version('numba')}, SQLite {sqlite3.sqlite_version}"
    )


def run_section(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for row in getattr(import_module(f"benchmarks.{SECTIONS[name]}"), name)(Path(folder)):
            print(row, flush=True)
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"| *{name}: peak memory of any process* | | | {peak * 1024 / 1e6:,.0f} MB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of: {', '.join(SECTIONS)}")
    sections = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(sections) - SECTIONS.keys():
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    for package in ("archive", "jobs"):  # as an installer would
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    print(f"{machine()}\n\n| Work | Time | Beside | Remark |\n|---|---|---|---|", flush=True)
    for name in sections:
        process = multiprocessing.get_context("fork").Process(target=run_section, args=[name])
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(f"The {name} section failed.")


if __name__ == "__main__":
    main()
