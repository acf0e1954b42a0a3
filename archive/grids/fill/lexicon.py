"""A word list as the search needs it."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from archive.errors import InputError, LimitError
from archive.grids.fill.search import CHUNK, Words
from archive.grids.grid import WHITE
from archive.words import WordList
from archive.words.arrays import NO_LETTER, Doubles, Ints, letter_numbers

LONGEST_ENTRY = 25
MOST_WORDS = 1_000_000

_COMMON = 4.0
"""The frequency from which a word is familiar enough, so that a higher one is no better."""


class Lexicon:
    """The words that may be laid: all but the never-laid ones, and those that score under `min_score`.

    The better words are those with the higher scores or, in a list without scores, the higher frequencies.
    """

    def __init__(
        self,
        word_list: WordList,
        frequencies: Mapping[str, float] | None = None,
        min_score: int | None = None,
    ) -> None:
        if len(word_list.words) > MOST_WORDS:
            raise LimitError(f"{word_list.name} is too long: the limit for filling is {MOST_WORDS:,} words.")
        if min_score is not None and not word_list.scores:
            raise InputError(f"--min-score needs a list with scores, and {word_list.name} has none.")
        self.word_list = word_list
        numbers = letter_numbers("\n".join(word_list.words) + "\n", word_list.alphabet)
        ends = np.flatnonzero(numbers == NO_LETTER)[: len(word_list.words)]
        lengths, ratings = np.diff(ends, prepend=-1) - 1, _ratings(word_list, frequencies or {})
        is_laid = (lengths <= LONGEST_ENTRY) & (ratings >= (-np.inf if min_score is None else min_score))
        for word in word_list.never_laid:
            is_laid[bisect_left(word_list.words, word) : bisect_right(word_list.words, word)] = False
        laid = np.flatnonzero(is_laid)
        if not len(laid):
            raise InputError(f"{word_list.name} has no word that may be laid. Is --min-score too high?")
        # Equally good words are scattered, so that a few chunks are a fair sample of them.
        laid = laid[np.argsort(laid * 2654435761 % 2**32)]
        laid = laid[np.lexsort([-ratings[laid], lengths[laid]])]
        self._counts = np.bincount(lengths[laid], minlength=LONGEST_ENTRY + 1)
        self._first_chunks = np.append(0, np.cumsum(-(-self._counts // CHUNK)))
        merit = (ratings[laid] - ratings.max()) / (ratings.std() or 1)
        self.words = self._tabulate(numbers, (ends - lengths)[laid], merit)

    def spelled(self, letters: str) -> str:
        """As the list spells them."""
        return self.word_list.recipe.fold(letters)

    def matching(self, pattern: str) -> Ints:
        """Rows of a chunk's number and its bits, for the words that fit. WHITE is any letter."""
        length, alphabet = len(pattern), self.word_list.alphabet.letters
        if length > LONGEST_ENTRY or not set(pattern) <= {WHITE, *alphabet}:
            return np.zeros((0, 2), np.int64)
        first, end = self._first_chunks[length : length + 2]
        bits = np.full(end - first, -1)
        if rest := int(self._counts[length]) % CHUNK:
            bits[-1] = (1 << rest) - 1
        for place, letter in enumerate(pattern):
            if letter != WHITE:
                bits &= self.words.having[place, alphabet.index(letter), first:end]
        used = np.flatnonzero(bits)
        return np.column_stack([used + first, bits[used]])

    def _tabulate(self, numbers: NDArray[np.uint8], starts: Ints, merit: Doubles) -> Words:
        """Each word's letters are in `numbers`, from its start."""
        chunk_count, letter_count = self._first_chunks[-1], len(self.word_list.alphabet.letters)
        words = Words(
            np.full((chunk_count * CHUNK, LONGEST_ENTRY), NO_LETTER, np.uint8),
            np.zeros((LONGEST_ENTRY, letter_count, chunk_count), np.int64),
            np.zeros(chunk_count * CHUNK),
        )
        for length, part in enumerate(np.split(np.arange(len(starts)), np.cumsum(self._counts)[:-1])):
            first, end = self._first_chunks[length : length + 2]
            letters = words.letters[first * CHUNK : end * CHUNK, :length]
            letters[: len(part)] = numbers[starts[part, None] + np.arange(length)]
            words.merit[first * CHUNK :][: len(part)] = merit[part]
            by_place = np.ascontiguousarray(letters.T)
            for letter in range(letter_count if len(part) else 0):
                bits = np.packbits(by_place == letter, 1, "little")
                words.having[:length, letter, first:end] = bits.view(np.int64)
        return words


def _ratings(word_list: WordList, frequencies: Mapping[str, float]) -> Doubles:
    scores = word_list.scores
    known, usual = (scores, float(np.median(list(scores.values())))) if scores else (frequencies, 0.0)
    ratings = np.fromiter(map(known.get, word_list.words, repeat(usual)), np.float64, len(word_list.words))
    return ratings if scores else np.minimum(ratings, _COMMON)
