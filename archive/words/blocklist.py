"""The words that are not fit to print, in each language that has such lists. They are model-labelled."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fi")

_DATA = Path(__file__).parent / "data"


def has_blocklist(language: str) -> bool:
    return language in LANGUAGES


def blocked_words(language: str = "en") -> frozenset[str]:
    """Slurs and obscenities, which a family-safe list does not have."""
    return _shipped("blocked", language)


@cache
def unlaid_words(language: str) -> frozenset[str]:
    """The blocked words, and those that a player may enter but that no puzzle is built around."""
    return blocked_words(language) | _shipped("unlaid", language)


def unfit_words(language: str) -> frozenset[str]:
    """Abbreviations, interjections and names. They are harmless, but nobody would look for one on a board."""
    return _shipped("unfit", language)


def unfit_among(words: Sequence[str], language: str, marked: Iterable[str]) -> frozenset[str]:
    """Those of the sorted `words` that are unfit in the language, or that their own file has `marked`."""
    unfit = unfit_words(language).union(marked)
    return frozenset(word for word in unfit if word in words[(at := bisect_left(words, word)) : at + 1])


@cache
def _shipped(kind: str, language: str) -> frozenset[str]:
    if not has_blocklist(language):
        return frozenset()
    lines = (_DATA / f"{kind}-{language}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
