"""The plain twin of the grid sweep: try every top half, row by row."""

import itertools
import re
from functools import cache

SHORT_WORD = re.compile(r"#\.\.?#")


def _lines_are_legal(lines, end="#"):
    return not any(SHORT_WORD.search(f"#{''.join(line)}{end}") for line in lines)


def _is_connected(grid):
    white = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "."}
    if not white:
        return False
    reached = [white.pop()]
    for r, c in reached:
        beside = white & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        white -= beside
        reached += beside
    return not white


def _has_cheater(grid):
    framed = ["#" * (len(grid[0]) + 2), *(f"#{row}#" for row in grid), "#" * (len(grid[0]) + 2)]
    return any(
        framed[r][c] == "#"
        and "#" in framed[r][c - 1] + framed[r][c + 1]
        and "#" in framed[r - 1][c] + framed[r + 1][c]
        for r in range(1, len(grid) + 1)
        for c in range(1, len(grid[0]) + 1)
    )


@cache
def _legal_grids(height, width, symmetry):
    rows = ["".join(row) for row in itertools.product(".#", repeat=width) if _lines_are_legal([row])]
    rows = [row for row in rows if symmetry == "rotational" or row == row[::-1]]
    tops = [()]
    for _ in range(height if symmetry == "mirror" else (height + 1) // 2):
        tops = [
            (*top, row)
            for top in tops
            for row in rows
            if _lines_are_legal(zip(*top, row, strict=True), end="")
        ]
    turned = (
        (*top, *(row[::-1] for row in top[: height // 2][::-1]))
        for top in tops
        if height % 2 == 0 or top[-1] == top[-1][::-1]
    )
    whole = tops if symmetry == "mirror" else turned
    return [grid for grid in whole if _lines_are_legal(zip(*grid, strict=True)) and _is_connected(grid)]


def grids(height, width, kind="all", symmetry="rotational"):
    found = _legal_grids(height, width, symmetry)
    if kind == "full-size":
        return {
            grid
            for grid in found
            if "." in grid[0] and "." in grid[-1] and any(row[0] == "." for row in grid)
        }
    return {grid for grid in found if kind == "all" or not _has_cheater(grid)}


def word_count(grid):
    return sum(len("".join(line).replace("#", " ").split()) for line in [*grid, *zip(*grid, strict=True)])
