"""Lay a theme's words on an empty board. They may share tiles."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from archive.tracing.shape import Shape

Tiles = dict[int, str]
"""These are the letters that are laid so far, by cell."""

_PATHS_COMPARED = 40
_FREE_SHARE = 0.15


def laid_together(words: Sequence[str], count: int, shape: Shape, rng: random.Random) -> Tiles:
    """Lay so many of the words, the first ones if they fit. Give no tiles if that many do not fit."""
    neighbours = shape.neighbours()
    tiles: Tiles = {}
    for word in words:
        starts = rng.sample(range(shape.cell_count), shape.cell_count)
        paths = [
            path for start in starts for path in islice(_paths(word, (start,), tiles, neighbours, rng), 2)
        ]
        fewest_new = min(paths[:_PATHS_COMPARED], key=lambda path: len({*path} - tiles.keys()), default=None)
        if fewest_new and len({*fewest_new, *tiles}) <= (1 - _FREE_SHARE) * shape.cell_count:
            tiles |= dict(zip(fewest_new, word, strict=True))
            count -= 1
        if not count:
            return tiles
    return {}


def _paths(
    word: str, path: tuple[int, ...], tiles: Tiles, neighbours: Sequence[Sequence[int]], rng: random.Random
) -> Iterator[tuple[int, ...]]:
    """Those that use tiles which are there already come first."""
    if tiles.get(path[-1], word[len(path) - 1]) != word[len(path) - 1]:
        return
    if len(path) == len(word):
        yield path
        return
    onward = [cell for cell in neighbours[path[-1]] if cell not in path]
    for cell in sorted(onward, key=lambda cell: (cell not in tiles, rng.random())):
        yield from _paths(word, (*path, cell), tiles, neighbours, rng)
