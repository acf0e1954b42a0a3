"""A cleaned word list, and the recipe that it was cleaned by."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from archive.words.alphabet import ENGLISH, Alphabet


@dataclass(frozen=True)
class Recipe:
    """The choices that turn a file into a list. They are stored, so that a later reading repeats them."""

    alphabet: Alphabet = ENGLISH
    fold_accents: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    column: str = ""
    """The heading or the number of a table's column of words."""
    is_family_safe: bool = False
    added: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    """These two are edits, which win over all the above."""
    credit: str = ""


@dataclass(frozen=True)
class WordList:
    name: str
    words: tuple[str, ...]
    """Distinct, sorted, and spelled with the alphabet."""
    recipe: Recipe = field(default_factory=Recipe)
    source: str = ""
    """A stock list's name, or a file's absolute path."""
    source_digest: str = ""
    """SHA-256 of the bytes that were read."""
    skipped: Mapping[str, int] = field(default_factory=dict)
    """How many entries were left out, by reason."""
    remarks: tuple[str, ...] = field(default=(), compare=False)
    """What the user should know about how it was read."""

    @property
    def alphabet(self) -> Alphabet:
        return self.recipe.alphabet

    @cached_property
    def digest(self) -> str:
        """Equal for two lists exactly when they give the same puzzles."""
        return hashlib.sha256("\n".join((self.alphabet.letters, *self.words)).encode()).hexdigest()
