"""Find the theme that an editor names, and the themes that ship with the program."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from archive.days.values import Theme
from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.text import MEGABYTE, read_bytes
from archive.words import Recipe
from archive.words.clued import read_clued_words
from archive.words.reader import read_named_words, stem
from archive.words.shipped import DATA, shipped_text

MOST_WORDS = 1000
LARGEST_FILE = 8 * MEGABYTE
PLAIN = "plain"
SLY = "sly"


class Shipped(NamedTuple):
    kind: str
    """An everyday theme is plain or sly. A season or a holiday has its name here."""
    theme: Theme

    @property
    def is_everyday(self) -> bool:
        return self.kind in (PLAIN, SLY)

    @property
    def name(self) -> str:
        return self.theme.title if self.is_everyday else self.kind


@cache
def shipped_themes(language: str) -> list[Shipped]:
    name = f"themes-{language}.tsv"
    rows = [line.split("\t") for line in shipped_text(name).splitlines()] if (DATA / name).exists() else []
    return [Shipped(kind, Theme(title, words.split())) for kind, title, words in rows]


def shipped_theme(name: str, language: str) -> Theme | None:
    """A theme goes by its name or its title, in any case."""
    for one in shipped_themes(language):
        if name.strip().casefold() in (one.name.casefold(), one.theme.title.casefold()):
            return one.theme
    return None


def read_theme(path: Path, recipe: Recipe, tell: Callable[[str], None]) -> Theme:
    if not path.exists():
        names = [one.name for one in shipped_themes(recipe.language) if not one.is_everyday]
        shipped = f" Among those that ship are {', '.join(names)}." if names else ""
        raise InputError(f"{path} is neither a file nor a theme in the list's language.{shipped}")
    clues, on_clues = _clues_in(path, recipe)
    words, remark = _words_in(path, recipe, clues)
    if len(words) > MOST_WORDS:
        raise LimitError(f"{path} has {len(words):,} words, and the limit for a theme is {MOST_WORDS:,}.")
    if not words:
        raise InputError(f"{path} has no words.")
    counts = f"{plural(len(words), 'theme word')} and {plural(len(clues), 'clue')}"
    tell(f"Read {counts} from {path}. {on_clues or remark}".strip())
    return Theme(stem(path), words, clues)


def _clues_in(path: Path, recipe: Recipe) -> tuple[dict[str, str], str]:
    """A word keeps its first clue. A list of plain words has none."""
    data = read_bytes(path, LARGEST_FILE)
    with suppress(InputError):
        pairs, remark = read_clued_words(data, str(path), LARGEST_FILE)
        spelled = [("".join(filter(str.isalpha, recipe.fold(word))), clue) for word, clue in pairs]
        usable = [(word, clue) for word, clue in spelled if word and recipe.alphabet.spells(word)]
        if skipped := len(pairs) - len(usable):
            remark += f" Skipped {plural(skipped, 'word')} outside the alphabet."
        return dict(reversed(usable)), remark if usable else ""
    return {}, ""


def _words_in(path: Path, recipe: Recipe, clues: dict[str, str]) -> tuple[list[str], str]:
    """Words without a clue count too, if they stand in the same column as those with one."""
    try:
        listed, remark = read_named_words(path, recipe)
    except InputError:
        if not clues:
            raise
        return sorted(clues), ""
    is_the_same_column = 2 * len(clues.keys() & set(listed)) >= len(clues)
    return sorted({*clues, *(listed if is_the_same_column else ())}), remark
