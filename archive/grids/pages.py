"""The crossword pages: the counts, their growth, and galleries of grids."""

import math
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice

from markupsafe import Markup

from archive.export.site.pages import Lazy, MenuEntry, Pages, Source
from archive.grids import ALL, NO_CHEATERS, SYMMETRIES, Report, Size, check, queries
from archive.grids.gallery import every_grid, random_grids
from archive.grids.pictures import contact_sheet

_SAMPLED = {11: None, 13: None, 15: 78}
"""Sides, and the most words that a sample may have."""
_SAMPLE_SIZE = 6
_PLOT_WIDTH = 300
_PLOT_HEIGHT = 200

Counts = dict[Size, dict[str, int]]
Point = tuple[float, float]


@dataclass(frozen=True)
class Plot:
    """Counts by side, on a logarithmic scale, in the picture's own units."""

    lines: dict[str, list[Point]]
    side_ticks: dict[int, float]
    power_ticks: dict[int, float]
    width: int = _PLOT_WIDTH
    height: int = _PLOT_HEIGHT


def add_pages(pages: Pages, source: Source) -> MenuEntry:
    connection = source.connection
    counts, mirrors = (_by_size(queries.counts(connection, symmetry)) for symmetry in SYMMETRIES)
    by_words: dict[tuple[Size, str], dict[int, int]] = {}
    for row in sorted(queries.by_words(connection), key=lambda row: (-row.height, -row.width)):
        by_words.setdefault((Size(row.height, row.width), row.kind), {})[row.word_count] = int(row.grid_count)
    if not (counts or mirrors or by_words):
        return MenuEntry(why_empty="To fill it, run: puzzle-archive grids count 15")
    squares = {size: kinds for size, kinds in counts.items() if size.height == size.width}
    galleries = {"galleries": Lazy(None, _galleries), "word_limits": _SAMPLED}
    values = {
        "squares": squares,
        "rectangles": {size: kinds for size, kinds in counts.items() if size not in squares},
        "mirrors": mirrors,
        "by_words": by_words,
        "plot": _plot(squares),
    }
    pages.page("grids/index.html", "grids/index.html", {**values, **galleries})
    pages.page("grids/9x9.html", "grids/gallery.html", galleries)
    return MenuEntry("grids/index.html", card={"picture": Lazy(None, lambda: _galleries()[11][0][0])})


def _by_size(rows: Iterable[queries.GridCount]) -> Counts:
    counts: Counts = {}
    for row in rows:
        counts.setdefault(Size(row.height, row.width), {})[row.kind] = int(row.grid_count)
    return counts


@cache
def _galleries() -> dict[int, list[tuple[Markup, Report]]]:
    """By side. They are the same for every archive."""
    drawn = {side: every_grid(side) for side in (7, 9)}
    for side, most_words in _SAMPLED.items():
        grids = random_grids(side, random.Random(side))
        fitting = (grid for grid in grids if not most_words or check(grid).word_count <= most_words)
        drawn[side] = list(islice(fitting, _SAMPLE_SIZE))
    return {side: [(Markup(contact_sheet([grid])), check(grid)) for grid in drawn[side]] for side in drawn}


def _plot(squares: Mapping[Size, Mapping[str, int]]) -> Plot | None:
    powers = {
        kind: {size.width: math.log10(kinds[kind]) for size, kinds in squares.items() if kind in kinds}
        for kind in (ALL, NO_CHEATERS)
    }
    sides = {side for line in powers.values() for side in line}
    if len(sides) < 2:
        return None
    top = 5 * (int(max(power for line in powers.values() for power in line.values())) // 5 + 1)

    def x(side: int) -> float:
        return round((side - min(sides)) / (max(sides) - min(sides)) * _PLOT_WIDTH, 1)

    def y(power: float) -> float:
        return round((1 - power / top) * _PLOT_HEIGHT, 1)

    return Plot(
        {
            kind: [(x(side), y(power)) for side, power in line.items()]
            for kind, line in powers.items()
            if line
        },
        {side: x(side) for side in range(min(sides), max(sides) + 1, 2)},
        {power: y(power) for power in range(0, top + 1, 5)},
    )
