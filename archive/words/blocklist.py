"""There are three kinds of unwanted word. Some languages have model-labelled lists of them."""

from archive.words.shipped import shipped_words

LANGUAGES = ("en", "fi")


def has_blocklist(language: str) -> bool:
    return language in LANGUAGES


def blocked_words(language: str = "en") -> frozenset[str]:
    """Give the slurs and obscenities, which a day refuses."""
    return _of_kind("blocked", language)


def quiet_words(language: str) -> frozenset[str]:
    """Give the words of sex, cruelty and the like. A day accepts them, but never shows or needs them."""
    return _of_kind("quiet", language)


def unfit_words(language: str) -> frozenset[str]:
    """Give the names, grunts, fragments and the like. They may be shown, but no puzzle is built on them."""
    return _of_kind("unfit", language)


def _of_kind(kind: str, language: str) -> frozenset[str]:
    return shipped_words(f"{kind}-{language}.txt") if has_blocklist(language) else frozenset()
