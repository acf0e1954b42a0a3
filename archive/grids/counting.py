"""Count grids. The sweep gives `all` and `no-cheaters`, and `full-size` follows from `all`."""

from archive.grids.grid import ALL, FULL_SIZE, Size, check_kind, full_size_terms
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
