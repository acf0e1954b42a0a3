from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.bee import RULES, hints_for, puzzle_name, solve
from archive.bee.generate import Hives
from archive.errors import InputError
from archive.words import FINNISH, Alphabet, Recipe, WordList
from tests.support import plain_bee

WIDEST = Alphabet.named(FINNISH.letters + "éüž")
WIDER = Alphabet.of(WIDEST.letters + "".join(map(chr, range(0x100, 0x13E, 2))))


@given(
    st.sets(st.text("aestäž", min_size=3, max_size=8), min_size=30, max_size=150),
    st.integers(3, 6),
    st.sampled_from([WIDEST, WIDER]),
)
def test_generating_agrees_with_the_plain_twin(words, size, alphabet):
    hives = Hives(WordList("test", tuple(sorted(words)), Recipe(alphabet)), size)
    for name, rules in RULES.items():
        expected, puzzles, answers = (
            plain_bee.puzzles(words, size, name),
            hives.puzzles(rules),
            hives.words(rules),
        )
        assert list(zip(puzzles.name, puzzles.answer_count, puzzles.points, strict=True)) == [
            (puzzle, len(found), sum(found.values())) for puzzle, found in sorted(expected.items())
        ]
        popularity = Counter(word for found in expected.values() for word in found)
        assert dict(zip(answers.word, answers.puzzle_count, strict=True)) == popularity
        for puzzle, found in list(expected.items())[:3]:
            solved = solve(puzzle, words, name)
            assert solved.is_valid
            assert {answer.word: answer.points for answer in solved.answers} == found


@pytest.mark.parametrize("typed", ["eadirst", "E/TSRIDA", "e, a d\ni r s t"])
def test_a_name_is_the_sorted_letters_from_the_centre_on(typed):
    assert puzzle_name(typed) == "eirstad"


@pytest.mark.parametrize(
    ("typed", "cause"), [("abcdef", "has 6"), ("abcdefa", "repeats 'a'"), ("abc4efg", "letters")]
)
def test_bad_letters(typed, cause):
    with pytest.raises(InputError, match=cause):
        puzzle_name(typed, 7)


@pytest.mark.parametrize(("points", "genius"), [(388, 272), (118, 83), (165, 115), (15, 11)])
def test_ranks_use_the_games_arithmetic(points, genius):
    ranks = RULES["online"].ranks(points)
    assert (ranks["Beginner"], ranks["Genius"], ranks["Queen Bee"]) == (0, genius, points)
    assert RULES["print"].ranks(points) == {}


def test_an_invalid_puzzle_says_why():
    assert solve("eadirst", ["tires"], "riddler").faults == [
        "riddler rules ban the letter s",
        "no answer is a pangram",
    ]
    assert solve("eadirst", ["tirades"], "print").faults == ["print rules need 10 answers, and it has 1"]


def test_hints():
    hints = hints_for(solve("eadirst", ["tirades", "disaster", "tire", "tree", "dart", "tie"]))
    assert (hints.answer_count, hints.points, hints.pangram_count, hints.perfect_pangram_count) == (
        4,
        31,
        2,
        1,
    )
    assert hints.by_letter_and_length == {"d": {8: 1}, "t": {4: 2, 7: 1}}
    assert hints.by_length == {4: 2, 7: 1, 8: 1}
    assert hints.by_two_letters == {"di": 1, "ti": 2, "tr": 1}
    assert not hints.is_bingo
    assert hints_for(solve("ate", ["aaat", "taat", "eaat"])).is_bingo
