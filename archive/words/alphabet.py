"""An alphabet numbers its letters, so that a set of letters is a *mask* of bits."""

import re
import string
import unicodedata
from dataclasses import dataclass, field, replace

from archive.errors import InputError, LimitError
from archive.words.languages import CODE_OF, CODES, LETTERS_OF

MOST_LETTERS = 63
_LONGEST_NAME = 12

_SEPARATORS = re.compile(r"[\s,/]+")


def clean_letters(typed: str) -> str:
    """Typed letters in lower case, composed, and without what stood between them."""
    return unicodedata.normalize("NFC", _SEPARATORS.sub("", typed).lower())


@dataclass(frozen=True)
class Alphabet:
    letters: str
    """In code point order. Letter `i` is bit `i` of a mask."""
    language: str = field(default="", compare=False)
    """A code such as `fi`, if the alphabet was chosen by its language."""

    @classmethod
    def named(cls, name: str) -> "Alphabet":
        """A language's code or name, or the letters themselves."""
        word = unicodedata.normalize("NFC", name.strip().lower())
        if code := CODE_OF.get(re.sub("[-_][a-z]{2}$", "", word)):
            return replace(cls.of(LETTERS_OF[code]), language=code)
        letters = clean_letters(cls("ı").lower(name) if {*name} & {*"İı"} else name)
        is_a_name = word == letters and len(word) <= _LONGEST_NAME and list(word) != sorted(set(word))
        if is_a_name or len(set(letters)) < 3 or not letters.isalpha():
            raise InputError(
                f"{name[:80]!r} is no alphabet that is known. Give all the letters, as in a,b,c,é, or a "
                f"language by its English name or its code: {', '.join(CODES)}."
            )
        return ENGLISH if cls.of(letters) == ENGLISH else cls.of(letters)

    @classmethod
    def of(cls, letters: str) -> "Alphabet":
        if len(set(letters)) > MOST_LETTERS:
            raise LimitError(f"That alphabet has {len(set(letters))} letters; the limit is {MOST_LETTERS}.")
        return cls("".join(sorted(set(letters))))

    def __str__(self) -> str:
        return self.letters.replace(string.ascii_lowercase, "a-z")

    def lower(self, text: str) -> str:
        """Turkish has two letters I, and a Greek word in a puzzle has no final sigma."""
        if "ı" in self.letters:
            text = unicodedata.normalize("NFC", text).replace("I", "ı").replace("İ", "i")
        has_one_sigma = "σ" in self.letters and "ς" not in self.letters
        return text.lower().replace("ς", "σ") if has_one_sigma else text.lower()

    def spells(self, word: str) -> bool:
        return not word.strip(self.letters)

    def parse(self, typed: str) -> str:
        """Clean typed letters, and check that each belongs here."""
        letters = clean_letters(self.lower(typed))
        if stray := letters.strip(self.letters):
            raise InputError(f"{stray[0]!r} is not a letter of the alphabet {self}.")
        return letters

    def mask(self, letters: str) -> int:
        return sum(1 << self.letters.index(letter) for letter in set(letters))

    @property
    def accented(self) -> str:
        """The letters that keep their accents when others are folded."""
        return "".join(letter for letter in self.letters if _bare(letter) != letter)

    def fold_accents(self, word: str) -> str:
        """Take the accents off those letters that are not in this alphabet."""
        for letter in set(word):
            if self.lower(letter) not in self.letters and (bare := _bare(letter)) != letter:
                word = word.replace(letter, bare)
        return word


def _bare(letter: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", letter) if not unicodedata.combining(part))


ENGLISH = Alphabet(string.ascii_lowercase, "en")
FINNISH = Alphabet(string.ascii_lowercase + "äåö", "fi")
