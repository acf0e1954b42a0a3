"""Both scorers: the one with vectors, and the one that a processor without them gets."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest

from archive.boggle import cell_sets, set_scoring
from archive.boggle.scoring import Scorer
from archive.boggle.search import Chain, letter_bag
from archive.boggle.solver import Solver
from archive.boggle.vectors import has_vectors
from archive.errors import LimitError
from archive.tracing.shape import Shape
from archive.tracing.tracer import TRAIL_FULL
from archive.words import Alphabet, Recipe, WordList
from archive.words.arrays import letter_numbers
from tests.support import plain_boards
from tests.support.needs import ROOT

SHAPES = [(1, 1), (1, 2), (4, 4), (1, 17), (4, 8), (2, 4, 4), (3, 11), (7, 9), (1, 64), (4, 4, 4), (5, 13)]
LETTERS = "abcdefghijklmnopqrstuvwxyzäåöéüž" + "".join(map(chr, range(0x430, 0x44F)))
RUNS = WordList("runs", tuple("a" * length for length in range(1, 65)))

needs_vectors = pytest.mark.skipif(not has_vectors(), reason="needs a processor with AVX-512")


@pytest.fixture(params=[pytest.param(set_scoring.SetScorer, marks=needs_vectors), Scorer])
def kind(request, monkeypatch):
    monkeypatch.setattr(set_scoring, "has_vectors", lambda: request.param is set_scoring.SetScorer)
    return request.param


def random_words(rng, letters, alphabet):
    words = {"".join(rng.choices(letters, k=rng.randint(1, 7))) for _ in range(300)}
    return WordList("test", tuple(sorted(words)), Recipe(alphabet))


@pytest.mark.parametrize("sides", SHAPES, ids=str)
@pytest.mark.parametrize("letter_count", [26, 32, 33, 63])
def test_random_boards_agree_with_the_plain_twin(kind, sides, letter_count):
    rng = random.Random(f"{sides}{letter_count}")
    shape = Shape(sides)
    alphabet = Alphabet.of(LETTERS[:letter_count])
    letters = ["a", "q", "u", alphabet.letters[-1], *rng.sample(alphabet.letters, shape.cell_count // 8)]
    word_list = random_words(rng, letters, alphabet)
    rules = rng.choice(["cube", "classic"])
    solver = Solver(word_list, shape, rules)
    choices = [letters, alphabet.letters, [*letters, "#"], "#", [*letters * 3, "[aq]"], letters]
    boards = ["".join(rng.choices(tiles, k=shape.cell_count)) for tiles in choices]
    words = set(word_list.words)
    prefixes = plain_boards.prefixes_of(words)
    for board, score in zip(boards, solver.score(boards), strict=True):
        expected = plain_boards.boggle(board, sides, words, rules, prefixes)
        assert (score.word_count, score.points) == (len(expected), sum(expected.values()))
    assert type(solver.scorer()) is (kind if shape.cell_count <= 64 else Scorer)


@pytest.mark.usefixtures("kind")
def test_a_board_past_the_limits_is_named_and_spoils_no_later_one():
    solver = Solver(RUNS, "5x5", "cube")
    short = "aaa" + "b" * 22
    with pytest.raises(LimitError, match=f"board {'a' * 25} has more word paths"):
        solver.score([short, "a" * 25, short])
    assert solver.points([short]) == [3]


@needs_vectors
@pytest.mark.parametrize(("most_steps", "expected"), [(2500, 2500), (2499, TRAIL_FULL)])
def test_each_path_counts_once_towards_the_limit(most_steps, expected):
    sets = cell_sets.empty_sets(Shape((1, 50)), RUNS.alphabet, most_steps)
    cell_sets.lay_out(sets, letter_numbers("a" * 50, RUNS.alphabet))
    assert cell_sets.find_words(Solver(RUNS, "1x50", "cube").scorer().trie, sets, 0, 50) == expected


@pytest.mark.usefixtures("kind")
def test_a_large_board_has_the_limit_for_each_cell():
    """It has 13 million paths. The last cell alone starts a word."""
    words = WordList("runs", (*RUNS.words[:8], "ba"))
    assert Solver(words, "8x8", "cube", starts_uncompiled=False).points(["a" * 63 + "b"]) == [9]


@needs_vectors
def test_a_search_takes_the_same_course_without_vectors(monkeypatch):
    word_list = random_words(random.Random(1), "abeqstu", RUNS.alphabet)
    solver = Solver(word_list, "4x4")
    with_vectors = solver.scorer()
    monkeypatch.setattr(set_scoring, "has_vectors", lambda: False)
    bests = []
    for scorer in (with_vectors, solver.scorer()):
        chain = Chain(solver, scorer, letter_bag(word_list), "seed")
        chain.advance(np.linspace(0, 1, 2000))
        bests.append(chain.best())
    assert bests[0] == bests[1] == solver.score([bests[0].letters])[0]


@pytest.mark.slow
def test_numba_may_be_told_that_the_processor_has_no_vectors():
    script = (
        "from archive.boggle.solver import Solver; from archive.words import WordList;"
        "print(Solver(WordList('test', ('abc', 'cab')), '2x2').points(['abcd', 'abdd']))"
    )
    settings = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=settings) == b"[2, 0]\n"
