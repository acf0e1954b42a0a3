from statistics import mean

import pytest

from archive.errors import InputError
from archive.sanalouhos import making
from archive.sanalouhos.board import level_of
from archive.sanalouhos.making import BOARDS_OF_REST, Maker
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


def test_words_are_avoided_only_while_they_rest():
    """If they were avoided for ever, only the words that are hard to lay would be left in the end."""
    words = scowl().words[::2]

    def laid_after(*earlier):
        maker = Maker(scowl(), seed=3, earlier=earlier)
        return [word for _ in range(5) for word in maker.make().words]

    rest = [()] * BOARDS_OF_REST
    assert laid_after(words, *rest) == laid_after()
    assert len({*laid_after(words)} & {*words}) < len({*laid_after()} & {*words}) / 2


def test_a_long_row_of_boards_forgets_as_a_new_run_does(monkeypatch):
    monkeypatch.setattr(making, "BOARDS_OF_REST", 1)
    words = scowl().words[::2]
    maker = Maker(scowl(), seed=3, earlier=[words] * 100)
    _, *later = (maker.make().words for _ in range(11))
    assert 0.3 < mean(word in words for board in later for word in board) < 0.7


@pytest.mark.parametrize(("one_in", "level"), [(4, "hard"), (10**9, "easy")])
def test_a_board_is_no_easier_than_its_level_unless_the_words_allow_no_other(one_in, level):
    numbered = enumerate(scowl().words, 1)
    frequencies = {word: 5 if number % one_in else 3 for number, word in numbered}
    maker = Maker(scowl(), frequencies=frequencies, seed=1)
    assert {level_of(maker.make("hard").words, frequencies) for _ in range(12)} == {level}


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
