"""The crossword pages: the counts, their growth, and galleries of grids."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from archive.cache import cached
from archive.export.site.pages import Lazy, MenuEntry, Pages, Source
from archive.grids import ALL, NO_CHEATERS, SYMMETRIES, Grid, Report, Size, check
from archive.grids.pictures import contact_sheet
from archive.query import grids

_SAMPLED = {11: None, 13: None, 15: 78}
"""Sides, and the most words that a sample may have."""
_SAMPLE_SIZE = 6
_PLOT_WIDTH, _PLOT_HEIGHT = 300, 200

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
    counts, mirrors = (_by_size(grids.counts(connection, symmetry)) for symmetry in SYMMETRIES)
    by_words: dict[tuple[Size, str], dict[int, int]] = {}
    for row in sorted(grids.by_words(connection), key=lambda row: (-row.height, -row.width)):
        by_words.setdefault((Size(row.height, row.width), row.kind), {})[row.word_count] = int(row.grid_count)
    if not (counts or mirrors or by_words):
        return MenuEntry(fill_with="grids count 15")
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


def _by_size(rows: Iterable[grids.GridCount]) -> Counts:
    counts: Counts = {}
    for row in rows:
        counts.setdefault(Size(row.height, row.width), {})[row.kind] = int(row.grid_count)
    return counts


@cache
def _galleries() -> dict[int, list[tuple[Markup, Report]]]:
    drawn: dict[str, list[Grid]] = json.loads(cached(b"galleries", _draw) or "")
    return {int(side): [(Markup(contact_sheet([g])), check(g)) for g in drawn[side]] for side in drawn}


def _draw() -> bytes:
    """The galleries by side. They are the same for every archive."""
    from archive.grids.drawing import Wanted, every_grid, sample

    drawn = {side: every_grid(Size(side, side), Wanted(NO_CHEATERS)) for side in (7, 9)}
    for side, max_words in _SAMPLED.items():
        drawn[side] = sample(Size(side, side), Wanted(NO_CHEATERS, max_words), _SAMPLE_SIZE, seed=side)
    return json.dumps(drawn).encode()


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
