"""Sweep both top quadrants from the edge to the centre, for every band.

A *shard* is up to eight beginnings of bands, one in each lane, with all their endings. It needs nothing but
the tables and gives one integer, so it is the unit for threads, for clusters and for resuming.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from archive.grids.grid import ALL, NO_CHEATERS, Size
from archive.grids.sweep.columns import Band, Middle
from archive.grids.sweep.join import join
from archive.grids.sweep.lanes import LANES
from archive.grids.sweep.quadrant import Feet, Quadrant, Stepper, start
from archive.grids.sweep.tables import Map, Tables, build_tables

ALGORITHM = 1
"""Raise this when a shard's count changes its meaning, so that saved shards are not mixed in."""

_ENDING_LENGTH = 2


class Stage(NamedTuple):
    """A quadrant, and how it came about."""

    quadrant: Quadrant
    feet: Feet = ()
    before: "Stage | None" = None


@dataclass(frozen=True)
class Sweep:
    """The count of one size, with cheaters or without."""

    size: Size
    allows_cheaters: bool
    is_paired: bool = True
    """Which set of symbols it uses. Both give the same count, through other bands."""

    @classmethod
    def of(cls, size: Size, kind: str) -> "Sweep":
        """The faster way. At an even height, fewer symbols gain more than pairing the bands does."""
        size = size.checked().landscape()
        return cls(size, allows_cheaters=kind != NO_CHEATERS, is_paired=size.height % 2 == 1)

    @property
    def kind(self) -> str:
        return ALL if self.allows_cheaters else NO_CHEATERS

    @cached_property
    def middle(self) -> Middle:
        return Middle(self.size.height, allows_cheaters=self.allows_cheaters, is_paired=self.is_paired)

    @cached_property
    def shards(self) -> list[list[Band]]:
        """A band and its mirror image have equally many grids, so only one of a pair is swept. Bands that
        end alike reach the same states, and so share a shard."""
        bands = self.middle.bands(max(self.size.width // 2 - _ENDING_LENGTH, 0))
        chosen = [band for band in bands if not self.is_paired or band[::-1] <= _mirrored(band)[::-1]]
        chosen.sort(key=self.likeness)
        return [chosen[first : first + LANES] for first in range(0, len(chosen), LANES)]

    @cached_property
    def split(self) -> str:
        """Names this way of cutting the count into shards."""
        return hashlib.sha256(repr((ALGORITHM, self.middle.feet, self.shards)).encode()).hexdigest()[:16]

    def memory_needed(self, thread_count: int) -> int:
        """An estimate in bytes, a little above what was measured."""
        height, width = self.size
        states = 5.1**self.middle.depth * (0.04 if height % 2 else 0.27) * 1.17 ** (width - height)
        return int(states * (1 if self.allows_cheaters else 0.5) * (100 + 40 * thread_count))

    def tables(self, map_: Map = map) -> Tables:
        return build_tables(self.middle.columns, self.size.width // 2 + 1, map_)

    def stepper(self, tables: Tables) -> Stepper:
        return Stepper(tables)

    def count_shard(self, stepper: Stepper, number: int) -> int:
        bands = self.shards[number]
        left, right = start([self._stands_for(band) for band in bands]), start([1] * len(bands))
        for symbols in zip(*bands, strict=True):
            left = stepper.step(left, [symbol.left for symbol in symbols])
            right = stepper.step(right, [symbol.right for symbol in symbols])
        endings = self.endings(stepper, bands, Stage(left), Stage(right))
        return sum(join(stepper.tables, left.quadrant, right.quadrant) for left, right in endings)

    def endings(
        self, stepper: Stepper, bands: Sequence[Band], left: Stage, right: Stage
    ) -> Iterator[tuple[Stage, Stage]]:
        """For every way to finish the bands, the two quadrants with their shared last column."""

        def after(stage: Stage, feet: Feet) -> Stage:
            return Stage(stepper.step(stage.quadrant, [feet] * len(bands)), feet, stage)

        if not len(left.quadrant.states) or not len(right.quadrant.states):
            return
        if len(bands[0]) < self.size.width // 2:
            for symbol in self.middle.symbols:
                if any(self.middle.may_follow(band, symbol) for band in bands):
                    longer = [(*band, symbol) for band in bands]
                    yield from self.endings(
                        stepper, longer, after(left, symbol.left), after(right, symbol.right)
                    )
        elif self.size.width % 2:
            yield after(left, self.middle.centre_feet), after(right, self.middle.centre_feet)
        else:
            yield after(left, right.feet), right

    def _stands_for(self, band: Band) -> int:
        return 2 if self.is_paired and band != _mirrored(band) else 1

    def likeness(self, band: Band) -> tuple[int, Band]:
        """An order in which neighbours reach nearly the same states: by anchor count, then from the end."""
        return sum(is_crossing for is_crossing, _ in groupby(band, self.middle.crosses)), band[::-1]


def _mirrored(band: Band) -> Band:
    return tuple(symbol.mirrored() for symbol in band)
