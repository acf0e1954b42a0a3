"""Alphabets and word lists."""

from archive.words.alphabet import ENGLISH, FINNISH, Alphabet
from archive.words.reader import parse_word_list, read_word_list
from archive.words.stock import english, scowl
from archive.words.word_list import Recipe, WordList

__all__ = [
    "ENGLISH",
    "FINNISH",
    "Alphabet",
    "Recipe",
    "WordList",
    "english",
    "parse_word_list",
    "read_word_list",
    "scowl",
]
