"""Count grids. The sweep gives `all` and `no-cheaters`, and `full-size` follows from `all`."""

from collections import Counter

from archive.grids.grid import ALL, FULL_SIZE, SHORTEST_WORD, Size, check_kind
from archive.grids.sweep.bands import Sweep
from archive.grids.sweep.quadrant import Stepper


def count_grids(size: Size, kind: str = ALL) -> int:
    """On one thread, with nothing saved."""
    check_kind(kind)
    if kind == FULL_SIZE:
        return sum(factor * count_grids(inner) for inner, factor in full_size_terms(size).items())
    sweep = Sweep.of(size, kind)
    stepper = Stepper(sweep.tables())
    return sum(sweep.count_shard(stepper, number) for number in range(len(sweep.shards)))


def full_size_terms(size: Size) -> dict[Size, int]:
    """`full-size` as a sum of multiples of `all`: a grid with a black edge is a smaller grid in a frame."""
    terms = Counter[Size]()
    for fewer_rows, fewer_columns, sign in ((2, 2, 1), (2, 0, -1), (0, 2, -1), (0, 0, 1)):
        inner = Size(size.height - fewer_rows, size.width - fewer_columns).landscape()
        if inner.height >= SHORTEST_WORD:
            terms[inner] += sign
    return dict(terms)
