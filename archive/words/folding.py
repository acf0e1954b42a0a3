"""What `--fold` means: a language's spelling in word games, or replacements of the user's own."""

import string
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from archive.errors import InputError, LimitError
from archive.words.alphabet import Alphabet
from archive.words.word_list import Recipe

GAME = "game"
MOST_FOLDS = 100
LONGEST_PART = 8

_GAMES = {
    "ca": ("ç", "ŀ=l ·= •= ‧= -="),
    "de": ("äöü", "ß=ss"),
    "el": ("", ""),
    "en": ("", "œ=oe æ=ae"),
    "es": ("ñ", ""),
    "fi": ("åäö", ""),
    "fr": ("", "œ=oe æ=ae"),
    "he": ("", "ך=כ ם=מ ן=נ ף=פ ץ=צ"),
    "it": ("", ""),
    "nl": ("", "ĳ=ij"),
    "pt": ("ç", ""),
    "sv": ("åäö", ""),
}
"""For each language, the accented letters that its games keep, and their replacements. Other accents go."""


def with_folds(recipe: Recipe, typed: Iterable[str]) -> Recipe:
    """Each of `typed` is `game` or `FROM=TO`. The user's own replacements come before the game's."""
    asked = [unicodedata.normalize("NFC", recipe.alphabet.lower(fold)) for fold in typed]
    if len(asked) > MOST_FOLDS:
        raise LimitError(f"That is {len(asked)} foldings; the limit is {MOST_FOLDS}.")
    own = [fold for fold in asked if fold != GAME]
    letters, of_game = _game(recipe.alphabet) if GAME in asked else (recipe.alphabet.letters, [])
    folds = tuple(map(_parsed, own + of_game))
    gone = {written for written, _ in folds} - {letter for _, folded in folds for letter in folded}
    alphabet = replace(recipe.alphabet, letters="".join(sorted({*letters} - gone)))
    recipe = replace(
        recipe, alphabet=alphabet, folds=folds, fold_accents=recipe.fold_accents or GAME in asked
    )
    for written, folded in folds:
        if not alphabet.spells(recipe.fold(written)):
            raise InputError(f"--fold {written}={folded} gives letters outside the alphabet {alphabet}.")
    return recipe


def _game(alphabet: Alphabet) -> tuple[str, list[str]]:
    if alphabet.language not in _GAMES:
        raise InputError(
            f"--fold game needs an --alphabet that is one of {', '.join(_GAMES)}. "
            "For another language, give --fold FROM=TO."
        )
    kept, folds = _GAMES[alphabet.language]
    is_latin = "a" in alphabet.letters
    return string.ascii_lowercase + kept if is_latin else alphabet.letters, folds.split()


def _parsed(fold: str) -> tuple[str, str]:
    written, equals, folded = fold.partition("=")
    if not (written and equals and fold.isprintable()) or max(len(written), len(folded)) > LONGEST_PART:
        raise InputError(
            f"--fold takes {GAME} or FROM=TO, as in ß=ss, with up to {LONGEST_PART} letters on each side, "
            f"and not {fold[:40]!r}."
        )
    return written, folded
