"""All that a program can check of the clues that ship."""

import re

from wordfreq import zipf_frequency

from archive.grids.clues import given_away
from archive.words import english, scowl
from archive.words.blocklist import blocked_words, quiet_words, unfit_words
from archive.words.forms import bases_of
from tests.support.banks import bank, every_clue

WORDS = bank("clues-en")
PHRASES = bank("phrases-en")
FINNISH = bank("clues-fi")
CLUES = every_clue(WORDS | PHRASES)


def words_in(clue):
    return re.findall("[a-zà-ÿ]+", re.sub(r"'\w+", "", clue.lower()))


def test_there_are_enough_clues_for_words_that_may_be_laid():
    word_list = english()
    assert list(WORDS) == sorted(WORDS)
    assert (len(WORDS) >= 4000, len(PHRASES) >= 500, len(CLUES) >= 16_000) == (True, True, True)
    assert set(WORDS) <= set(word_list.words) - word_list.never_laid
    assert set(PHRASES).isdisjoint(word_list.words)
    assert [word for word in WORDS if not (3 <= len(word) <= 5 and zipf_frequency(word, "en") >= 3)] == []
    assert all(lively for _, lively, _ in PHRASES.values())


def test_each_finnish_word_has_a_plain_and_a_playful_clue():
    hidden = blocked_words("fi") | quiet_words("fi")
    assert len(FINNISH) >= 2000
    assert set(FINNISH).isdisjoint(hidden | unfit_words("fi"))
    assert all(len(plain) == len(playful) == 1 for plain, playful, _ in FINNISH.values())
    assert [
        clue
        for word, clue in every_clue(FINNISH)
        if any(one == word or one in hidden for one in words_in(clue))
    ] == []


def test_a_clue_is_tidy_and_fits_a_phone_and_an_old_puz():
    def is_tidy(clue):
        return (
            clue == " ".join(clue.split())
            and 2 <= len(clue.encode("cp1252")) <= 60
            and not clue[0].islower()
            and clue.count('"') % 2 == 0
            and clue.count("(") == clue.count(")")
        )

    assert [clue for _, clue in CLUES + every_clue(FINNISH) if not is_tidy(clue)] == []


def test_no_clue_holds_a_form_of_its_answer():
    recipe, listed = scowl().recipe, set(scowl().words)
    assert [clue for word, clue in CLUES if given_away(clue, [word], recipe)] == []
    bases = {word: bases_of(word, listed) for word in {w for pair in CLUES for w in words_in(" ".join(pair))}}
    assert [
        (word, clue) for word, clue in CLUES if any(bases[word] & bases[other] for other in words_in(clue))
    ] == []


def test_no_clue_has_a_blocked_word_or_a_recent_year():
    assert [clue for _, clue in CLUES if blocked_words("en").intersection(words_in(clue))] == []
    assert [clue for _, clue in CLUES if re.search(r"\b20\d\d\b", clue)] == []
