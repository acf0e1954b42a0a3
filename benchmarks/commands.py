"""Storage, queries, start-up and exports. A command is timed as a whole process."""

import hashlib
import itertools
import json
import random
import resource
import statistics
import string
import subprocess
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from archive.bee import RULES
from archive.db import open_archive
from benchmarks.measure import Row, timed
from tests.support.needs import KOTUS, REFERENCE, reference_rows, shared, shared_words
from tests.support.postgres import PostgresServer
from tests.support.program import Program


def sqlite(folder: Path) -> Iterator[Row]:
    programs = [Program(folder / f"{number}.db") for number in range(3)]
    size_query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    yield from _store_and_query("SQLite", programs, size_query)
    yield from _start_up(programs[0])


def postgresql(_folder: Path) -> Iterator[Row]:
    with PostgresServer() as server:
        programs = [Program(server.new_database()) for _ in range(3)]
        yield from _store_and_query("PostgreSQL", programs, "SELECT pg_database_size(current_database())")


def exports(folder: Path) -> Iterator[Row]:
    program, out = Program(folder / "print.db"), folder / "answers"
    program.run("config", "set", "blocked-words", "show")
    build = ("bee", "build", "--words", shared("words/american-english.txt"), "--rules", "print")
    seconds, _ = timed(
        lambda: (program.process(*build), program.process("export", "answers", out, "--rules", "print"))
    )
    names = (out / "ls-7.txt").read_text().split()
    digest = hashlib.sha256(b"".join((out / f"{name}.txt").read_bytes() for name in names)).hexdigest()
    assert digest == _reference()["american-english"]["print"]["answer_files_sha256"]
    yield Row(f"Build and export {len(names):,} `print` answer files", seconds)
    yield from _site(folder)


def scaling(folder: Path) -> Iterator[Row]:
    """Ten times ENABLE is ENABLE under ten seeded ciphers."""
    rng, text = random.Random(1), "\n".join(shared_words("enable1.txt").words) + "\n"
    ciphers = [
        str.maketrans(string.ascii_lowercase, "".join(rng.sample(string.ascii_lowercase, 26)))
        for _ in range(10)
    ]
    for copies in (1, 10):
        program, path = Program(folder / f"{copies}.db"), folder / f"list-{copies}.txt"
        path.write_text("".join(text.translate(cipher) for cipher in ciphers[:copies]))
        seconds, (printed, _) = timed(
            partial(program.process, "bee", "build", "--words", path, "--rules", "online", "--json")
        )
        [built], megabytes = json.loads(printed), Path(program.db).stat().st_size / 1e6
        assert built["puzzle_count"] == program.value("SELECT count(*) FROM bee_puzzles")
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
        remark = f"{built['answer_count']:,} answers, {megabytes:.0f} MB on disk, {peak:,.0f} MB of memory"
        yield Row(f"`bee build --rules online`, {copies}× ENABLE", seconds, remark=remark)


def _reference() -> dict[str, dict[str, dict[str, object]]]:
    return json.loads((REFERENCE / "bee.json").read_text())


def _store_and_query(database: str, programs: list[Program], size_query: str) -> Iterator[Row]:
    """Each program has a new archive."""
    times = []
    for program in programs:
        words = ("--words", shared("words/enable1.txt"))
        build = partial(
            program.process, "bee", "build", *words, *(f"--rules={name}" for name in RULES), "--json"
        )
        seconds, (printed, _) = timed(build)
        times.append(seconds)
        for built in json.loads(printed):
            assert built["answer_count"] == _reference()["enable1"][built["rules"]]["answer_count"]
    seconds = statistics.median(times)
    yield Row(
        f"{database}: `bee build`, three rule sets from ENABLE",
        seconds,
        remark=f"{program.value(size_query) / 1e6:.0f} MB on disk",
    )
    yield Row(f"{database}: the same again, with nothing to do", timed(build, 3)[0])
    for column, value, count in (("name", "einrsta", 1179), ("word", "sees", 9140)):
        query = "SELECT * FROM bee_answers WHERE word_list = 'enable1' AND rules = 'online'"
        query += f" AND {column} = '{value}'"
        with open_archive(program.db).reading() as connection:
            seconds, rows = timed(lambda query=query: connection.exec_driver_sql(query).all(), 9)
        assert len(rows) == count
        yield Row(
            f"{database}: `bee_answers` by {column}, the largest result", seconds, remark=f"{count:,} rows"
        )


def _start_up(program: Program) -> Iterator[Row]:
    """The commands take turns with the import that they are compared to, so that both meet the same noise."""
    for command, expected in (
        ("--help", "Usage"),
        ("bee show rtaegin --rules riddler", "3,898"),
        ("bee top", "8,681"),
    ):
        ours, bare = [], []
        for _ in range(15):
            seconds, (printed, _) = timed(partial(program.process, *command.split()))
            assert expected in printed
            ours.append(seconds)
            bare.append(
                timed(partial(subprocess.run, [sys.executable, "-c", "import sqlalchemy"], check=True))[0]
            )
        name = command.removesuffix(" rtaegin --rules riddler")
        yield Row(f"`{name}`", statistics.median(ours), "`import sqlalchemy`", statistics.median(bare))


def _site(folder: Path) -> Iterator[Row]:
    program, site = Program(folder / "default.db"), folder / "site"
    yield Row("`build`, compiled code cached", timed(partial(program.process, "build"))[0])
    real = [row["letters"] for row in reference_rows("sanalouhos.tsv") if "made up" not in row["source"]]
    year = [f"{date(2025, 1, 1) + timedelta(days)},{real[days % len(real)]}\n" for days in range(365)]
    (folder / "year.csv").write_text("".join(["day,letters\n", *year]))
    program.process("sanalouhos", "load", folder / "year.csv", "--words", shared(f"words/{KOTUS}"))
    seconds, _ = timed(partial(program.process, "export", "site", site))
    assert len(list(site.glob("sanalouhos/2025-*.html"))) == len(year)
    megabytes = sum(path.stat().st_size for path in site.rglob("*.*")) / 1e6
    remark = f"{megabytes:.0f} MB; a Bee lookup loads at most {_largest_lookup(site) / 1000:.0f} KB"
    yield Row("`export site`, default build and 365 boards", seconds, remark=remark)


def _largest_lookup(site: Path) -> int:
    """Uncompressed: the page, the static files, a file of ranks, and the worst seven letters' shards."""
    sizes = {path.stem: path.stat().st_size for path in site.glob("bee/data/*/*.json")}
    pair = [[sizes.get(f"{a}-{b}" if a != b else str(a), 0) for b in range(26)] for a in range(26)]
    shards = max(
        sum(pair[a][b] for a, b in itertools.combinations_with_replacement(letters, 2))
        for letters in itertools.combinations(range(26), 7)
    )
    fixed = sum(path.stat().st_size for path in [site / "bee/index.html", *site.glob("static/*")])
    return fixed + shards + max(size for name, size in sizes.items() if name.startswith("ranks"))
