"""The one reader of word lists: it decides which entries are words."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from archive.errors import InputError, LimitError
from archive.text import MEGABYTE, decode, read_bytes, read_text
from archive.words.entries import find_entries
from archive.words.word_list import Recipe, WordList

LARGEST_FILE = 64 * MEGABYTE
LONGEST_WORD = 255

CAPITALISED = "capitalised"
OUTSIDE_ALPHABET = "outside_alphabet"
DUPLICATE = "duplicate"
EXCLUDED = "excluded"

_NEARLY_ALL = 0.9
_PLAIN = Recipe()


def read_word_list(path: Path | str, recipe: Recipe = _PLAIN, name: str | None = None) -> WordList:
    """Read a file. The list is named after the file's stem unless `name` is given."""
    path = Path(path)
    data = read_bytes(path, LARGEST_FILE)
    return parse_word_list(data, recipe, name or stem(path), str(path.resolve()))


def parse_word_list(data: bytes, recipe: Recipe = _PLAIN, name: str = "words", source: str = "") -> WordList:
    label = source or name
    entries = find_entries(decode(data, label, LARGEST_FILE), label)
    usable, skipped = _usable(entries, recipe, label)
    if not usable:
        raise InputError(f"{label} has no usable word: {_likely_cause(entries, recipe)}")
    words = dict.fromkeys(usable)  # keeps the file's order, which is usually sorted already
    skipped[DUPLICATE] = len(usable) - len(words)
    words.update(dict.fromkeys(recipe.include))
    for word in set(recipe.exclude) & words.keys():
        del words[word]
        skipped[EXCLUDED] += 1
    if not words:
        raise InputError(f"{label} has no usable word: all of them are excluded.")
    return WordList(
        name, tuple(sorted(words)), recipe, source, hashlib.sha256(data).hexdigest(), dict(+skipped)
    )


def read_named_words(path: Path, recipe: Recipe) -> tuple[tuple[str, ...], int]:
    """The words of an include or exclude file, in any case, and how many of its entries were skipped."""
    entries = find_entries(read_text(path, LARGEST_FILE), str(path))
    usable, skipped = _usable([entry.lower() for entry in entries], recipe, str(path))
    if entries and not usable:
        raise InputError(f"{path} has no usable word: {_likely_cause(entries, recipe)}")
    return tuple(sorted(set(usable))), skipped.total()


def stem(path: Path) -> str:
    return Path(path.stem).stem if path.suffix == ".gz" else path.stem


def _usable(entries: Sequence[str], recipe: Recipe, label: str) -> tuple[list[str], Counter[str]]:
    lowered = [entry for entry in entries if entry == entry.lower()]
    if len(entries) - len(lowered) >= _NEARLY_ALL * len(entries):
        lowered = [entry.lower() for entry in entries]
    if recipe.fold_accents:
        lowered = [entry if entry.isascii() else recipe.alphabet.fold_accents(entry) for entry in lowered]
    usable = [entry for entry in lowered if entry and recipe.alphabet.spells(entry)]
    longest = max(usable, key=len, default="")
    if len(longest) > LONGEST_WORD:
        raise LimitError(
            f"{label} has a word of {len(longest):,} letters, {longest[:20]}...; the limit is {LONGEST_WORD}."
        )
    skipped = {CAPITALISED: len(entries) - len(lowered), OUTSIDE_ALPHABET: len(lowered) - len(usable)}
    return usable, Counter(skipped)


def _likely_cause(entries: Sequence[str], recipe: Recipe) -> str:
    if not entries:
        return "it is empty, or holds only comments."
    example = next((entry for entry in entries if entry == entry.lower()), entries[0])[:40]
    if len(example.split()) > 1:
        return f"its lines hold several words, as in {example!r}. Put one word on each line."
    if example.isalpha():
        return f"entries such as {example!r} are outside the alphabet {recipe.alphabet}. Try --alphabet."
    return f"entries such as {example!r} hold more than letters. Put one word on each line."
