"""Count grids. The sweep gives `all` and `no-cheaters`, and `full-size` follows from `all`."""

from archive.grids.grid import (
    ALL,
    FULL_SIZE,
    MIRROR,
    ROTATIONAL,
    Size,
    check_kind,
    check_symmetry,
    full_size_terms,
    unpack_tally,
)
from archive.grids.sweep.bands import Sweep
from archive.grids.sweep.by_words import WordSweep
from archive.grids.sweep.mirror import MirrorSweep


def count_grids(size: Size, kind: str = ALL, symmetry: str = ROTATIONAL) -> int:
    """On one thread, with nothing saved."""
    return _count(size, kind, symmetry, by_words=False)


def count_by_words(size: Size, kind: str = ALL) -> dict[int, int]:
    return unpack_tally(_count(size, kind, ROTATIONAL, by_words=True))


def sweep_for(size: Size, kind: str, symmetry: str, *, by_words: bool) -> Sweep:
    return (MirrorSweep if symmetry == MIRROR else WordSweep if by_words else Sweep).of(size, kind)


def _count(size: Size, kind: str, symmetry: str, *, by_words: bool) -> int:
    size = Size(*size).checked()
    check_kind(kind)
    check_symmetry(symmetry)
    if kind == FULL_SIZE:
        terms = full_size_terms(size, symmetry).items()
        return sum(factor * _count(inner, ALL, symmetry, by_words=by_words) for inner, factor in terms)
    sweep = sweep_for(size, kind, symmetry, by_words=by_words)
    stepper = sweep.stepper(sweep.tables())
    return sum(sweep.count_shard(stepper, number) for number in range(len(sweep.shards)))
