"""Crossword grids as pictures. A white cell may hold a letter here."""

import math
from collections.abc import Sequence

from archive.grids import Grid
from archive.grids.check import cells, clue_numbers
from archive.grids.grid import BLACK, blocks_of

_CELL = 30
_GAP = 2
_LETTER = 'font-family="sans-serif" font-size=".6" text-anchor="middle"'


def grid_svg(grid: Grid) -> str:
    """With clue numbers."""
    numbers = "".join(
        f'<text x="{column - 0.92:.2f}" y="{row - 0.66:.2f}">{number}</text>'
        for (row, column), number in clue_numbers(blocks_of(grid)).items()
    )
    body = f'{_squares(grid)}<g font-family="sans-serif" font-size=".32">{numbers}</g>'
    return _svg(len(grid[0]), len(grid), _CELL, body)


def contact_sheet(grids: Sequence[Grid]) -> str:
    """Grids small and side by side."""
    height = max(map(len, grids)) + _GAP
    width = max(len(grid[0]) for grid in grids) + _GAP
    across = math.isqrt(len(grids) - 1) + 1
    body = "".join(
        f'<g transform="translate({place % across * width} {place // across * height})">{_squares(grid)}</g>'
        for place, grid in enumerate(grids)
    )
    return _svg(across * width - _GAP, math.ceil(len(grids) / across) * height - _GAP, _CELL // 3, body)


def _squares(grid: Grid) -> str:
    height, width = len(grid), len(grid[0])
    lines = "".join(
        [*(f"M0 {y}h{width}" for y in range(1, height)), *(f"M{x} 0v{height}" for x in range(1, width))]
    )
    blocks = "".join(f"M{column} {row}h-1v-1h1z" for row, column in sorted(cells(grid, BLACK)))
    letters = "".join(
        f'<text x="{column + 0.5}" y="{row + 0.8}" {_LETTER}>{cell}</text>'
        for row, line in enumerate(grid)
        for column, cell in enumerate(line)
        if cell.isalnum()
    )
    return (
        f'<rect width="{width}" height="{height}" fill="#fff" stroke="#000" stroke-width=".1"/>'
        f'<path d="{lines}" stroke="#777" stroke-width=".04"/><path d="{blocks}"/>{letters}'
    )


def _svg(width: int, height: int, scale: int, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.2 -.2 {width + 0.4} {height + 0.4}" '
        f'width="{width * scale}" height="{height * scale}">'
        f'<rect x="-1" y="-1" width="{width + 2}" height="{height + 2}" fill="#fff"/>{body}</svg>\n'
    )
