"""The clues that a word may get: the owner's, and those of the bank that ships with the program."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from archive.grids.markup import from_html
from archive.levels import EASY, HARD
from archive.words import Recipe

BANK_FILE = Path(__file__).parent / "clues-en.tsv"
"""Each line has a word, its plain clue and its clue for the weekend."""


class Clues(NamedTuple):
    """Of one word."""

    own: tuple[str, ...] = ()
    plain: tuple[str, ...] = ()
    weekend: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(map(len, self))

    def for_level(self, level: str) -> tuple[str, ...]:
        """The first comes first."""
        return self.own + (self.plain if level != HARD else ()) + (self.weekend if level != EASY else ())


def clues_by_word(recipe: Recipe, owners_lines: Iterable[str]) -> dict[str, Clues]:
    """`owners_lines` are those of the setting, as it is stored."""
    own = defaultdict(list)
    for word, _, clue in (line.partition("\t") for line in owners_lines):
        own["".join(filter(str.isalpha, recipe.fold(word)))].append(from_html(clue))
    bank = shipped_bank() if recipe.language == "en" else {}
    return bank | {word: bank.get(word, Clues())._replace(own=tuple(clues)) for word, clues in own.items()}


@cache
def shipped_bank() -> dict[str, Clues]:
    rows = (line.split("\t") for line in BANK_FILE.read_text(encoding="utf-8").splitlines())
    return {word: Clues((), (plain,), (weekend,)) for word, plain, weekend in rows}


def words_in(clue: str, recipe: Recipe) -> list[str]:
    """As the list spells them."""
    return re.findall(r"[^\W\d_]+", recipe.fold(clue))


def given_away(clue: str, answers: Iterable[str], recipe: Recipe) -> set[str]:
    """The answers that stand in a clue, also with an ending such as -s."""
    stems = set(map(_stem, words_in(clue, recipe)))
    return {answer for answer in answers if _stem(answer) in stems}


def _stem(word: str) -> str:
    return re.sub("(?<=...)(ing|e[sd]?|(?<!s)s)$", "", word)
