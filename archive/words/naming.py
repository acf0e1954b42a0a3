"""Read the words that a user names, in options or in files."""

from collections.abc import Callable, Iterable
from pathlib import Path

from archive.errors import InputError
from archive.text import several
from archive.words.reader import LONGEST_WORD, read_named_words
from archive.words.word_list import Recipe


def named_in(paths: Iterable[str | Path], recipe: Recipe, tell: Callable[[str], None]) -> tuple[str, ...]:
    """Give the words of files such as those of `--include` or `--exclude`."""
    named: set[str] = set()
    for path in map(Path, several(paths)):
        found, remark = read_named_words(path, recipe)
        named.update(found)
        if remark:
            tell(f"{path}: {remark}")
    return tuple(sorted(named))


def typed_words(typed: Iterable[str], recipe: Recipe) -> set[str]:
    """Fold the words of an option such as `--add` as the list is. One may hold several, with commas."""
    found = set()
    for written in (word.strip() for text in several(typed) for word in text.split(",")):
        word = recipe.fold(written)
        if not word or len(word) > LONGEST_WORD or not recipe.alphabet.spells(word):
            raise InputError(
                f"{written[:40]!r} is not a word of up to {LONGEST_WORD} letters of {recipe.alphabet}."
            )
        found.add(word)
    return found
