"""The board: 6 rows of 5 letters."""

from archive.errors import InputError
from archive.tracing.shape import Shape
from archive.words import FINNISH, Alphabet

ROWS, COLUMNS = 6, 5
SHAPE = Shape((ROWS, COLUMNS))
SHORTEST_WORD = 3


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
