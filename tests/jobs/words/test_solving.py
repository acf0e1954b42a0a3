"""The cache and the uncompiled kernels save time, and change no result."""

import json
import os

import pytest

from archive import compiled
from archive.boggle.solver import Solver as BoggleSolver
from archive.sanalouhos.solver import Solver as SanalouhosSolver
from archive.tracing.shape import Shape
from archive.words import WordList, scowl
from tests.support.needs import reference_rows

pytestmark = pytest.mark.usefixtures("_own_cache")

BOARD = "perslatgsineters"


def test_uncompiled_kernels_agree_with_compiled_ones(monkeypatch):
    english, row = scowl(), reference_rows("sanalouhos-answers.tsv")[0]
    finnish = WordList("answers", tuple(row["words"].split()))

    def results():
        solved = SanalouhosSolver(finnish).solve(row["letters"])
        score, words = (BoggleSolver(english, Shape((4, 4))) for _ in range(2))
        return solved.counts, solved.words, list(solved.solutions()), score.score([BOARD]), words.solve(BOARD)

    monkeypatch.setattr(compiled, "is_loaded", lambda: True)
    expected = results()
    monkeypatch.setattr(compiled, "is_loaded", lambda: False)
    assert results() == expected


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
    assert (json.loads(printed)[0]["points"], "numba" in log, "sqlalchemy" in log) == (1977, False, False)
