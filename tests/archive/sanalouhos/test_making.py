import pytest

from archive.errors import InputError
from archive.sanalouhos.making import Maker
from archive.words import WordList, scowl
from tests.support import plain_boards
from tests.support.needs import KOTUS, shared_words


@pytest.mark.parametrize(("name", "count"), [pytest.param(KOTUS, 50, marks=pytest.mark.slow), ("scowl", 8)])
def test_the_plain_twin_finds_one_solution_that_is_good_to_play(name, count):
    word_list = scowl() if name == "scowl" else shared_words(name)
    maker, words = Maker(word_list, seed=1), set(word_list.words)
    prefixes, boards = plain_boards.prefixes_of(words), [maker.make().letters for _ in range(count)]
    assert len(set(boards)) == count
    assert Maker(word_list, seed=1).make().letters == boards[0]
    for letters in boards:
        [solution] = plain_boards.solutions(letters, (6, 5), words, prefixes)
        lengths = [len(word) for word in {word for word, _ in solution}]
        assert (sum(lengths), 5 <= len(lengths) <= 8, 8 <= max(lengths) <= 10) == (30, True, True)


def test_only_familiar_and_theme_words_are_laid():
    familiar = set(scowl().words[::40])
    [solution] = Maker(scowl(), using=familiar, theme=["puzzle"], seed=2).make().solved.solutions()
    assert {placement.word for placement in solution} - familiar == {"puzzle"}


@pytest.mark.parametrize(
    ("theme", "cause"),
    [
        (["abcdefghij", "bcdefghijk", "cdefghijkl", "cat"], "33 letters"),
        (["ox"], "3 to 10"),
        (["zebra"], "not in tiny"),
        (["catdog"], "also spell cat and dog"),
        ([], "cannot fill 30 cells"),
    ],
)
def test_what_cannot_be_made_gets_its_cause(theme, cause):
    with pytest.raises(InputError, match=cause):
        Maker(WordList("tiny", ("cat", "catdog", "dog")), theme=theme).make()
