"""Words as NumPy arrays of letter numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from archive.words.alphabet import Alphabet

Ints = NDArray[np.int64]
Doubles = NDArray[np.float64]
NO_LETTER = 255


def mask_type(alphabet: Alphabet) -> type[np.uint32] | type[np.int64]:
    """The narrow one is the faster, where it is enough."""
    return np.uint32 if len(alphabet.letters) <= 32 else np.int64


def letter_numbers(letters: str, alphabet: Alphabet) -> NDArray[np.uint8]:
    """Each letter's place in the alphabet, or NO_LETTER."""
    places = np.full(max(ord(alphabet.letters[-1]) + 2, 256), NO_LETTER, np.uint8)
    places[[ord(letter) for letter in alphabet.letters]] = range(len(alphabet.letters))
    if letters.isascii():
        return np.frombuffer(bytearray(letters, "ascii").translate(places[:256].tobytes()), np.uint8)
    return places.take(np.frombuffer(letters.encode("utf-32-le"), np.uint32), mode="clip")


def word_lengths(words: Sequence[str]) -> Ints:
    return np.fromiter(map(len, words), np.int64, len(words))


def word_masks(words: Sequence[str], alphabet: Alphabet) -> Ints:
    """Each word's set of letters."""
    return masks_and_lengths(words, alphabet)[0]


def masks_and_lengths(words: Sequence[str], alphabet: Alphabet) -> tuple[Ints, Ints]:
    numbers = letter_numbers("\n".join(words) + "\n" if words else "", alphabet)
    ends = np.flatnonzero(numbers == NO_LETTER)
    lengths = np.diff(ends, prepend=-1) - 1
    bits = mask_type(alphabet)(1) << numbers  # NO_LETTER shifts its bit out
    return np.bitwise_or.reduceat(bits, ends - lengths).astype(np.int64), lengths
