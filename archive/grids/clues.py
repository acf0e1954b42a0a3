"""A word may get the owner's clues, and those of the bank that ships with the program."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from archive.grids.crossword import Crossword
from archive.markup import from_html
from archive.words import Recipe

CLUES_SETTING = "crossword.clues"
KEPT_CLUES_SETTING = "crossword.kept-clues"
"""Those that the editor kept one by one stand apart, so that a new table does not replace them."""
BANKS = Path(__file__).with_name("banks")
"""A line has an answer, and then its plain, lively and weekend clues. Bars part the clues of one kind."""


class Clues(NamedTuple):
    """These are one answer's clues."""

    plain: tuple[str, ...] = ()
    lively: tuple[str, ...] = ()
    """They are easy, but more than a definition."""
    weekend: tuple[str, ...] = ()
    """They play on words."""
    own: tuple[str, ...] = ()

    @property
    def of_the_bank(self) -> tuple[str, ...]:
        return self.lively + self.plain + self.weekend


def owners_lines(settings: Mapping[str, str | None]) -> list[str]:
    return [
        line for key in (KEPT_CLUES_SETTING, CLUES_SETTING) for line in (settings[key] or "").splitlines()
    ]


def clues_by_word(recipe: Recipe, own_lines: Iterable[str]) -> dict[str, Clues]:
    """`own_lines` are the owner's, as they are stored. The bank's phrases are among the words."""
    own = defaultdict(list)
    for word, _, clue in (line.partition("\t") for line in own_lines):
        own["".join(filter(str.isalpha, recipe.fold(word)))].append(from_html(clue))
    bank = shipped_phrases(recipe.language) | shipped_bank(recipe.language)
    return bank | {word: bank.get(word, Clues())._replace(own=tuple(clues)) for word, clues in own.items()}


def shipped_bank(language: str) -> dict[str, Clues]:
    return _read(f"clues-{language}.tsv")


def shipped_phrases(language: str) -> dict[str, Clues]:
    """Give the phrases and the names, which no word list has."""
    return _read(f"phrases-{language}.tsv")


def given_away(clue: str, answers: Iterable[str], recipe: Recipe) -> set[str]:
    """Give the answers that stand in a clue, also with an ending such as -s, or as two words."""
    words = recipe.words_in(clue)
    stems = {*map(_stem, words), *map("".join, pairwise(words))}
    return {answer for answer in answers if _stem(answer) in stems or answer in stems}


def with_missing_clues(crossword: Crossword, clues: Mapping[str, Clues], recipe: Recipe) -> Crossword:
    """Give each entry without a clue one that names no answer of the grid, if it has such a one."""
    words = {entry: "".join(recipe.fold(crossword.answer(entry)).split()) for entry in crossword.entries}
    found = dict(crossword.clues)
    for entry, word in words.items():
        known = clues.get(word, Clues())
        fit = (clue for clue in known.of_the_bank if not given_away(clue, words.values(), recipe))
        if entry not in found and (clue := next(chain(known.own, fit), None)):
            found[entry] = clue
    return replace(crossword, clues=found)


@cache
def _read(name: str) -> dict[str, Clues]:
    path = BANKS / name
    rows = (
        (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()) if path.exists() else ()
    )
    return {
        re.sub(r"\W", "", answer.lower()): Clues(*(tuple(filter(None, kind.split("|"))) for kind in kinds))
        for answer, *kinds in rows
    }


def _stem(word: str) -> str:
    return re.sub("(?<=...)(ing|e[sd]?|(?<!s)s)$", "", word)
