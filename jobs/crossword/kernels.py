"""A helper compiles the search for a fill, which takes the longest of all kernels."""

from threading import Event

from archive.grids.crossword import Crossword
from archive.grids.fill.filler import Filler
from archive.grids.fill.lexicon import Lexicon
from archive.words import Alphabet, Recipe, WordList


def compile_kernels() -> None:
    """Fill one entry from a list of one word."""
    word_list = WordList("one word", ("abc",), Recipe(Alphabet.of("abc")))
    Filler(Crossword.of(["..."]), Lexicon(word_list), 0, Event()).quick_fill(1)
