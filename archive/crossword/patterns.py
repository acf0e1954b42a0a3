"""The patterns of blocks that a day's grid may have."""

from functools import cache
from itertools import product

from archive.grids.check import words_of
from archive.grids.grid import BLACK, SHORTEST_WORD, WHITE, Grid

SIDE = 5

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
