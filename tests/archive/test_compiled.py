import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.needs import ROOT

CALLEE = """from archive.compiled import kernel
from archive.numbers import BASE
@kernel
def callee():
    return BASE + {}
"""
CALLER = """from archive.compiled import kernel
from archive.callee import callee
@kernel
def caller():
    return callee()
"""
SCRIPT = "from archive.caller import caller; print(caller(), len(caller._compiled.stats.cache_hits))"

pytestmark = pytest.mark.slow


@pytest.fixture
def run(write, tmp_path):
    """Gives the kernel's result, and whether its code came from the cache."""
    write("archive/caller.py", CALLER)
    write("archive/callee.py", CALLEE.format(1))
    write("archive/numbers.py", "BASE = 0")
    for name in ("__init__.py", "compiled.py", "compiler.py"):
        shutil.copy(ROOT / "archive" / name, tmp_path / "archive")
    return lambda: tuple(map(int, subprocess.check_output([sys.executable, "-c", SCRIPT]).split()))


def test_the_cache_follows_what_a_kernel_uses_and_nothing_else(run, write):
    assert run() == (1, False)
    write("archive/another_puzzle.py", CALLEE.format(5))
    write("archive/caller.py", CALLER)  # as a new install does
    assert run() == (1, True)
    write("archive/callee.py", CALLEE.format(22))
    assert run() == (22, False)
    write("archive/numbers.py", "BASE = 300")
    assert run() == (322, False)


def test_a_cache_file_that_is_empty_or_cut_short_is_compiled_again(run, tmp_path):
    run()
    for ending, share in (("nbi", 0), ("nbc", 0.5)):
        [path] = tmp_path.glob(f"archive/__pycache__/caller.*.{ending}")
        path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
        assert run() == (1, False)
    assert run() == (1, True)


def test_of_processes_that_need_a_kernel_at_once_only_one_compiles_it(run):
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda _: run(), range(2))) == [(1, False), (1, True)]


def test_a_kernel_whose_lock_cannot_be_had_is_compiled_all_the_same(run, tmp_path):
    run()
    [index] = tmp_path.glob("archive/__pycache__/caller.*.nbi")
    index.unlink()
    lock = index.with_suffix(".nbi.lock")
    lock.unlink(missing_ok=True)
    lock.mkdir()
    assert run() == (1, False)
