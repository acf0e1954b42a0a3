"""Square grids without cheaters, of an odd side, for the site to show.

They are laid row by row in plain Python, as compiling the counter for a few pictures would take far longer. A
row is a mask of its blocks.
"""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache

from archive.grids.check import check
from archive.grids.grid import BLACK, NO_CHEATERS, SHORTEST_WORD, WHITE, Grid

_ODDS_OF_A_BLOCK = 0.8


def every_grid(side: int) -> list[Grid]:
    tops: list[tuple[int, ...]] = [()]
    for _ in range(side // 2 + 1):
        tops = [(*top, row) for top in tops for row in _next_rows(top, side)]
    return sorted(filter(None, (_completed(top, side) for top in tops)), reverse=True)


def random_grids(side: int, rng: random.Random) -> Iterator[Grid]:
    """Without end. They lean toward few blocks, and are no uniform sample."""
    while True:
        top: list[int] = []
        while len(top) <= side // 2 and (rows := _next_rows(top, side)):
            top += rng.choices(rows, [_ODDS_OF_A_BLOCK ** row.bit_count() for row in rows])
        if len(top) > side // 2 and (grid := _completed(top, side)):
            yield grid


def _next_rows(top: Sequence[int], side: int) -> list[int]:
    """Those that end no down word too soon, and make no cheater."""
    edge = 2**side - 1
    third, second, last = [edge, edge, edge, *top][-3:]
    must_be_white = ~last & (second | third) | (_rows(side)[last] if top else 0)
    return [
        row
        for row, unparting in _rows(side).items()
        if not (row & must_be_white or unparting & last) and (len(top) < side // 2 or _is_a_middle(row, side))
    ]


@cache
def _rows(side: int) -> dict[int, int]:
    """Each row without a short word, and those of its blocks that part no two across words."""
    too_short = re.compile(f"(?<!0)0{{1,{SHORTEST_WORD - 1}}}(?!0)")
    edges = 1 | 1 << side - 1
    rows = (row for row in range(2**side) if not too_short.search(f"{row:0{side}b}"))
    return {row: row & (row << 1 | row >> 1 | edges) for row in rows}


def _is_a_middle(row: int, side: int) -> bool:
    return (digits := f"{row:0{side}b}") == digits[::-1]


def _completed(top: Sequence[int], side: int) -> Grid | None:
    rows = [f"{row:0{side}b}".replace("0", WHITE).replace("1", BLACK) for row in top]
    grid = (*rows, *(row[::-1] for row in rows[-2::-1]))
    return grid if NO_CHEATERS in check(grid).kinds else None
