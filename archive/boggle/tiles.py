"""A *tile* is what one cell shows: a letter, several letters, or a blank that no word can cross.

A board's `letters` are its tiles in a row, as in `[th]e#t`. A tile of several letters is in brackets.
Where the rules have a Qu tile, that is written `q`, and a lone Q is written `[q]`.
"""

import re
from collections.abc import Iterable
from unicodedata import normalize

from archive.boggle.rules import Rules
from archive.errors import InputError
from archive.words import Alphabet
from archive.words.alphabet import clean_letters

BLANK = "#"
LONGEST_TILE = 8
LONGEST_BARE_TILE = 3
"""Without brackets, more letters than these between two spaces are a row."""

_TILE = re.compile(r"\[[^][]*\]|.")
_BRACKETED = re.compile(rf"\[[^\W\d_]{{1,{LONGEST_TILE}}}\]")


def split(letters: str) -> list[str]:
    """Each tile as it is written, with its brackets."""
    return _TILE.findall(letters)


def tiles_of(letters: str, rules: Rules) -> list[str]:
    """What each cell shows: `[th]q#t` gives th, qu, # and t."""
    return ["qu" if tile == "q" and rules.has_qu_tile else tile.strip("[]") for tile in split(letters)]


def letters_of(tiles: Iterable[str], rules: Rules) -> str:
    """The reverse of `tiles_of`."""
    special = {"qu": "q", "q": "[q]"} if rules.has_qu_tile else {}
    return "".join(special.get(tile, tile if len(tile) == 1 else f"[{tile}]") for tile in tiles)


def parse_tiles(typed: str, alphabet: Alphabet) -> list[str]:
    """As `split`, but for tiles that may have capitals, and separators between them."""
    if {"[", "]"} & {*_BRACKETED.sub("", normalize("NFC", typed))}:
        raise InputError(f"Brackets go around one tile of up to {LONGEST_TILE} letters, as in [th].")
    alphabet.parse(re.sub(r"[][#]", "", typed))
    return split(clean_letters(alphabet.lower(typed)))
