"""An alphabet numbers its letters, so that a set of letters is a *mask* of bits."""

import re
import string
import unicodedata
from dataclasses import dataclass

from archive.errors import InputError, LimitError

MOST_LETTERS = 32

_SEPARATORS = re.compile(r"[\s,/]+")


def clean_letters(typed: str) -> str:
    """Typed letters in lower case, composed, and without what stood between them."""
    return unicodedata.normalize("NFC", _SEPARATORS.sub("", typed).lower())


@dataclass(frozen=True)
class Alphabet:
    letters: str
    """In code point order. Letter `i` is bit `i` of a mask."""

    @classmethod
    def named(cls, name: str) -> "Alphabet":
        """`en`, `fi`, or the letters themselves."""
        letters = clean_letters(name)
        if letters in _NAMED:
            return _NAMED[letters]
        if len(set(letters)) < 3 or not letters.isalpha():
            raise InputError(f"{name!r} is no alphabet. Give en, fi, or all the letters, such as abcdeé.")
        if len(set(letters)) > MOST_LETTERS:
            raise LimitError(f"That alphabet has {len(set(letters))} letters; the limit is {MOST_LETTERS}.")
        return cls("".join(sorted(set(letters))))

    def __str__(self) -> str:
        return self.letters.replace(string.ascii_lowercase, "a-z")

    def spells(self, word: str) -> bool:
        return not word.strip(self.letters)

    def parse(self, typed: str) -> str:
        """Clean typed letters, and check that each belongs here."""
        letters = clean_letters(typed)
        if stray := letters.strip(self.letters):
            raise InputError(f"{stray[0]!r} is not a letter of the alphabet {self}.")
        return letters

    def mask(self, letters: str) -> int:
        return sum(1 << self.letters.index(letter) for letter in set(letters))

    def fold_accents(self, word: str) -> str:
        """Take the accents off those letters that are not in this alphabet."""
        return "".join(letter if letter.lower() in self.letters else _bare(letter) for letter in word)


def _bare(letter: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", letter) if not unicodedata.combining(part))


ENGLISH = Alphabet(string.ascii_lowercase)
FINNISH = Alphabet(string.ascii_lowercase + "äåö")
_NAMED = {"en": ENGLISH, "fi": FINNISH}
