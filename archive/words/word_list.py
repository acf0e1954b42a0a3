"""A cleaned word list, and the recipe that it was cleaned by."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from archive.errors import InputError
from archive.words.alphabet import ENGLISH, Alphabet
from archive.words.blocklist import blocked_words, quiet_words, unfit_words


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
    stock: str = ""
    """The stock list that the words came from, however they were renamed, edited or learned since."""
    folds: tuple[tuple[str, str], ...] = ()
    """Replacements such as `("ß", "ss")`, made in this order and before accents are folded."""
    has_heading: bool | None = None
    """Whether the first row is a heading. None leaves that to be guessed."""
    min_score: int | None = None
    named: tuple[str, ...] = ()
    """The added words that were typed one by one. An export shows these even if they are blocked."""

    def __post_init__(self) -> None:
        if not isinstance(self.alphabet, Alphabet):
            raise InputError(f"A recipe takes an Alphabet, such as Alphabet.named({self.alphabet!r}).")
        if any(isinstance(words, str) for words in (self.include, self.exclude, self.added, self.dropped)):
            raise InputError("A recipe takes its words as a tuple, and not as one string.")

    @property
    def language(self) -> str:
        """A code such as `en`, or "" if it is not known."""
        return self.alphabet.language

    def fold(self, text: str) -> str:
        """The text as this list would spell it: in lower case, and folded."""
        text = unicodedata.normalize("NFC", self.alphabet.lower(text))
        for written, folded in self.folds:
            text = text.replace(written, folded)
        return self.alphabet.fold_accents(text) if self.fold_accents else text

    def fold_all(self, words: Sequence[str]) -> list[str]:
        """As `fold` for each, but many times faster."""
        folded = self.fold("\n".join(words)).split("\n")
        return folded if len(folded) == len(words) else list(map(self.fold, words))

    def fold_each(self, typed: Iterable[str]) -> list[str]:
        """Words as a caller may give them: in a row, or in one text with spaces between."""
        return [self.fold(word).strip() for word in (typed.split() if isinstance(typed, str) else typed)]

    def words_in(self, text: str) -> list[str]:
        """Give a text's words, as this list would spell them."""
        return re.findall(r"[^\W\d_]+", self.fold(text))

    def parse(self, typed: str) -> str:
        """Typed letters or a typed word, folded, and checked against the alphabet."""
        return self.alphabet.parse(self.fold(typed))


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
    scores: Mapping[str, int] = field(default_factory=dict)
    """Of the words that the file gave a score."""
    unfit: frozenset[str] = frozenset()
    """The words that its own file labels as abbreviations, interjections or names."""
    learned_from: str = ""
    """For a learned list, what `--words` would call the list that it started from."""

    @property
    def language(self) -> str:
        return self.recipe.language

    @property
    def alphabet(self) -> Alphabet:
        return self.recipe.alphabet

    def with_more(self, words: Iterable[str]) -> "WordList":
        """Give a copy that also has these words, as if the owner had named them."""
        more = sorted(words)
        recipe = replace(self.recipe, named=(*self.recipe.named, *more))
        return replace(self, words=tuple(sorted({*self.words, *more})), recipe=recipe)

    @cached_property
    def never_laid(self) -> frozenset[str]:
        """No day's puzzle is built on these words, whether the list has them or not."""
        return self._unprintable | self.unfit | unfit_words(self.language)

    @cached_property
    def never_filled(self) -> frozenset[str]:
        """No fill lays these. A constructor's own list is trusted with its names and abbreviations."""
        return self.never_laid if self.recipe.stock else self._unprintable

    @property
    def _unprintable(self) -> frozenset[str]:
        return blocked_words(self.language) | quiet_words(self.language)

    @cached_property
    def digest(self) -> str:
        """Equal for two lists exactly when they give the same puzzles."""
        return hashlib.sha256("\n".join((self.alphabet.letters, *self.words)).encode()).hexdigest()
