import json
import signal
from xml.etree import ElementTree

import ipuz
import puz
import pytest

from archive.db import open_for_writing
from archive.grids import Size, read_crossword, read_grid
from archive.grids.sweep.bands import Sweep
from tests.support.program import finish, wait_until

COUNT_16 = ("grids", "count", 16, "--kind", "no-cheaters")
GRIDS_16 = "619778277726"


def as_counted(rows):
    """The commands give a count as its digits."""
    for row in rows:
        assert int(row["exact_count"]) == row["grid_count"]
        row["grid_count"] = row.pop("exact_count")
    return rows


@pytest.mark.both_databases
def test_count_stores_exact_digits_and_returns_them_again(program):
    counted = program.json("grids", "count", "7x5")
    assert [(row["height"], row["kind"], row["grid_count"]) for row in counted] == [
        (7, "all", "50"),
        (7, "full-size", "34"),
        (7, "no-cheaters", "2"),
    ]
    assert program.json("grids", "count", "7x5") == counted
    assert program.last_run("grids") == ("succeeded", "Nothing to do.")
    assert (
        as_counted(program.json("sql", "SELECT * FROM grid_counts WHERE height = 7 ORDER BY kind")) == counted
    )
    program.run("grids", "count", 17, "--kind", "all")
    assert program.value("SELECT exact_count FROM grid_counts WHERE height = 17") == "17368974525101032256"
    assert "out of range" in program.error("grids", "count", 24, status=2)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
@pytest.mark.both_databases
@pytest.mark.slow
def test_a_stopped_count_resumes(program, number, status):
    open_for_writing(program.db)
    process = program.start(*COUNT_16, "--workers", 1)
    wait_until(lambda: program.value("SELECT count(*) FROM grid_shards") >= 5)
    process.send_signal(number)
    finish(process, status)
    assert program.json("status")["last_runs"][0]["status"] == "interrupted"
    program.execute("INSERT INTO grid_shards VALUES (16, 16, 'no-cheaters', 'another split', 200, '1', 0)")
    saved = program.value("SELECT count(*) FROM grid_shards") - 1
    result = program.run(*COUNT_16, "--json")
    assert (
        f"{saved} of {len(Sweep.of(Size(16, 16), 'no-cheaters').shards)} shards were saved" in result.stderr
    )
    assert json.loads(result.stdout)[0]["grid_count"] == GRIDS_16
    assert program.value("SELECT count(*) FROM grid_shards") == 0


@pytest.mark.slow
def test_a_dask_cluster_survives_the_death_of_a_worker(lone):
    from distributed import LocalCluster

    open_for_writing(lone.db)
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, memory_limit="1GB", **options) as cluster:
        address = cluster.scheduler_address
        assert "a Dask worker has 1.0 GB" in lone.error("grids", "count", 23, "--dask", address)
        process = lone.start(*COUNT_16, "--dask", address, "--json")
        wait_until(lambda: lone.value("SELECT count(*) FROM grid_shards") >= 5)
        cluster.workers[0].process.process._process.kill()
        assert process.poll() is None
        assert json.loads(finish(process)[0])[0]["grid_count"] == GRIDS_16


@pytest.mark.slow
def test_a_count_that_would_not_fit_is_refused_before_it_starts(lone):
    _, message = lone.process(
        "grids", "count", 23, "--workers", 2, prefix=["prlimit", "--as=2000000000"], status=1
    )
    assert "needs about" in message
    assert lone.value("SELECT count(*) FROM grid_counts") == 0


@pytest.mark.parametrize(
    ("size", "kind", "count"), [(7, "full-size", 312), (7, "no-cheaters", 10), (9, "no-cheaters", 322)]
)
def test_draw_all(lone, tmp_path, size, kind, count):
    drawn = lone.json("grids", "draw", size, "--kind", kind, "--all")
    assert len(drawn) == len(set(map(tuple, drawn))) == count
    assert not (tmp_path / "puzzles.db").exists()


def test_draw_formats(lone, tmp_path):
    draw = ("grids", "draw", "7x9", "--count", 2, "--seed", 3)
    first, second = lone.json(*draw)
    assert lone.run(*draw).stdout.split() == first + second
    for file_format in ("text", "ipuz", "svg", "sheet"):
        lone.run(*draw, "--format", file_format, "--out", file_format)
    text, puzzle, picture, sheet = (
        min((tmp_path / name).iterdir()) for name in ("text", "ipuz", "svg", "sheet")
    )
    assert read_grid(text) == read_grid(puzzle) == tuple(first)
    clues = ipuz.read(puzzle.read_text())["clues"]
    numbers = {number for number, _ in clues["Across"] + clues["Down"]}
    assert len(clues["Across"] + clues["Down"]) == lone.json("grids", "check", puzzle)["word_count"]
    assert {int(label.text) for label in ElementTree.parse(picture).findall(".//{*}text")} == numbers
    assert len(ElementTree.parse(sheet).findall("{*}g")) == 2


def test_check_marks_cheaters_and_counts(lone, write):
    path = write("grid.txt", "\ufeff# C A T S\r\n. . . . .\r\n.....\r\n\r\nä....\r\n....#\r\n")
    report = lone.json("grids", "check", path)
    assert (report["cheaters"], report["word_count"], report["block_count"]) == ([[1, 1], [5, 5]], 10, 2)
    assert report["kinds"] == ["all", "full-size"]
    assert lone.run("grids", "check", "-", stdin=path.read_bytes()).stdout.startswith("+ . . . .")


@pytest.mark.parametrize(
    ("rows", "faults"),
    [
        ("#... .... .... ....", [("symmetry", 1, 1)]),
        (
            "..#.. ..#.. ..#..",
            [("word-length", r, c) for r in (1, 2, 3) for c in (1, 4)] + [("connectivity", 1, 4)],
        ),
        ("### ### ###", [("connectivity", 1, 1)]),
    ],
)
def test_check_names_each_broken_rule(lone, write, rows, faults):
    result = lone.run("grids", "check", write("grid.txt", rows.replace(" ", "\n")), "--json", status=1)
    assert [(f["rule"], f["row"], f["column"]) for f in json.loads(result.stdout)["faults"]] == faults


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "empty"), ("...\n..", "row 2 has 2"), ("..*", "column 3 holds '*'"), ("{}", '"puzzle"')],
)
def test_check_explains_a_bad_file(lone, write, content, cause):
    assert cause in lone.error("grids", "check", write("grid.txt", content))


@pytest.mark.both_databases
def test_counts_by_words_and_under_a_mirror_keep_to_their_tables(program):
    rows = program.json("grids", "count", "9x6", "--by-words")
    query = "SELECT * FROM grid_word_counts WHERE height = 9 ORDER BY kind, word_count"
    assert rows == as_counted(program.json("sql", query))
    plain = program.json("grids", "count", "9x6")
    for total in plain:
        assert sum(int(row["grid_count"]) for row in rows if row["kind"] == total["kind"]) == int(
            total["grid_count"]
        )
    mirror = program.json("grids", "count", 7, "--symmetry", "mirror")
    assert (mirror[0]["grid_count"], mirror[2]["grid_count"]) == ("731", "42")
    assert program.rows("SELECT * FROM grid_counts WHERE height = 7") == []
    assert "mirror" in program.error("grids", "count", 7, "--symmetry", "mirror", "--by-words", status=2)


def test_a_tally_that_misses_the_plain_count_is_not_stored(lone):
    lone.run("grids", "count", 5, "--kind", "all")
    lone.execute("UPDATE grid_counts SET exact_count = '16'")
    assert "sum to 15" in lone.error("grids", "count", 5, "--kind", "all", "--by-words")
    assert lone.rows("SELECT * FROM grid_word_counts") == []


def test_a_theme_reaches_every_file(lone, write, tmp_path):
    template = write("theme.txt", "????????\n" * 2 + "?puzzle?\n" + "????????\n" * 4)
    draw = ("grids", "draw", "7x8", "--template", template, "--symmetry", "mirror", "--seed", 1)
    for file_format in ("text", "ipuz", "puz", "svg"):
        lone.run(*draw, "--format", file_format, "--out", "out")
    text, puzzle, across_lite, picture = (
        next(tmp_path.glob(f"out/*.{end}")) for end in ("txt", "ipuz", "puz", "svg")
    )
    assert read_crossword(across_lite).rows == read_crossword(puzzle).rows == tuple(lone.json(*draw)[0])
    assert text.read_text().split()[2][1:7] == puz.read(str(across_lite)).solution[17:23] == "PUZZLE"
    assert ipuz.read(puzzle.read_text())["solution"][2][1:7] == list("PUZZLE")
    assert ">Z</text>" in picture.read_text()


def test_check_names_the_other_symmetry_and_the_lengths(lone, write):
    path = write("grid.txt", "#...#\n.....\n.....\n.....\n")
    assert "would be legal with --symmetry mirror" in lone.run("grids", "check", path, status=1).stdout
    assert lone.json("grids", "check", path, "--symmetry", "mirror")["entry_lengths"] == {
        "3": 3,
        "4": 3,
        "5": 3,
    }


@pytest.mark.slow
def test_a_count_by_words_resumes_on_a_cluster(lone):
    from distributed import LocalCluster

    open_for_writing(lone.db)
    command = ("grids", "count", 14, "--kind", "no-cheaters", "--by-words", "--json")
    process = lone.start(*command, "--workers", 1)
    wait_until(lambda: lone.value("SELECT count(*) FROM grid_shards") >= 2)
    process.kill()
    finish(process, -9)
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        result = lone.run(*command, "--dask", cluster.scheduler_address)
    assert "shards were saved" in result.stderr
    assert sum(int(row["grid_count"]) for row in json.loads(result.stdout)) == 285_695_285
