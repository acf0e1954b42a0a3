import random

import pytest

from archive.boggle.solver import Solver
from archive.errors import LimitError
from archive.tracing.shape import Shape
from archive.words import Alphabet, Recipe, WordList, scowl
from tests.support import plain_boards
from tests.support.needs import reference_rows, shared_words

SHAPES = [
    (1, 1),
    (1, 7),
    (3, 4),
    (5, 5),
    (8, 8),
    (9, 9),
    (2, 70),
    (2, 64),
    (2, 2, 2),
    (3, 2, 4),
    (2, 8, 8),
    (5, 5, 5),
    (8, 8, 8),
]
WIDEST = Alphabet.named("abcdefghijklmnopqrstuvwxyzäåöéüž")
WIDER = Alphabet.of(WIDEST.letters + "".join(map(chr, range(0x100, 0x13E, 2))))


@pytest.mark.parametrize("sides", SHAPES, ids=str)
@pytest.mark.parametrize("rules", ["cube", "classic"])
def test_random_boards_agree_with_the_plain_twin(sides, rules):
    rng, shape = random.Random(f"{sides}{rules}"), Shape(sides)
    letters = "aquž" if shape.cell_count < 30 else "abeiklqstuž"
    words = {"".join(rng.choices([*letters, "qu"], k=rng.randint(1, 7))) for _ in range(300)}
    solver = Solver(
        WordList("test", tuple(sorted(words)), Recipe(WIDER if sides[0] == 3 else WIDEST)), shape, rules
    )
    boards = ["".join(rng.choices(letters, k=shape.cell_count)) for _ in range(1 + 100 // shape.cell_count)]
    touching = shape.neighbours()
    for board, score in zip(boards, solver.score(boards), strict=True):
        expected, solved = plain_boards.boggle(board, sides, words, rules), solver.solve(board)
        assert [(answer.word, answer.points) for answer in solved.answers] == sorted(expected.items())
        assert (score.word_count, score.points) == (len(expected), sum(expected.values()))
        for answer in solved.answers:
            assert "".join(board[cell] for cell in answer.path) == solver.rules.tiles(answer.word)
            assert len(set(answer.path)) == len(answer.path)
            assert all(b in touching[a] for a, b in zip(answer.path, answer.path[1:], strict=False))


def test_cells_64_apart_are_not_mistaken_for_each_other():
    board = "a" + "x" * 63 + "b" + "x" * 63
    solver = Solver(WordList("test", ("ab", "aba")), Shape((2, 64)), "cube", starts_uncompiled=False)
    assert [answer.word for answer in solver.solve(board).answers] == ["ab"]


@pytest.mark.parametrize("table", ["boggle.tsv", "boggle-scowl.tsv"])
def test_reference_boards(table):
    words = scowl() if "scowl" in table else shared_words("enable2k.txt")
    for row in reference_rows(table):
        [score] = Solver(words, Shape.parse(row["shape"])).score([row["letters"]])
        assert (score.word_count, score.points) == (int(row["word_count"]), int(row["points"]))


@pytest.mark.parametrize("sides", [(5, 5), (4, 4, 4), (8, 8, 8)])
def test_one_repeated_letter_is_refused(sides):
    solver = Solver(WordList("runs", tuple("a" * length for length in range(1, 65))), Shape(sides))
    board = "a" * solver.shape.cell_count
    with pytest.raises(LimitError, match="more word paths"):
        solver.score([board])
    with pytest.raises(LimitError, match="more word paths"):
        solver.solve(board)
