"""The cache and the uncompiled kernels save time, and change no result."""

import json
import os
import sys
from functools import partial

import pytest

from archive.boggle.solver import Solver as BoggleSolver
from archive.sanalouhos.solver import Solver as SanalouhosSolver
from archive.tracing.shape import Shape
from archive.tracing.tracer import trace
from archive.words import WordList, scowl
from tests.support.needs import reference_rows

pytestmark = pytest.mark.usefixtures("_own_cache")

BOARD = "perslatgsineters"


def _run_watching(work):
    """The result, and whether the interpreter did the tracing."""
    called = set()
    sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_name))
    try:
        return work(), bool({"_find_ways_on", "word_paths"} & called)
    finally:
        sys.setprofile(None)


def _sanalouhos(**engine):
    row = reference_rows("sanalouhos-answers.tsv")[0]
    solver = SanalouhosSolver(WordList("answers", tuple(row["words"].split())), **engine)
    return lambda: (solved := solver.solve(row["letters"]), list(solved.solutions()), solved.words)[1:]


def _boggle_score(**engine):
    return partial(BoggleSolver(scowl(), Shape((4, 4)), **engine).score, [BOARD])


def _boggle_words(**engine):
    return partial(BoggleSolver(scowl(), Shape((4, 4)), **engine).solve, BOARD)


@pytest.mark.parametrize("prepare", [_sanalouhos, _boggle_score, _boggle_words])
def test_uncompiled_kernels_agree_with_compiled_ones(prepare, monkeypatch):
    expected = prepare(starts_uncompiled=False)()
    assert _run_watching(prepare(starts_uncompiled=False)) == (expected, False)
    uncompiled = prepare(starts_uncompiled=True)
    monkeypatch.setattr(type(trace), "_compiled", property(lambda _: pytest.fail("Compiled code ran.")))
    assert _run_watching(uncompiled) == (expected, True)


def test_a_damaged_cache_a_changed_file_and_an_edit_are_all_noticed(lone, write, tmp_path):
    def points(words):
        return int(lone.run("boggle", "solve", BOARD, "--words", words).stdout)

    assert points("scowl") == 1977
    entries = list(tmp_path.glob("cache/*/prepared/*"))
    assert len(entries) == 2
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"e", b"a"))
    assert points("scowl") == 1977
    assert [points(write("mine.txt", word)) for word in ("late", "later")] == [1, 2]
    lone.run("words", "add", "mine.txt")
    assert points("mine") == 2
    lone.run("words", "edit", "mine", "--add", "late")
    assert points("mine") == 3


@pytest.mark.slow
def test_one_board_needs_neither_numba_nor_sqlalchemy_the_second_time(lone):
    lone.process("boggle", "solve", BOARD)
    printed, log = lone.process(
        "boggle", "solve", BOARD, "--json", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert (json.loads(printed)[0]["points"], "numba" in log, "sqlalchemy" in log) == (1994, False, False)
