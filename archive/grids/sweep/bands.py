"""Sweep both top quadrants from the edge to the centre, for every band.

A *shard* is up to eight beginnings of bands, one in each lane, with all their endings. It needs nothing but
the tables and gives one integer, so it is the unit for threads, for clusters and for resuming.
"""

import hashlib
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from archive.grids.grid import ALL, NO_CHEATERS, Map, Size
from archive.grids.sweep.columns import Band, Middle
from archive.grids.sweep.join import join
from archive.grids.sweep.lanes import LANES
from archive.grids.sweep.quadrant import Feet, Place, Stepper
from archive.grids.sweep.tables import Tables, build_tables

ALGORITHM = 1
"""Raise this when a shard's count changes its meaning, so that saved shards are not mixed in."""

_ENDING_LENGTH = 2


class Stage(NamedTuple):
    """A quadrant, and how it came about."""

    quadrant: Any
    """Whatever the stepper makes: it has `states`."""
    feet: Feet = ()
    place: Place = Place()
    before: "Stage | None" = None
    bands: Sequence[Band] = ()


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
        return self.cut(halves=self.is_paired)

    def cut(self, *, halves: bool) -> list[list[Band]]:
        """A band and its mirror image have equally many grids, so it `halves` the work to sweep one of each
        pair. Bands that end alike reach the same states, and so share a shard."""
        bands = self.middle.bands(max(self.size.width // 2 - _ENDING_LENGTH, 0))
        chosen = [band for band in bands if not halves or band[::-1] <= mirrored(band)[::-1]]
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

    def stepper(self, tables: Tables) -> Any:
        return Stepper(tables)

    def count_shard(self, stepper: Any, number: int) -> int:
        bands = self.shards[number]
        endings = self.walk(stepper, bands, [self._stands_for(band) for band in bands])
        return sum(self.join(stepper.tables, left.quadrant, right.quadrant) for left, right in endings)

    def join(self, tables: Tables, left: Any, right: Any) -> int:
        return join(tables, left, right)

    def walk(
        self, stepper: Any, bands: Sequence[Band], weights: Sequence[int]
    ) -> Iterator[tuple[Stage, Stage]]:
        """Sweep these beginnings side by side, and then through all their endings."""
        left = stepper.start(weights)
        right = stepper.start([1] * len(bands))
        for column, symbols in enumerate(zip(*bands, strict=True)):
            left = stepper.step(left, [symbol.left for symbol in symbols], Place(column))
            right = stepper.step(
                right, [symbol.right for symbol in symbols], Place(self.size.width - 1 - column)
            )
        return self.endings(stepper, bands, Stage(left), Stage(right))

    def endings(
        self,
        stepper: Any,
        bands: Sequence[Band],
        left: Stage,
        right: Stage,
        only: Container[Band] | None = None,
    ) -> Iterator[tuple[Stage, Stage]]:
        """For every way to finish the bands, the two quadrants with their shared last column. `only` holds
        the beginnings that are worth following."""
        column = len(bands[0])
        opposite = Place(self.size.width - 1 - column)

        def after(stage: Stage, feet: Feet, place: Place) -> Stage:
            return Stage(stepper.step(stage.quadrant, [feet] * len(bands), place), feet, place, stage, bands)

        if not len(left.quadrant.states) or not len(right.quadrant.states):
            return
        if column < self.size.width // 2:
            for symbol in self.middle.symbols:
                longer = [(*band, symbol) for band in bands]
                if (
                    any(self.middle.may_follow(b, symbol) for b in bands)
                    if only is None
                    else longer[0] in only
                ):
                    stages = after(left, symbol.left, Place(column)), after(right, symbol.right, opposite)
                    yield from self.endings(stepper, longer, *stages, only)
        elif self.size.width % 2:
            feet = self.middle.centre_feet
            yield after(left, feet, Place(column, is_repeat=True)), after(right, feet, opposite)
        else:
            yield after(left, right.feet, Place(column, is_repeat=True)), right

    def _stands_for(self, band: Band) -> int:
        return 2 if self.is_paired and band != mirrored(band) else 1

    def likeness(self, band: Band) -> tuple[int, Band]:
        """An order in which neighbours reach nearly the same states: by anchor count, then from the end."""
        return sum(is_crossing for is_crossing, _ in groupby(band, self.middle.crosses)), band[::-1]


def mirrored(band: Band) -> Band:
    return tuple(symbol.mirrored() for symbol in band)
