"""The words that are not fit to print, in each language that has such lists. They are model-labelled."""

from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fi")

_DATA = Path(__file__).parent / "data"


def has_blocklist(language: str) -> bool:
    return language in LANGUAGES


def blocked_words(language: str = "en") -> frozenset[str]:
    """Slurs and obscenities, which no export shows."""
    return _shipped("blocked", language)


@cache
def unlaid_words(language: str) -> frozenset[str]:
    """The blocked words, and those that a player may enter but that no puzzle is built around."""
    return blocked_words(language) | _shipped("unlaid", language)


@cache
def _shipped(kind: str, language: str) -> frozenset[str]:
    if not has_blocklist(language):
        return frozenset()
    lines = (_DATA / f"{kind}-{language}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
