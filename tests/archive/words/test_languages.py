"""Folding, blocklists, frequencies and inflections."""

import pytest

from archive.errors import InputError
from archive.words import FINNISH, Alphabet, Recipe, parse_word_list
from archive.words.blocklist import blocked_words
from archive.words.edits import inflections
from archive.words.folding import with_folds
from archive.words.frequencies import frequencies_of
from tests.support.needs import KOTUS, shared_words
from tests.support.unwanted import unlaid_words


def folded(language, text, *folds):
    recipe = with_folds(Recipe(Alphabet.named(language)), folds)
    return parse_word_list(text.replace(" ", "\n").encode(), recipe)


@pytest.mark.parametrize(
    ("language", "written", "played"),
    [
        ("ca", "cançó col·la coŀlegi tic-tac veïna", "canço colla collegi tictac veina"),
        ("de", "straße füße café", "strasse füsse cafe"),
        ("de", "STRAẞE", "strasse"),
        ("es", "año camión pingüino", "año camion pinguino"),
        ("fr", "cœur garçon élève", "coeur garcon eleve"),
        ("it", "città perché", "citta perche"),
        ("pt", "ação avô", "açao avo"),
        ("nl", "vĳf ruïne café", "vijf ruine cafe"),
        ("el", "λόγος προϊόν", "λογοσ προιον"),
        ("he", "שָׁלוֹם מלך", "שלומ מלכ"),
    ],
)
def test_words_are_spelled_as_the_games_do(language, written, played):
    assert folded(language, written, "game").words == tuple(sorted(played.split()))


def test_a_folding_of_ones_own_comes_first_and_leaves_the_alphabet():
    found = folded("de", "füße öl", "Ü=ue", "game")
    assert (found.words, str(found.alphabet)) == (("fuesse", "öl"), "a-zäö")


@pytest.mark.parametrize(
    ("language", "fold", "cause"),
    [("pl", "game", "FROM=TO"), ("en", "ß", "FROM=TO"), ("en", "ß=5", "outside the alphabet")],
)
def test_a_bad_folding(language, fold, cause):
    with pytest.raises(InputError, match=cause):
        folded(language, "cat", fold)


def test_only_the_lists_own_blocklist_applies():
    text = "neekeri vittuilla ryssäviha hinttari huoripukki pilluralli sambo pikeys kusiainen bryssä"
    found = parse_word_list(text.replace(" ", "\n").encode(), Recipe(FINNISH, is_family_safe=True))
    assert found.words == ("bryssä", "kusiainen", "pikeys", "sambo")


def test_words_that_are_accepted_but_never_laid():
    assert {"anal", "gimp", "pimping", "niggardly"} <= unlaid_words("en") - blocked_words("en")
    assert {"raiskaus", "seksi", "natsi"} <= unlaid_words("fi") - blocked_words("fi")
    assert blocked_words("fi") <= unlaid_words("fi")
    assert not unlaid_words("de")


def test_abbreviations_and_interjections_are_never_laid():
    assert {"oyj", "hmm", "kot", "bää"} <= shared_words(KOTUS).never_laid
    assert parse_word_list(b"word,pos\nzowie,interj\ncat,noun\n").unfit == {"zowie"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text"), [("en", "the blanket derv zincked"), ("sv", "uggla ab"), ("de", "straße")]
)
def test_frequencies_are_those_of_wordfreq(language, text):
    import wordfreq

    expected = {word: wordfreq.zipf_frequency(word, language) for word in text.split()}
    assert frequencies_of(folded(language, text)) == expected


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("hi", ""),
        ("ha", ""),
        ("ox", "oxen"),
        ("new", ""),
        ("dare", "dared dares daring"),
        ("mound", "mounded mounding mounds"),
        ("goose", "geese"),
    ],
)
def test_inflections(word, forms):
    listed = {word, *forms.split(), "his", "hied", "has", "news"}
    assert inflections([word], listed) & listed - {word} == set(forms.split())
