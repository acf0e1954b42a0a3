"""A first round's helper compiles just what the round needs, and later rounds have no helper."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from jobs import compiling
from tests.support.program import wait_until

SIGNATURES_BEFORE_AND_AFTER_A_ROUND = """
import json
from archive.grids.fill import search
from archive.sanalouhos import covers
from jobs import compiling, scheduler
from jobs.rounds import Plan

def print_signatures():
    kernels = [search._search, *(one for one in vars(covers).values() if type(one) is type(search._search))]
    named = [one for one in kernels if one is not covers.lowest_bit]
    print(json.dumps({one.__name__: list(map(str, one._compiled.signatures)) for one in named}))

games = ("sanalouhos", "crossword")
list(compiling._compile(games))
print_signatures()
plan = Plan("puzzles.db", games, word_list="english", plan_days=2, own={"makes_boards": True})
assert all(scheduler.run_once(plan).values())
print_signatures()
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "core_count", lambda: 2)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "compiled"))
    return tmp_path / "compiled"


@pytest.mark.slow
def test_the_helper_compiles_for_the_types_that_a_round_uses():
    printed = subprocess.check_output([sys.executable, "-c", SIGNATURES_BEFORE_AND_AFTER_A_ROUND])
    before, after = map(json.loads, printed.splitlines())
    assert before == after
    assert {len(signatures) for signatures in before.values()} == {1}


@pytest.mark.slow
def test_a_helper_fills_an_empty_cache(cache):
    with compiling.compiling_ahead(["bee", "sanalouhos"]):
        wait_until(lambda: any(cache.rglob("covers.*.nbc")))


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize(("core_count", "cached"), [(1, "other.txt"), (2, "kernel.nbi")])
def test_no_helper_starts_on_one_core_or_with_compiled_code(core_count, cached, write, monkeypatch):
    write(Path("compiled", cached), "")
    monkeypatch.setattr(compiling, "core_count", lambda: core_count)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a helper was started"))
    monkeypatch.setattr(compiling, "own_module", lambda *_: pytest.fail("the round compiled ahead itself"))
    with compiling.compiling_ahead(["crossword"]):
        pass
