"""Count the grids with left–right symmetry.

Every row is its own mirror image, like the centre column of the other sweep. So half rows are swept from the
top to the bottom, as that sweep's columns are, with no bands and no anchors. The whole grid is connected if
its half is, and if that half touches the axis.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from archive.grids.grid import NO_CHEATERS, Map, Size
from archive.grids.sweep.bands import Sweep
from archive.grids.sweep.columns import Band, Middle
from archive.grids.sweep.quadrant import Feet, Quadrant, Stepper
from archive.grids.sweep.states import column_of, labels_of, ones_of, twos_of
from archive.grids.sweep.tables import Tables, build_tables

_LIMBS = 4
_LIMB_BITS = 40
"""A count passes 64 bits, so it lies in several lanes, which leave room for a step's carries."""


@dataclass(frozen=True)
class MirrorSweep(Sweep):
    @classmethod
    def of(cls, size: Size, kind: str) -> "MirrorSweep":
        return cls(size.checked(), allows_cheaters=kind != NO_CHEATERS)

    @cached_property
    def middle(self) -> Middle:
        return Middle(self.size.width, allows_cheaters=self.allows_cheaters, is_paired=True)

    @cached_property
    def shards(self) -> list[list[Band]]:
        return [[]]

    @property
    def feet(self) -> tuple[Feet, Feet]:
        """Of any row, and of a row that is black at the axis."""
        return self.middle.centre_feet, self.middle.centre_feet[:1]

    def memory_needed(self, thread_count: int) -> int:
        return int(4.5**self.middle.depth * 12)

    def tables(self, map_: Map = map) -> Tables:
        columns = self.middle.columns
        return build_tables(columns._replace(crosses=np.zeros_like(columns.crosses)), self.size.height, map_)

    def count_shard(self, stepper: Stepper, number: int) -> int:
        """The connected halves, less those that keep off the axis."""
        half = stepper.start([1, *[0] * (_LIMBS - 1)] * 2)
        total = 0
        for row in range(self.size.height):
            half = stepper.step(half, [feet for feet in self.feet for _ in range(_LIMBS)])
            limbs = half.counts.reshape(-1, 2, _LIMBS)
            for limb in range(_LIMBS - 1):
                carries, limbs[:, :, limb] = np.divmod(limbs[:, :, limb], np.uint64(1 << _LIMB_BITS))
                limbs[:, :, limb + 1] += carries
            every, apart = limbs[self.may_end(stepper.tables, half, row)].sum(axis=0).tolist()
            total += sum(every[limb] - apart[limb] << limb * _LIMB_BITS for limb in range(_LIMBS))
        return total

    def may_end(self, tables: Tables, half: Quadrant, row: int) -> NDArray[np.bool_]:
        """Which states can have only black rows after this one: one region, no short word and no cheater."""
        states = tables.states[half.states]
        columns = tables.columns
        is_whole = (
            ones_of(states) | twos_of(states) | labels_of(states) | columns.stacked[column_of(states)]
        ) == 0
        is_allowed = self.allows_cheaters or row == self.size.height - 1
        ends: NDArray[np.bool_] = is_whole & (columns.white[column_of(states)] != 0) & is_allowed
        return ends
