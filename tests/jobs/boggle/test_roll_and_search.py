import json
import signal
from collections import Counter

import pytest

from archive.boggle.dice import DICE, dice_named
from archive.tracing.shape import Shape
from archive.words import scowl
from jobs.boggle.search import Search
from tests.support import plain_boards
from tests.support.needs import shared


@pytest.mark.parametrize(("name", "count"), [("classic", 16), ("new", 16), ("big", 25)])
def test_the_letters_come_as_often_as_the_faces(lone, name, count):
    assert list(map(len, DICE[name].split())) == [6] * count
    boards = lone.json("boggle", "roll", "--dice", name, "--count", 3000, "--seed", 1)
    assert boards[:2] == lone.run("boggle", "roll", "--dice", name, "--count", 2, "--seed", 1).stdout.split()
    seen = Counter("".join(boards))
    for letter, faces in Counter(DICE[name].replace(" ", "")).items():
        assert abs(seen[letter] - 500 * faces) < 4 * (500 * faces) ** 0.5


def test_own_dice_fill_a_shape_and_pipe_into_add(lone, write):
    dice = write("dice.txt", "# mine\r\nQu, Qu\r\nI I\r\nee\r\ntt\r\nss\r\naa\r\n")
    roll = ("boggle", "roll", "--dice", dice, "--seed", 1, "--shape")
    rolled = lone.run(*roll, "2x3").stdout
    assert sorted(rolled) == sorted("qietsa/\n")
    lone.run(
        "boggle", "add", write("rolled.txt", rolled), "--rules", "big", "--words", write("w.txt", "qi\nquit")
    )
    assert lone.rows("SELECT shape, rules FROM boggle_boards") == [("2x3", "big")]
    assert "cannot fill" in lone.error(*roll, "3x3")
    assert "line 1" in lone.error("boggle", "roll", "--dice", write("bad.txt", "a e1 e"))


def test_dice_with_long_and_blank_faces_roll_boards_that_solve(lone, write):
    path = shared("inputs/as-found/dice-two-letters.txt")
    assert dice_named(str(path)) == ["abcdef", "[an][er][he][in]q[th]", "eio###", "rstlne"]
    rolled = lone.run("boggle", "roll", "--dice", path, "--count", 40, "--seed", 1).stdout
    scores = lone.json("boggle", "solve", write("rolled.txt", rolled))
    assert ("[th]" in rolled, "#" in rolled) == (True, True)
    assert [score["letters"] for score in scores] == rolled.replace("2x2:", "").replace("/", "").split()


@pytest.mark.parametrize(
    ("line", "die"),
    [
        ("ghijkl # the second die", "ghijkl"),
        ("g h i j k l #", "ghijkl"),
        ("EIO###", "eio###"),
        ("#,#,#,E,I,O", "###eio"),
        ("E I O # # # # blanks", "eio###"),
        ("E # I # O #", "e#i#o#"),
        ("e i # #", "ei##"),
        ("a b # a coin", "ab"),
        ("AnErHeInQuTh", "[an][er][he][in]q[th]"),
        ("[an][tion]quabc", "[an][tion]qabc"),
        ("HIMNQU", "himnqu"),
        ("himnquu", "himnqu"),
        ("#rules", None),
        ("# my set of six die", None),
        ("# G H I J K L", None),
        ("######", None),
    ],
)
def test_a_blank_face_is_told_from_a_comment(write, line, die):
    assert dice_named(str(write("dice.txt", f"abcdef\n{line}\n"))) == ["abcdef", *filter(None, [die])]


def test_a_plain_q_is_rolled_and_searched_for(lone, write):
    roll = ("boggle", "roll", "--dice", write("dice.txt", "q q\nqu qu"), "--json")
    assert lone.json(*roll) == ["qq"]
    assert lone.json(*roll, "--plain-q") in (["[q][qu]"], ["[qu][q]"])
    search = (
        "boggle",
        "search",
        "--shape",
        "1x3",
        "--steps",
        500,
        "--seed",
        1,
        "--words",
        write("w.txt", "qat"),
    )
    assert [lone.json(*search, *flag)[0]["points"] for flag in ([], ["--plain-q"])] == [0, 1]


def test_big_rules_need_four_letters(lone, write):
    words = write("mine.txt", "tie\nquiet\nlump\n")
    assert (
        lone.json("boggle", "solve", "qietaresnlodbump", "--words", words, "--rules", "big")[0]["points"] == 3
    )


@pytest.mark.parametrize(("sides", "rules"), [((3, 3), "classic"), ((2, 2, 2), "cube")])
def test_a_seed_repeats_on_any_number_of_cores_and_the_twin_agrees(sides, rules):
    words = scowl()
    one, three = (Search(words, Shape(sides), seed=7).run(steps=5000, thread_count=count) for count in (1, 3))
    found = plain_boards.boggle(one[0].letters, sides, set(words.words), rules)
    assert one == three
    assert (one[0].word_count, one[0].points) == (len(found), sum(found.values()))
    assert one[0].points > 280


@pytest.mark.slow
def test_ctrl_c_prints_the_best_found(lone):
    process = lone.start("boggle", "search", "--shape", "4x4", "--seconds", 600, "--json")
    assert process.stderr.readline().startswith("Best found so far")
    process.send_signal(signal.SIGINT)
    [best, *_] = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, [best]) == (130, lone.json("boggle", "solve", best["letters"]))
