import gzip
import math
import random
from itertools import product

import pytest

from archive.boggle import queries as query
from archive.boggle.boards import read_boards, written
from archive.db import open_archive
from archive.errors import InputError, MissingError
from archive.tracing.shape import Shape
from archive.words import ENGLISH
from tests.support.needs import shared

BOARD = "qietaresnlodbump"


@pytest.fixture
def words(write):
    return write("mine.txt", "quiet\nqat\nlump\nbump\nat\n")


def test_the_cubes_line_for_line(lone, tmp_path):
    printed = lone.run(
        "boggle", "solve", shared("inputs/cubes.txt"), "--words", shared("words/cube-words.txt")
    )
    assert printed.stdout == shared("reference/cube-word-counts.txt").read_text()
    assert not (tmp_path / "puzzles.db").exists()


@pytest.mark.parametrize("typed", [[BOARD], ["QuIET/ARES/NLOD/BUMP"], ["qiet", "ares", "nlod", "bump"]])
def test_a_typed_board(lone, words, typed):
    assert lone.json("boggle", "solve", *typed, "--words", words) == [
        {"letters": BOARD, "word_count": 3, "points": 4}
    ]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_large_untidy_file_is_solved_in_order(lone, words, write, pack):
    lines = ["", BOARD.upper(), '"x,x,x,x;xxxx xxxx lump"', "  "] * 12_000
    path = write("boards.txt", pack("\r\n".join(lines).encode("utf-8-sig")))
    assert lone.run("boggle", "solve", path, "--words", words).stdout == "4\n1\n" * 12_000


@pytest.mark.parametrize(
    ("line", "cause"), [("abc", "this one has 3"), ("1" * 16, "'1' is not a letter"), ("a" * 20_000, "limit")]
)
def test_a_bad_line_stops_the_output_there(lone, words, write, line, cause):
    result = lone.run(
        "boggle", "solve", write("boards.txt", f"{BOARD}\n\n{line}\n{BOARD}"), "--words", words, status=1
    )
    assert result.stdout == "4\n"
    assert "line 3" in result.stderr
    assert cause in result.stderr


def test_a_shape_is_only_inferred_where_that_is_safe(lone):
    assert "--shape" in lone.error("boggle", "solve", "perslatesind")
    assert "--shape" in lone.error("boggle", "solve", "ququ" + "a" * 23)
    assert int(lone.run("boggle", "solve", "perslatesind", "--shape", "3x4").stdout) > 100
    assert "limit is 512" in lone.error("boggle", "solve", "a", "--shape", "9x8x8", status=2)
    assert "no file" in lone.error("boggle", "solve", "boards.txt")


def test_show_words_draws_layers_side_by_side(lone, words):
    lines = lone.run(
        "boggle", "solve", "luaxmpxt", "--shape", "2x2x2", "--words", words, "--show-words"
    ).stdout.splitlines()
    assert [" ".join(line.split()) for line in lines if line] == [
        "0 L 1 U | 4 M 5 P",
        "2 A 3 X | 6 X 7 T",
        "2 words, 2 points",
        "word points path",
        "at 1 2 7",
        "lump 1 0 1 4 5",
    ]


@pytest.mark.both_databases
def test_add_stores_once_and_follows_the_list(program, words, write):
    add = ("boggle", "add", write("boards.txt", f"{BOARD}\n{BOARD}\n{'x' * 16}\n"), "--words", words)
    assert program.json(*add) == {"board_count": 2, "added_count": 2}
    assert program.json(*add) == {"board_count": 2, "added_count": 0}
    assert program.rows("SELECT * FROM boggle_boards ORDER BY points")[1] == (
        "mine",
        "classic",
        "4x4",
        BOARD,
        3,
        4,
    )
    assert dict(program.rows("SELECT word, points FROM boggle_answers")) == {"quiet": 2, "lump": 1, "bump": 1}
    program.run("words", "add", write("mine.txt", "mole\n"))
    assert program.column("SELECT word FROM boggle_answers") == ["mole"]
    assert "line 2" in program.error(
        "boggle", "add", write("bad.txt", f"{BOARD[::-1]}\nabc"), "--words", "mine"
    )
    assert program.value("SELECT count(*) FROM boggle_boards") == 2
    program.run("words", "remove", "mine")
    assert program.value("SELECT count(*) FROM boggle_words") == 0


def test_tiles_blanks_and_a_plain_q(lone, write):
    words = write("mine.txt", "the\nhat\nthat\ntath\nate\nqat\nquat\n")
    solve = ("boggle", "solve", "--words", words, "--show-words")

    def found(*typed):
        [solved] = lone.json(*solve, *typed)
        return solved["letters"], [answer["word"] for answer in solved["answers"]]

    assert found(shared("inputs/as-found/board-two-letters.txt")) == (
        "[th]eat",
        ["ate", "tath", "that", "the"],
    )
    assert found("a#t/t#e") == ("a#tt#e", [])
    assert found("qa/t#") == ("qat#", ["quat"])
    assert found("qa/t#", "--plain-q") == ("qat#", ["qat"])
    assert found("Qu A/T Q", "--plain-q") == ("[qu]atq", ["qat", "quat"])
    assert lone.run(*solve, "[th]e/#q").stdout.split()[:8] == ["0", "Th", "1", "E", "2", "#", "3", "Qu"]


def test_stored_tiles_follow_their_list(lone, write):
    words = write("mine.txt", "the\nqat\nquat\n")
    for typed in (["[th]e/at"], ["Th E/A T"], ["qa/t#"], ["qa/t#", "--plain-q"]):
        lone.run("boggle", "add", *typed, "--words", words)
    lone.run("words", "edit", "mine", "--add", "that")
    assert set(lone.rows("SELECT letters, word FROM boggle_answers")) == {
        ("[th]eat", "the"),
        ("[th]eat", "that"),
        ("qat#", "quat"),
        ("[q]at#", "qat"),
    }


@pytest.mark.both_databases
def test_a_board_that_its_list_takes_past_the_limit_is_unsolved_and_stops_nothing(program, write):
    hard, easy, long_word = "a" * 64, "cat" + "x" * 61, "a" * 23 + "b"
    boards = write("boards.txt", f"{hard}\n{easy}")
    program.run("boggle", "add", boards, "--words", write("mine.txt", "aaa\ncat\n"))
    scores = "SELECT points FROM boggle_boards ORDER BY letters"

    assert "as unsolved" in program.run("words", "edit", "mine", "--add", long_word, "--add", "tac").stderr
    assert program.column(scores) == [None, 2]
    assert program.column("SELECT DISTINCT letters FROM boggle_answers") == [easy]
    assert (
        "unsolved" not in program.run("sanalouhos", "add", "2024-05-11", "cat" * 10, "--words", "mine").stderr
    )
    with open_archive(program.db).reading() as connection:
        cubes = query.Collection("mine", "cube", "4x4x4")
        assert (query.unsolved(connection), query.outdated(connection)) == ({cubes: [hard]}, {})
        assert [score.letters for score in query.best(connection, cubes)] == [easy]
    assert "more word paths" in program.error("boggle", "add", "a" * 63 + "x", "--words", "mine")

    program.run("words", "edit", "mine", "--drop", long_word)
    assert program.column(scores) == [1, 2]


def test_a_mistyped_question_gets_no_empty_answer(lone, words):
    lone.run("boggle", "add", BOARD, "--words", words)
    stored = query.Collection("mine", "classic", "4x4")
    with open_archive(lone.db).reading() as connection:
        assert query.answers(connection, stored, "QuIET/ARES/NLOD/BUMP") == {"bump": 1, "lump": 1, "quiet": 2}
        with pytest.raises(MissingError, match="no solved board"):
            query.answers(connection, stored, BOARD[::-1])
        with pytest.raises(MissingError, match=r"has: .*mine"):
            query.best(connection, query.Collection("mien", "classic", "4x4"))


@pytest.mark.parametrize(("name", "points"), [("board-rows-with-size", "585"), ("board-rows", "585 1977")])
def test_the_boards_as_found(lone, name, points):
    boards = shared(f"inputs/as-found/{name}.txt")
    assert lone.run("boggle", "solve", boards, "--words", "scowl").stdout.split() == points.split()


@pytest.mark.parametrize(
    ("text", "shape", "boards"),
    [
        ("Qu I E T\nA R E S\nN L O D\nB U M P\n", "4x4", [BOARD]),
        ("quiet\nares\nnlod\nbump\n\n\n" * 2, "4x4", [BOARD] * 2),
        ("q,i,e,t\n\na,r,e,s\n\nn,l,o,d\n\nb,u,m,p", "4x4", [BOARD]),
        ("3x4\npers\nlate\nsind\n3 4\npers\nlate\nsind", "3x4", ["perslatesind"] * 2),
        ("4\nqiet\nares\nnlod\nbump\n", "4x4", [BOARD]),
        ("pers/late/sind\np e r s / l a t e / s i n d", "3x4", ["perslatesind"] * 2),
        ("abcdefghi/" * 3, "3x3x3", ["abcdefghi" * 3]),
        ("Qu I E T S/A R E S T/N L O D E", "3x5", ["qietsarestnlode"]),
        ("abc\n" * 9, "3x3x3", ["abc" * 9]),
        ("Th E\nA T", "2x2", ["[th]eat"]),
        ('"Th";"E"\n"#";"Qu"', "2x2", ["[th]e#q"]),
        ("[TH][e]/[qu][q]\nth e / ing t", "2x2", ["[th]eq[q]", "[th]e[ing]t"]),
        ("[th] [in]\n[tion] er", "2x2", ["[th][in][tion][er]"]),
        ("Th " + "a " * 15, "4x4", ["[th]" + "a" * 15]),
        ("ab cd\nef gh", "2x2", ["abcd", "efgh"]),
        ("#bc/d#f/gh#", "3x3", ["#bcd#fgh#"]),
        ("2 2 2\nab\ncd\n\nef\ngh", "2x2x2", ["abcdefgh"]),
    ],
)
def test_rows_give_the_shape(text, shape, boards):
    found = read_boards(text.split("\n"), ENGLISH)
    assert (str(found.shape), list(found.letters)) == (shape, boards)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("perslatesind\n" * 3, "--shape"),
        ("pers\nlate\nsin\nters", "line 3"),
        ("pers/latg/sine/ter", "4, 4, 4, 3"),
        (f"{BOARD} {BOARD}", "32 letters"),
        ("Qu I E\nA R E S\nN L O D\nB U M P", "not clear"),
        ("Th I E\nA R E S\nN L O D\nB U M P", "not clear"),
        ("[the/at", "Brackets"),
        ("[]e/at", "Brackets"),
        ("[p,e]\n[r,s]", "Brackets"),
        ("[abcdefghi]e/at", "up to 8"),
        (f"# boards from today\n{BOARD}", "no comments"),
        ("2\npers\nlatg\nsine\nters", "number of boards"),
        ("abc\ndef\nghi\n\nabc\ndef\n\nabc", "this one has 6"),
        ("pers/late/sind\nper/sla/tes/ind", "the first is 3x4"),
    ],
)
def test_unclear_rows_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        list(read_boards(text.split("\n"), ENGLISH, name="file").letters)


def test_typed_rows(lone):
    assert lone.run("boggle", "solve", "pers/late/sind", "--words", "scowl").stdout == "931\n"
    result = lone.run("boggle", "solve", "perslatg/sineters", "--words", "scowl")
    assert (result.stdout, "--shape 2x8" in result.stderr) == ("1977\n", True)
    assert "'.' is not a letter" in lone.error("boggle", "solve", "pers/la.g/sine/ters")


@pytest.mark.parametrize(
    ("text", "shape", "remark"),
    [
        ("input/board", None, "2 rows of 5"),
        ("rhc/ctn/slv\nyei/aoa/uie\ngnt/drs/bmp", None, "--shape 3x3x3"),
        ("pers/late/sind", Shape((4, 3)), "its rows are 3x4"),
    ],
)
def test_a_reading_that_may_not_be_meant_is_told(text, shape, remark):
    found = read_boards(text.split("\n"), ENGLISH, shape)
    assert list(found.letters)
    assert remark in found.remarks[0]


def test_a_board_of_any_shape_reads_back_as_it_was_written():
    rng = random.Random(1)
    for sides in [*product(range(1, 10), repeat=2), *product(range(1, 6), repeat=3)]:
        choices = ["aqu", [*"aqu#", "[th]"]][sum(sides) % 3 == 0]
        boards = ["".join(rng.choices(choices, k=math.prod(sides))) for _ in range(6)]
        found = read_boards([written(board, Shape(sides)) for board in boards], ENGLISH)
        assert (found.shape.sides, list(found.letters)) == (sides, boards)
