"""The patterns of blocks that a day's grid may have."""

from collections import Counter
from collections.abc import Set
from functools import cache
from itertools import combinations, product

from archive.grids.check import cells, region_of, words_of
from archive.grids.crossword import Crossword
from archive.grids.grid import BLACK, SHORTEST_WORD, WHITE, Grid

SIDE = 5
OPEN_SIDE = 7
_MOST_PAIRS_OF_BLOCKS = 3
_FEWEST_OPEN_ENTRIES = 8

_CORNERS = ((0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (2, 2))
"""How many blocks a corner has in its outer row, and in the row next to that."""


@cache
def patterns(block_counts: range) -> list[Grid]:
    """Those that have some symmetry, and every cell in two entries. Only a corner has room for blocks."""
    grids = (
        _cut(*corners) for corners in product(_CORNERS, repeat=4) if sum(map(sum, corners)) in block_counts
    )
    return [
        grid
        for grid in grids
        if _is_symmetric(grid) and all(word.length >= SHORTEST_WORD for word in words_of(grid))
    ]


@cache
def open_patterns() -> list[Grid]:
    """In these only every second letter is crossed, so a short list can fill them."""
    places = list(product(range(OPEN_SIDE), range(OPEN_SIDE)))
    lattice = {(row, column) for row, column in places if row % 2 and column % 2}
    half = [cell for cell in places[: len(places) // 2 + 1] if cell not in lattice]
    choices = (choice for count in range(_MOST_PAIRS_OF_BLOCKS + 1) for choice in combinations(half, count))
    grids = (_with_blocks(lattice.union(choice)) for choice in choices)
    return list(filter(_is_a_sound_open_grid, grids))


def _with_blocks(blocks: Set[tuple[int, int]]) -> Grid:
    """Each block also stands opposite to where it is given."""
    last = OPEN_SIDE - 1
    return tuple(
        "".join(
            BLACK if {(row, column), (last - row, last - column)} & blocks else WHITE
            for column in range(OPEN_SIDE)
        )
        for row in range(OPEN_SIDE)
    )


def _is_a_sound_open_grid(grid: Grid) -> bool:
    entries = Crossword(tuple(map(tuple, grid))).entries
    uses = Counter(cell for entry in entries for cell in entry.cells)
    white = cells(grid, WHITE)
    return (
        len(entries) >= _FEWEST_OPEN_ENTRIES
        and all(len(entry.cells) >= SHORTEST_WORD for entry in entries)
        and all(
            sum(uses[cell] - 1 for cell in entry.cells) >= max(2, len(entry.cells) // 2) for entry in entries
        )
        and region_of(min(white), white) == white
    )


def _cut(*corners: tuple[int, int]) -> Grid:
    top_left, top_right, bottom_left, bottom_right = corners
    lefts = (*top_left, 0, *bottom_left[::-1])
    rights = (*top_right, 0, *bottom_right[::-1])
    return tuple(
        BLACK * left + WHITE * (SIDE - left - right) + BLACK * right
        for left, right in zip(lefts, rights, strict=True)
    )


def _is_symmetric(grid: Grid) -> bool:
    """Under a half turn, in a mirror at its side, or across a diagonal."""
    mirrored = tuple(row[::-1] for row in grid)
    turned = mirrored[::-1]
    return grid in (turned, mirrored, _transposed(grid), _transposed(turned))


def _transposed(grid: Grid) -> Grid:
    return tuple(map("".join, zip(*grid, strict=True)))
