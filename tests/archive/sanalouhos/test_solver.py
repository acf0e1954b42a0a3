import random
from collections import Counter

import pytest

from archive.errors import InputError
from archive.sanalouhos.solver import Solver
from archive.tracing.shape import Shape
from archive.words import WordList
from tests.support import plain_boards
from tests.support.needs import KOTUS, reference_rows, shared_words


def test_reference_boards():
    solver = Solver(shared_words(KOTUS))
    for row in reference_rows("sanalouhos.tsv"):
        counts = vars(solver.solve(row["letters"]).counts)
        assert counts == {name: int(row[name]) for name in counts}


@pytest.mark.parametrize("seed", range(60))
def test_small_boards_agree_with_the_plain_twin(seed):
    rng = random.Random(seed)
    sides = rng.choice([(2, 3), (3, 3), (2, 5), (3, 4), (1, 9)])
    letters = "".join(rng.choices("atä", k=sides[0] * sides[1]))
    words = {"".join(rng.choices("atä", k=rng.randint(2, 5))) for _ in range(25)}
    expected = plain_boards.solutions(letters, sides, words)
    solved = Solver(WordList("test", tuple(sorted(words))), Shape(sides), starts_uncompiled=False).solve(
        letters
    )

    listed = list(solved.solutions())
    assert Counter(frozenset((p.word, frozenset(p.path)) for p in found) for found in listed) == Counter(
        expected
    )
    assert list(map(len, listed)) == sorted(map(len, expected))
    assert solved.counts.solution_count == len(expected)
    paths = set(plain_boards.word_paths(letters, sides, words))
    assert {(p.word, p.path) for found in listed for p in found} <= paths
    assert +Counter(solved.words) == Counter(
        word for found in expected for word in {word for word, _ in found}
    )

    for found in listed[-2:]:
        placed = [placement.word for placement in found[:2]]
        holding = [other for other in listed if Counter(placed) <= Counter(p.word for p in other)]
        left = solved.ways_left(placed)
        assert (left.count, left.shortest) == (len(holding), holding[0])


@pytest.mark.parametrize("answers", reference_rows("sanalouhos-answers.tsv"), ids=lambda row: row["letters"])
def test_real_boards_without_the_whole_list(answers):
    [row] = [row for row in reference_rows("sanalouhos.tsv") if row["letters"] == answers["letters"]]
    counts = vars(Solver(WordList("answers", tuple(answers["words"].split()))).solve(row["letters"]).counts)
    for name in ("solution_count", "fewest_words", "most_words", "fewest_words_solution_count"):
        assert counts[name] == int(row[name])


def test_a_board_may_be_typed_as_for_the_commands_and_a_wrong_argument_is_refused():
    solver = Solver(WordList("test", ("kissa",)), starts_uncompiled=False)
    assert solver.solve("K I S S A/" * 6).counts == solver.solve("kissa" * 6).counts
    with pytest.raises(InputError, match="one string"):
        solver.solve(["kissa"] * 6)
    with pytest.raises(InputError, match="WordList"):
        Solver("kotus")
