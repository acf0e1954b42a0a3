"""Check a count by another derivation: `python -m scripts.recount SIZE KIND COUNT`.

Beside `grids count` at an odd height, it sweeps the other band of each mirror pair, cuts the bands one column
earlier, ends them with the merged symbols, and works modulo a prime. So it shares no shard, no joined pair of
quadrants and no large number with that count. It does share the tables and the kernels.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from archive.grids import Size
from archive.grids.sweep.bands import Sweep, mirrored
from archive.grids.sweep.join import join
from archive.grids.sweep.lanes import LANES
from archive.grids.sweep.quadrant import Stepper
from jobs.runtime.machine import core_count

PRIME = 2**31 - 1
ENDING_LENGTH = 3


class ModularStepper(Stepper):
    def step(self, quadrant, feet_by_lane, place=None):
        after = super().step(quadrant, feet_by_lane)
        np.remainder(after.counts, np.uint64(PRIME), out=after.counts)
        return after


def recount(size: Size, kind: str) -> int:
    paired = replace(Sweep.of(size, kind), is_paired=True)
    merged, tables = replace(paired, is_paired=False), paired.tables()

    def count(bands):
        endings = merged.walk(ModularStepper(tables), bands, [1 + (band != mirrored(band)) for band in bands])
        return sum(join(tables, left.quadrant, right.quadrant) for left, right in endings)

    beginnings = paired.middle.bands(max(paired.size.width // 2 - ENDING_LENGTH, 0))
    chosen = sorted((b for b in beginnings if b[::-1] >= mirrored(b)[::-1]), key=paired.likeness)
    with ThreadPoolExecutor(core_count()) as pool:
        return sum(pool.map(count, [chosen[i : i + LANES] for i in range(0, len(chosen), LANES)])) % PRIME


if __name__ == "__main__":
    size, kind, claimed = sys.argv[1:]
    found, expected = recount(Size.parse(size), kind), int(claimed.replace(",", "")) % PRIME
    print(f"Modulo {PRIME}: recounted {found}, and the given count is {expected}.")
    sys.exit(found != expected)
