"""What a board spells in a straight line, where a reader sees it without looking for it."""

from collections.abc import Sequence, Set
from functools import cache

from archive.tracing.shape import Shape


def spells_in_a_line(tiles: Sequence[str], shape: Shape, words: Set[str]) -> bool:
    return any("".join([tiles[cell] for cell in stretch]) in words for stretch in _stretches(shape))


@cache
def _stretches(shape: Shape) -> list[list[int]]:
    """Every part of a line that has two cells or more."""
    return [
        line[start:end]
        for line in shape.lines()
        for start in range(len(line))
        for end in range(start + 2, len(line) + 1)
    ]
