import json
import signal
from collections import Counter

import pytest

from archive.boggle.dice import DICE
from archive.tracing.shape import Shape
from archive.words import scowl
from jobs.boggle.search import Search
from tests.support import plain_boards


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
    assert "line 1" in lone.error("boggle", "roll", "--dice", write("bad.txt", "a th e"))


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
