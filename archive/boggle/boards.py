"""Read boards: one a line, layer by layer and row by row."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from archive.boggle.rules import Rules, rules_for
from archive.errors import InputError
from archive.tracing.shape import Shape
from archive.words import Alphabet

LONGEST_LINE = 10_000

_SAFE_SHAPES = {
    shape.cell_count: shape for shape in map(Shape, [(4, 4), (5, 5), (3, 3, 3), (4, 4, 4), (5, 5, 5)])
}


@dataclass(frozen=True)
class Boards:
    shape: Shape
    rules: Rules
    letters: Iterator[str]
    """One letter for each cell. A bad line raises an error when its turn comes."""


def read_boards(
    lines: Iterable[str],
    alphabet: Alphabet,
    shape: Shape | None = None,
    rules: str | None = None,
    name: str = "",
) -> Boards | None:
    """All boards have one shape, which the first gives unless it is named. None if there is no board.

    `name` is the file's, for messages.
    """
    boards = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t\xa0,;"))
    number, first = next(boards, (0, ""))
    if not number:
        return None
    try:
        shape = shape or _infer_shape(_letters(first, alphabet), rules)
    except InputError as error:
        raise _located(error, name, number) from None
    chosen = rules_for(shape, rules)
    return Boards(shape, chosen, _checked(chain([(number, first)], boards), alphabet, shape, chosen, name))


def _checked(
    boards: Iterable[tuple[int, str]], alphabet: Alphabet, shape: Shape, rules: Rules, name: str
) -> Iterator[str]:
    cell_count = shape.cell_count
    for number, line in boards:
        try:
            is_clean = len(line) == cell_count and alphabet.spells(line)
            yield line if is_clean else _tiles(_letters(line, alphabet), shape, rules)
        except InputError as error:
            raise _located(error, name, number) from None


def _letters(line: str, alphabet: Alphabet) -> str:
    """A spreadsheet may have put quotes and semicolons around them."""
    return alphabet.parse(line.replace('"', "").replace(";", ""))


def _tiles(letters: str, shape: Shape, rules: Rules) -> str:
    for tiles in (letters, letters.replace("qu", "q") if rules.has_qu_tile else letters):
        if len(tiles) == shape.cell_count:
            return tiles
    raise InputError(f"A {shape} board has {shape.cell_count} letters, and this one has {len(letters)}.")


def _infer_shape(letters: str, rules: str | None) -> Shape:
    as_typed, with_qu = _SAFE_SHAPES.get(len(letters)), _SAFE_SHAPES.get(len(letters.replace("qu", "q")))
    if with_qu and not rules_for(with_qu, rules).has_qu_tile:
        with_qu = None
    shapes = {shape for shape in (as_typed, with_qu) if shape}
    if len(shapes) != 1:
        raise InputError(
            f"The shape of a board of {len(letters)} letters is not clear. Give it, as in --shape 3x4."
        )
    return shapes.pop()


def _located(error: InputError, name: str, number: int) -> InputError:
    return InputError(f"{name}, line {number}: {error}") if name else error
