"""The board: 6 rows of 5 letters, and the words that each level lays on it."""

from collections.abc import Collection, Mapping

from archive.errors import InputError
from archive.levels import ANY, EASY, HARD, MEDIUM
from archive.tracing.shape import Shape
from archive.words import FINNISH, Alphabet

ROWS = 6
COLUMNS = 5
SHAPE = Shape((ROWS, COLUMNS))
SHORTEST_WORD = 3
SHORTEST_AT_A_LEVEL = 4
LEAST_FREQUENCY = {EASY: 4.0, MEDIUM: 3.5, HARD: 3.0}


def board_alphabet(letters: str) -> Alphabet:
    """What a board may be typed in: Finnish, and the letters of its list."""
    return Alphabet("".join(sorted({*FINNISH.letters, *letters})))


def parse_board(typed: str, alphabet: Alphabet = FINNISH, shape: Shape = SHAPE) -> str:
    """The letters, row by row."""
    if not isinstance(typed, str):
        raise InputError(f"A board is one string of letters, and not a {type(typed).__name__}.")
    letters = alphabet.parse(typed)
    if len(letters) != shape.cell_count:
        raise InputError(f"A board has {shape.cell_count} letters, and this one has {len(letters)}.")
    return letters


def suits(level: str, word: str, frequencies: Mapping[str, float]) -> bool:
    return level == ANY or (
        len(word) >= SHORTEST_AT_A_LEVEL and frequencies.get(word, 0) >= LEAST_FREQUENCY[level]
    )


def level_of(words: Collection[str], frequencies: Mapping[str, float]) -> str:
    """The easiest level that all the words of a solution suit."""
    if not (words and frequencies):
        return ANY
    return next(
        level for level in (EASY, MEDIUM, HARD, ANY) if all(suits(level, word, frequencies) for word in words)
    )
