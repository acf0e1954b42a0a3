import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.bee import RULES
from archive.bee.bonus import BonusFinder
from archive.days.values import Day
from archive.words import Alphabet, Recipe, WordList
from archive.words.stock import wide_dictionary

NARROW = Alphabet.of("aeistuäž")
WIDE = Alphabet.of(NARROW.letters + "".join(map(chr, range(0x100, 0x160, 2))))


@pytest.mark.parametrize("rules", RULES)
@given(
    words=st.sets(st.text(NARROW.letters, min_size=3, max_size=7), min_size=10, max_size=30),
    letters=st.permutations(f"{NARROW.letters}ö"),
    alphabet=st.sampled_from([NARROW, WIDE]),
)
def test_it_agrees_with_trying_every_word(rules, words, letters, alphabet):
    centre, *others = letters[:7]
    finder = BonusFinder(WordList("test", tuple(sorted(words)), Recipe(alphabet)))
    fitting = [word for word in sorted(words) if centre in word and {*word} <= {centre, *others}]
    found = finder(Day("".join([centre, *others]), (), rules=rules))
    assert found == [word for word in fitting if len(word) >= RULES[rules].shortest_word]


def test_the_wide_dictionary_keeps_to_its_alphabet():
    wide = wide_dictionary("en")
    assert [word for word in wide.words if not wide.alphabet.spells(word)] == []
