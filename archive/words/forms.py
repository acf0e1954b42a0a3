"""Which words are forms of one word, as ISLE and ISLES are. That is known only for English."""

import re
from collections import defaultdict
from collections.abc import Container
from functools import cache

import numpy as np
from numpy.typing import NDArray

from archive.cache import cached
from archive.words.word_list import WordList

_SHORTEST_BASE = 3
_LARGE_LIST = 1000


def kin_pairs(word_list: WordList) -> NDArray[np.int32]:
    """The places in the list of any two different words with a base in common, both ways round, sorted."""

    def make() -> bytes:
        families = defaultdict(list)
        listed = set(word_list.words)
        for place, word in enumerate(word_list.words):
            for base in bases_of(word, listed):
                families[base].append(place)
        pairs = {
            (one, other) for places in families.values() for one in places for other in places if one != other
        }
        return np.array(sorted(pairs), np.int32).tobytes()

    if word_list.language != "en":
        return np.zeros((0, 2), np.int32)
    is_large = len(word_list.words) > _LARGE_LIST
    data = cached(f"kin {word_list.digest}".encode(), make) if is_large else make()
    return np.frombuffer(data or b"", np.int32).reshape(-1, 2)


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
