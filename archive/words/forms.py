"""Which words are forms of one word, as ISLE and ISLES are. That is known only for English."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from functools import cache
from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from archive.cache import cached
from archive.words.nesting import nested_in
from archive.words.word_list import WordList

_SHORTEST_BASE = 3
_LARGE_LIST = 1000
_LONGEST_ANSWER = 25


def kin_pairs(word_list: WordList) -> NDArray[np.int32]:
    """Give the places of any two words that no grid should have together, both ways round, and sorted.

    They have a base in common, or one is nested in the other.
    """

    def make() -> bytes:
        places = {word: place for place, word in enumerate(word_list.words)}
        pairs = np.fromiter(chain.from_iterable(_pairs_in(places, word_list.language)), np.int64).reshape(
            -1, 2
        )
        keys = np.unique(np.concatenate([pairs[:, 0] << 32 | pairs[:, 1], pairs[:, 1] << 32 | pairs[:, 0]]))
        return np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32).tobytes()

    is_large = len(word_list.words) > _LARGE_LIST
    key = f"kin {word_list.language} {word_list.digest}".encode()
    return np.frombuffer((cached(key, make) if is_large else make()) or b"", np.int32).reshape(-1, 2)


def _pairs_in(places: Mapping[str, int], language: str) -> Iterator[tuple[int, int]]:
    families = defaultdict(list)
    for word, place in places.items():
        if len(word) <= _LONGEST_ANSWER:
            yield from ((place, places[part]) for part in nested_in(word, language) if part in places)
        for base in bases_of(word, places) if language == "en" else ():
            families[base].append(place)
    for family in families.values():
        yield from combinations(family, 2)


def bases_of(word: str, listed: Container[str]) -> set[str]:
    """The word itself, and what it is a plural, a tense or a degree of.

    Those come from lemminflect's dictionary, or else from taking an ending off, if that leaves a listed word.
    """
    known = {lemma.lower() for lemmas in _lemmas().get(word, {}).values() for lemma in lemmas}
    guesses = [word if word.endswith("ss") else word.removesuffix("s")]
    if not known and word.endswith(("es", "ed", "ing")):
        stem = word[: -3 if word.endswith("ing") else -2]
        guesses += [stem, f"{stem}e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)]
    return {word, *known, *(guess for guess in guesses if len(guess) >= _SHORTEST_BASE and guess in listed)}


@cache
def _lemmas() -> dict[str, dict[str, tuple[str, ...]]]:
    """By word and part of speech. Asking lemminflect word by word would take seconds for a list."""
    from lemminflect import Lemmatizer

    lemmas = Lemmatizer()._getLemmaDict()
    corrections = Lemmatizer()._getOverridesDict()
    return dict(lemmas) | {word: lemmas.get(word, {}) | own for word, own in corrections.items()}
