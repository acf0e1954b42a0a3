"""Tell when a list is plainly in another language than was assumed. Its blocklist would then be wrong."""

import shlex
from collections.abc import Mapping

from archive.errors import InputError
from archive.words.frequencies import common_words
from archive.words.languages import CODES, LETTERS_OF
from archive.words.stock import STOCK_LISTS
from archive.words.word_list import WordList

_SAMPLE_SIZE = 5000
_MUCH_COMMONER = 1.0
"""This is ten times as common."""
_FEWEST_TELLING_WORDS = 10
_PLAIN_MAJORITY = 4
_IN_LATIN_LETTERS = [code for code in CODES if "a" in LETTERS_OF[code]]


def check_language(word_list: WordList) -> None:
    if word_list.source in STOCK_LISTS or not (other := other_language(word_list)):
        return
    raise InputError(
        f"{word_list.source} was taken to be in the language {word_list.language}, but its words are plainly "
        f"in {other}. Store it with its language, and then call it {word_list.name.removesuffix('-fi')}: "
        f"puzzle-archive words add {shlex.quote(word_list.source)} --alphabet {other}"
    )


def other_language(word_list: WordList) -> str | None:
    """Name the language that has far more of the list's words to itself than the list's own has."""
    sample = word_list.words[:: len(word_list.words) // _SAMPLE_SIZE + 1]
    if len(sample) < _FEWEST_TELLING_WORDS:
        return None
    own = common_words(word_list.language, sample)
    leads = {}
    for code in _IN_LATIN_LETTERS:
        theirs = common_words(code, sample)
        lead = _telling_count(theirs, own)
        if lead >= max(_FEWEST_TELLING_WORDS, _PLAIN_MAJORITY * _telling_count(own, theirs)):
            leads[code] = lead
    return max(leads, key=leads.__getitem__, default=None)


def _telling_count(ours: Mapping[str, float], theirs: Mapping[str, float]) -> int:
    return sum(frequency >= theirs.get(word, 0) + _MUCH_COMMONER for word, frequency in ours.items())
