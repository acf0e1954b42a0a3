"""The crossword pages: the counts, their growth, and galleries of grids."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from markupsafe import Markup
from sqlalchemy import Connection

from archive.cache import cached
from archive.export.grids import contact_sheet
from archive.export.site.pages import Pages
from archive.grids import ALL, KINDS, NO_CHEATERS, SYMMETRIES, Grid, Report, Size, check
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


def add(pages: Pages, connection: Connection) -> None:
    counts, mirrors = (_by_size(grids.counts(connection, symmetry)) for symmetry in SYMMETRIES)
    by_words: dict[tuple[Size, str], dict[int, int]] = {}
    for row in sorted(grids.by_words(connection), key=lambda row: (-row.height, -row.width)):
        by_words.setdefault((Size(row.height, row.width), row.kind), {})[row.word_count] = int(row.grid_count)
    pages.section("grids", (counts, mirrors, by_words), lambda: _pages(pages, counts, mirrors, by_words))


def _by_size(rows: Iterable[grids.GridCount]) -> Counts:
    counts: Counts = {}
    for row in rows:
        counts.setdefault(Size(row.height, row.width), {})[row.kind] = int(row.grid_count)
    return counts


def _pages(pages: Pages, counts: Counts, mirrors: Counts, by_words: object) -> dict[str, str]:
    squares = {size: kinds for size, kinds in counts.items() if size.height == size.width}
    galleries = {
        int(side): _pictures(drawn) for side, drawn in json.loads(cached(b"galleries", _draw) or "").items()
    }
    return pages.render("grids/9x9.html", "grids_gallery.html", pictures=galleries[9]) | pages.render(
        "grids/index.html",
        "grids.html",
        kinds=KINDS,
        squares=squares,
        rectangles={size: kinds for size, kinds in counts.items() if size not in squares},
        mirrors=mirrors,
        by_words=by_words,
        plot=_plot(squares),
        sevens=galleries[7],
        nine_count=len(galleries[9]),
        samples={side: galleries[side] for side in _SAMPLED},
        word_limits=_SAMPLED,
    )


def _draw() -> bytes:
    """The galleries by side. They are the same for every archive."""
    from archive.grids.drawing import Wanted, every_grid, sample

    drawn = {side: every_grid(Size(side, side), Wanted(NO_CHEATERS)) for side in (7, 9)}
    for side, max_words in _SAMPLED.items():
        drawn[side] = sample(Size(side, side), Wanted(NO_CHEATERS, max_words), _SAMPLE_SIZE, seed=side)
    return json.dumps(drawn).encode()


def _pictures(drawn: Iterable[Grid]) -> list[tuple[Markup, Report]]:
    return [(Markup(contact_sheet([grid])), check(grid)) for grid in drawn]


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
