"""Give filled grids the owner's clues and the bank's."""

import logging
from collections.abc import Sequence

from archive import config
from archive.formatting import plural, some_of
from archive.grids.clues import clues_by_word, owners_lines, with_missing_clues
from archive.grids.crossword import Crossword
from archive.translation import LANGUAGES
from archive.words import Alphabet, Recipe
from jobs.words.resolve import with_any_archive

log = logging.getLogger(__name__)

_MOST_NAMED = 40


def clued(db: str | None, crosswords: Sequence[Crossword], recipe: Recipe | None = None) -> list[Crossword]:
    """Without a recipe, a grid takes the bank of the language that has the most of its answers."""
    own, _ = with_any_archive(db, lambda connection: connection and owners_lines(config.values(connection)))
    recipes = [recipe] if recipe else [Recipe(Alphabet.named(language)) for language in LANGUAGES]
    banks = [(clues_by_word(one, own or ()), one) for one in recipes]
    found = []
    for crossword in crosswords:
        best = max((with_missing_clues(crossword, *bank) for bank in banks), key=lambda one: len(one.clues))
        left = [f"{entry} ({best.answer(entry)})" for entry in best.entries if entry not in best.clues]
        rest = f" There is none for {some_of(left, _MOST_NAMED)}." if left else ""
        log.info("Added %s.%s", plural(len(best.clues) - len(crossword.clues), "clue"), rest)
        found.append(best)
    return found
