import random

import pytest

from archive.boggle.results import Score
from archive.boggle.solver import Solver
from archive.boggle.tiles import tiles_of
from archive.errors import InputError, LimitError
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
    pytest.param((3, 2, 4), marks=pytest.mark.slow),
    (2, 8, 8),
    (5, 5, 5),
    pytest.param((8, 8, 8), marks=pytest.mark.slow),
]
WIDEST = Alphabet.named("abcdefghijklmnopqrstuvwxyzäåöéüž")
WIDER = Alphabet.of(WIDEST.letters + "".join(map(chr, range(0x100, 0x13E, 2))))


@pytest.mark.parametrize("sides", SHAPES, ids=str)
@pytest.mark.parametrize(("rules", "plain_q"), [("cube", False), ("classic", False), ("classic", True)])
def test_random_boards_agree_with_the_plain_twin(sides, rules, plain_q):
    rng, shape = random.Random(f"{sides}{rules}"), Shape(sides)
    letters = "aquž" if shape.cell_count < 30 else "abeiklqstuž"
    words = {"".join(rng.choices([*letters, "qu"], k=rng.randint(1, 7))) for _ in range(300)}
    word_list = WordList("test", tuple(sorted(words)), Recipe(WIDER if sides[0] == 3 else WIDEST))
    solver = Solver(word_list, shape, rules, plain_q=plain_q)
    choices = [letters, [*letters, "#"], [*letters * 3, "#", "[q]", "[qu]", "[aq]", "[aa]", "[užq]"]]
    boards = [
        "".join(rng.choices(tiles, k=shape.cell_count)) for tiles in choices * (1 + 50 // shape.cell_count)
    ]
    touching, prefixes = shape.neighbours(), plain_boards.prefixes_of(words)
    for board, score in zip(boards, solver.score(boards), strict=True):
        expected = plain_boards.boggle(board, sides, words, rules, prefixes, plain_q)
        solved = solver.solve(board)
        assert [(answer.word, answer.points) for answer in solved.answers] == sorted(expected.items())
        assert (score.word_count, score.points) == (len(expected), sum(expected.values()))
        tiles = tiles_of(solved.letters, solver.rules)
        for answer in solved.answers:
            assert "".join(tiles[cell] for cell in answer.path) == answer.word
            assert len(set(answer.path)) == len(answer.path)
            assert all(b in touching[a] for a, b in zip(answer.path, answer.path[1:], strict=False))


@pytest.mark.parametrize("typed", ["PERS/LATE/SIND", "pers late sind", "P E R S\nL A T E\nS I N D\n"])
def test_a_board_may_be_typed_as_for_the_commands(typed):
    solver = Solver(WordList("test", ("late", "pert", "zebra")), "3x4", starts_uncompiled=False)
    assert solver.score([typed]) == [Score("perslatesind", 2, 2)]
    assert (solver.points(iter([typed])), solver.solve(typed)) == ([2], solver.solve("perslatesind"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: Solver("scowl", "1x1"), "WordList"),
        (lambda solver: solver.score("ab"), "list of boards"),
        (lambda solver: solver.points(""), "list of boards"),
        (lambda solver: solver.score([list("abcdef")]), "one string"),
        (lambda solver: solver.solve(""), "not one 2x3 board"),
        (lambda solver: solver.solve("ab/cd/ef"), "not one 2x3 board"),
        (lambda solver: solver.solve("abcdef\nabcdef"), "not one 2x3 board"),
        (lambda solver: solver.solve("abc"), "has 3"),
    ],
)
def test_a_wrong_argument_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call(Solver(WordList("test", ("abc",)), "2x3"))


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
