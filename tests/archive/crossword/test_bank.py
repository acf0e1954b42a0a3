"""All that a program can check of the clues that ship."""

import re

from wordfreq import zipf_frequency

from archive.crossword.clues import BANK_FILE, given_away
from archive.words import scowl
from archive.words.blocklist import blocked_words
from archive.words.forms import bases_of

LINES = BANK_FILE.read_text(encoding="utf-8").splitlines()
ROWS = [line.split("\t") for line in LINES]
CLUES = [(word, clue) for word, *clues in ROWS for clue in clues]


def words_in(clue):
    return re.findall("[a-zà-ÿ]+", re.sub(r"'\w+", "", clue.lower()))


def test_it_is_sorted_and_has_two_clues_for_enough_words_that_may_be_laid():
    words, word_list = [word for word, _, _ in ROWS], scowl()
    assert words == sorted(set(words))
    assert len(words) >= 4000
    assert set(words) <= set(word_list.words) - word_list.never_laid
    assert [word for word in words if not (3 <= len(word) <= 5 and zipf_frequency(word, "en") >= 3)] == []
    assert [word for word, plain, weekend in ROWS if plain.lower() == weekend.lower()] == []


def test_a_clue_is_tidy_and_fits_a_phone_and_an_old_puz():
    def is_tidy(clue):
        return (
            clue == " ".join(clue.split())
            and 2 <= len(clue.encode("cp1252")) <= 60
            and not clue[0].islower()
            and clue.count('"') % 2 == 0
            and clue.count("(") == clue.count(")")
        )

    assert [clue for _, clue in CLUES if not is_tidy(clue)] == []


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
