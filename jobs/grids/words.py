"""Load the list that a grid is filled from."""

import logging
from dataclasses import replace
from pathlib import Path

from archive.words.frequencies import frequencies_of
from archive.words.reader import OUTSIDE_ALPHABET, read_word_list
from jobs.words.solving import Loaded, load_for_laying

log = logging.getLogger(__name__)

_JOINING = tuple((sign, "") for sign in " -'’.,!?")


def load_for_crosswords(db: str | None, typed: str) -> Loaded:
    """A constructors' list has scores. Its phrases are joined, as a crossword has no spaces."""
    word_list, frequencies = load_for_laying(db, typed)
    if not (word_list.scores and word_list.skipped.get(OUTSIDE_ALPHABET)):
        return word_list, frequencies
    if Path(typed).is_file():
        recipe = replace(word_list.recipe, folds=(*word_list.recipe.folds, *_JOINING))
        word_list = replace(read_word_list(typed, recipe, word_list.name), recipe=word_list.recipe)
        frequencies = frequencies_of(word_list)
    if skipped := word_list.skipped.get(OUTSIDE_ALPHABET):
        log.warning(
            "%s: %s of its entries hold other signs than letters, and are not laid.", typed, f"{skipped:,}"
        )
    return word_list, frequencies
