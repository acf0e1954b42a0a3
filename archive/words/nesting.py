"""An answer is *nested* in another that holds it, if it has four letters or more, or is the other's root."""

import re
from collections.abc import Collection, Iterator

SHORTEST_PART = 4
_PREFIXES = "re|un|mis|dis|pre|non|out|over|under"
_SUFFIXES = "s|es|ed|ing|y|ie|er|ers|est|or|ors|ly|ish|ful|less|ness|ment|able|ive|ion"
_ENGLISH_ROOT = re.compile(
    rf"(?:{_PREFIXES})(?P<after>...)s?|(?P<before>..(?P<last>.))(?P=last)?(?:{_SUFFIXES})"
)
_SILENT_E = re.compile("(..e)(?:d|r|rs|st)")


def nested_in(word: str, language: str) -> Iterator[str]:
    """Give the parts of a word that would be nested in it, whether they are words or not."""
    for length in range(SHORTEST_PART, len(word)):
        for start in range(len(word) - length + 1):
            yield word[start : start + length]
    if language == "en":
        if found := _ENGLISH_ROOT.fullmatch(word):
            yield found["after"] or found["before"]
        if found := _SILENT_E.fullmatch(word):
            yield found[1]


def nested_pairs(words: Collection[str], language: str) -> list[tuple[str, str]]:
    """Give each nested word with the word that holds it."""
    return sorted({(part, word) for word in words for part in nested_in(word, language) if part in words})
