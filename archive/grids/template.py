"""A constructor's template: `#` is black, `.` or a letter white, and `?` free."""

import re
from dataclasses import replace

from archive.errors import InputError
from archive.grids.check import Cell, cells, check, region_of, words_of
from archive.grids.crossword import Crossword
from archive.grids.formats.typed import Signs, check_signs
from archive.grids.grid import (
    BLACK,
    FREE,
    FULL_SIZE,
    NO_CHEATERS,
    SHORTEST_WORD,
    WHITE,
    Grid,
    Size,
    check_rectangle,
    opposite,
)

Template = tuple[str, ...]


def as_template(crossword: Crossword) -> Crossword:
    """Crossword programs have no sign for a free cell, so in their files every empty cell is free."""
    if crossword.is_typed or FREE in crossword.places.values():
        return crossword
    freed = crossword.with_cells({at: FREE for at, cell in crossword.places.items() if cell == WHITE})
    return replace(
        freed, remark=f"The template has no {FREE}, so each of its empty cells may become a block."
    )


def around(theme: Crossword | None, grid: Grid) -> Crossword:
    """A drawn grid, with the letters of the template that it was drawn for."""
    drawn = Crossword(tuple(map(tuple, grid)))
    if theme is None:
        return drawn
    return theme.filled_in({at: drawn.places[at] for at, cell in theme.places.items() if cell == FREE})


def settle(template: Template, size: Size, kind: str, symmetry: str) -> Template:
    """The colours that the template and its symmetric image force. Refuses what plainly fits no grid."""
    check_rectangle(template, "The template")
    check_signs([re.sub(r"\d", WHITE, row) for row in template], "The template", Signs(blanks=FREE))
    if (found := Size(len(template), len(template[0]))) != size:
        raise InputError(f"The template is {found}, and not {size}.")
    given = {
        (row, column): cell if cell in (BLACK, FREE) else WHITE
        for row, line in enumerate(template, 1)
        for column, cell in enumerate(line, 1)
    }
    colours = dict(given)
    for cell, colour in given.items():
        other = opposite(*cell, size, symmetry)
        if {colour, given[other]} == {BLACK, WHITE}:
            raise _blame(cell, "its opposite at row {}, column {} has the other colour".format(*other))
        colours[cell] = given[other] if colour == FREE else colour
    _close_short_words(colours, given, size)
    _check_the_whitest(colours, given, size, kind)
    return _rows(colours, size)


def _close_short_words(colours: dict[Cell, str], given: dict[Cell, str], size: Size) -> None:
    """A free cell that has no room for a word is black."""
    while short := [word for word in words_of(_whitest(colours, size)) if word.length < SHORTEST_WORD]:
        closed = {
            (row + step, column) if direction == "down" else (row, column + step): direction
            for (row, column), direction, length in short
            for step in range(length)
        }
        if white := [cell for cell in closed if colours[cell] == WHITE]:
            cell = min(white, key=lambda cell: (given[cell] != WHITE, cell))
            raise _blame(cell, f"it is white, but has no room for {SHORTEST_WORD} letters {closed[cell]}")
        colours.update(dict.fromkeys(closed, BLACK))


def _check_the_whitest(colours: dict[Cell, str], given: dict[Cell, str], size: Size, kind: str) -> None:
    """More black cells mend neither a cheater nor a black edge, and join no regions."""
    whitest = _whitest(colours, size)
    if kind == NO_CHEATERS and (cheaters := check(whitest).cheaters):
        cell = min(cheaters, key=lambda cell: given[cell] != BLACK)
        forced = "" if given[cell] == BLACK else "the blocks near it leave no room for a word there, and "
        raise _blame(cell, f"{forced}that block is a cheater")
    white = sorted(cell for cell, colour in colours.items() if colour == WHITE)
    if white and (cut_off := set(white) - region_of(white[0], cells(whitest, WHITE))):
        raise _blame(min(cut_off), "it is cut off from row {}, column {}".format(*white[0]))
    edges = {(1, 1): whitest[0], (size.height, 1): whitest[-1], (1, size.width): [row[-1] for row in whitest]}
    if kind == FULL_SIZE:
        for cell, edge in edges.items():
            if WHITE not in edge:
                raise _blame(cell, "a whole edge is black")


def _whitest(colours: dict[Cell, str], size: Size) -> Grid:
    return tuple(row.replace(FREE, WHITE) for row in _rows(colours, size))


def _rows(colours: dict[Cell, str], size: Size) -> Template:
    return tuple(
        "".join(colours[row + 1, column + 1] for column in range(size.width)) for row in range(size.height)
    )


def _blame(cell: Cell, cause: str) -> InputError:
    return InputError(f"No grid fits the template, because of row {cell[0]}, column {cell[1]}: {cause}.")
