"""A word list as the search needs it."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from functools import cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from archive.errors import InputError, LimitError
from archive.grids.fill.search import CHUNK, NONE, Words
from archive.grids.grid import WHITE
from archive.words import WordList
from archive.words.arrays import NO_LETTER, Doubles, Ints, letter_numbers
from archive.words.forms import kin_pairs
from archive.words.nesting import nested_in

LONGEST_ENTRY = 25
MOST_WORDS = 1_000_000

_COMMON = 4.0
"""The frequency from which a word is familiar enough, so that a higher one is no better."""


class Lexicon:
    """The words that may be laid: all but the never-laid ones, and those under `min_score` or
    `min_frequency`.

    The better words are those with the higher scores or, in a list without scores, the higher frequencies.
    """

    def __init__(
        self,
        word_list: WordList,
        frequencies: Mapping[str, float] | None = None,
        min_score: int | None = None,
        min_frequency: float | None = None,
    ) -> None:
        if len(word_list.words) > MOST_WORDS:
            raise LimitError(f"{word_list.name} is too long: the limit for filling is {MOST_WORDS:,} words.")
        if min_score is not None and not word_list.scores:
            raise InputError(f"--min-score needs a list with scores, and {word_list.name} has none.")
        if min_frequency is not None and not frequencies:
            raise InputError(f"--min-frequency needs word frequencies, and {word_list.name} has none.")
        self.word_list = word_list
        self.frequencies = frequencies or {}
        numbers = letter_numbers("\n".join(word_list.words) + "\n", word_list.alphabet)
        ends = np.flatnonzero(numbers == NO_LETTER)[: len(word_list.words)]
        lengths = np.diff(ends, prepend=-1) - 1
        ratings = _ratings(word_list, frequencies or {})
        is_laid = (lengths <= LONGEST_ENTRY) & (ratings >= (-np.inf if min_score is None else min_score))
        is_laid[self._places_of(word_list.never_filled)] = False
        if min_frequency is not None:
            is_laid &= np.array([self.frequencies.get(word, 0) for word in word_list.words]) >= min_frequency
        laid = np.flatnonzero(is_laid)
        if not len(laid):
            raise InputError(f"{word_list.name} has no word that may be laid. Is a --min bound too high?")
        # Equally good words are scattered, so that a few chunks are a fair sample of them.
        laid = laid[np.argsort(laid * 2654435761 % 2**32)]
        laid = laid[np.lexsort([-ratings[laid], lengths[laid]])]
        self._counts = np.bincount(lengths[laid], minlength=LONGEST_ENTRY + 1)
        self._first_chunks = np.append(0, np.cumsum(-(-self._counts // CHUNK)))
        merit = (ratings[laid] - ratings.max()) / (ratings.std() or 1)
        self._numbers = np.full(len(lengths), NONE)
        """By place in the list, each word's number in the search."""
        firsts = self._first_chunks[:-1] * CHUNK - np.cumsum(self._counts) + self._counts
        self._numbers[laid] = np.arange(len(laid)) + firsts[lengths[laid]]
        self._kin = kin_pairs(word_list)
        self._kin_places = self._kin[:, 0].astype(np.int64)
        self._kin_of = cache(self._find_kin)  # every grid that is drawn around a theme asks for the same
        self.words = self._tabulate(numbers, (ends - lengths)[laid], merit, self._kin_rows(laid, lengths))
        self._allowed = np.bitwise_or.reduce(self.words.having[0])

    def held_back(self, lengths: Collection[int]) -> list[str]:
        """Give the list's never-laid words of these lengths."""
        return sorted(
            word
            for word in self.word_list.never_filled.intersection(self.word_list.words)
            if len(word) in lengths
        )

    def without(self, words: Iterable[str], *, in_any_form: bool = False) -> "Lexicon":
        """A copy that lays none of these. It costs little."""
        spelled = list(map(self.spelled, words))
        places = self._places_of(spelled)
        if in_any_form and spelled:
            places = np.concatenate([places, *map(self._kin_of, spelled)])
        is_banned = np.zeros(len(self._allowed) * CHUNK + 1, np.bool_)  # the last is NONE's
        is_banned[self._numbers[places]] = True
        fewer = copy(self)
        fewer._allowed = self._allowed & ~np.packbits(is_banned[:-1], bitorder="little").view(np.int64)
        return fewer

    def spelled(self, letters: str) -> str:
        """As the list spells them. An empty cell stays, even if the list drops the dots of its words."""
        return WHITE.join(map(self.word_list.recipe.fold, letters.split(WHITE)))

    def matching(self, pattern: str) -> Ints:
        """Rows of a chunk's number and its bits, for the words that fit. WHITE is any letter."""
        length = len(pattern)
        alphabet = self.word_list.alphabet.letters
        if length > LONGEST_ENTRY or not set(pattern) <= {WHITE, *alphabet}:
            return np.zeros((0, 2), np.int64)
        first, end = self._first_chunks[length : length + 2]
        bits = self._allowed[first:end].copy()
        for place, letter in enumerate(pattern):
            if letter != WHITE:
                bits &= self.words.having[place, alphabet.index(letter), first:end]
        used = np.flatnonzero(bits)
        return np.column_stack([used + first, bits[used]])

    def _find_kin(self, word: str) -> Ints:
        """A theme entry need not be in the list, and may still hold a word of it, or be held by one."""
        for place in self._places_of([word]):
            first, end = np.searchsorted(self._kin_places, [place, place + 1])
            return self._kin[first:end, 1].astype(np.int64)
        language = self.word_list.language
        holding = (
            other for other in self.word_list.words if word in other and word in nested_in(other, language)
        )
        return self._places_of([*nested_in(word, language), *holding])

    def _places_of(self, words: Iterable[str]) -> Ints:
        listed = self.word_list.words
        places = ((bisect_left(listed, word), word) for word in words)
        return np.array([place for place, word in places if listed[place : place + 1] == (word,)], np.int64)

    def _kin_rows(self, laid: Ints, lengths: Ints) -> Ints:
        """Rows of a word's number, the number of one of its forms or its own, and that one's length."""
        pairs = np.concatenate([np.column_stack([laid, laid]), self._kin])
        numbers = self._numbers[pairs]
        rows = np.column_stack([numbers, lengths[pairs[:, 1]]])[(numbers != NONE).all(axis=1)]
        return np.take(rows, np.argsort(rows[:, 0], kind="stable"), axis=0)

    def _tabulate(self, numbers: NDArray[np.uint8], starts: Ints, merit: Doubles, kin: Ints) -> Words:
        """Each word's letters are in `numbers`, from its start."""
        chunk_count = self._first_chunks[-1]
        letter_count = len(self.word_list.alphabet.letters)
        words = Words(
            np.full((chunk_count * CHUNK, LONGEST_ENTRY), NO_LETTER, np.uint8),
            np.zeros((LONGEST_ENTRY, letter_count, chunk_count), np.int64),
            np.zeros(chunk_count * CHUNK),
            np.ascontiguousarray(kin[:, 1:]),
            np.append(0, np.cumsum(np.bincount(kin[:, 0], minlength=chunk_count * CHUNK))),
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
