"""Which white cells of a quadrant are connected.

An *anchor* is a stretch of columns that cross the middle line. The *members* of a swept quadrant are its
anchors, on every second bit from 0, and the white cells of its last column, from bit CELLS up. So each member
is one run of set bits. *Labels* give each member's region, three bits apiece, numbered as first met.
A quadrant has at most 6 anchors, 3 runs in a column, and 6 regions.
"""

from typing import Any

from archive.compiled import kernel
from archive.words.arrays import Ints

CELLS = 12
MOST_REGIONS = 8
SCRATCH_SIZE = 4 * MOST_REGIONS
SEALED = -1
_ANCHORS = (1 << CELLS) - 1
_LABEL_WIDTH = 3


@kernel
def anchor_bit(anchor: int) -> int:
    return 1 << 2 * anchor


@kernel
def members_of(anchor_count: int, white: Any) -> int:
    every_second_bit = (anchor_bit(anchor_count) - 1) // 3
    members: int = every_second_bit | white << CELLS
    return members


@kernel
def unpack(members: int, labels: int, regions: Ints) -> int:
    """Write each region's members into `regions`, and return how many regions there are."""
    count = 0
    while members:
        run, label = _lowest_run(members), labels % MOST_REGIONS
        regions[label] = regions[label] | run if label < count else run
        count = max(count, label + 1)
        members, labels = members ^ run, labels >> _LABEL_WIDTH
    return count


@kernel
def extend(regions: Ints, count: int, members: int, new_anchor: int, scratch: Ints) -> int:
    """The labels after one more column, or SEALED if it shuts in a region that has no anchor.

    The first MOST_REGIONS places of `scratch` hold what the old regions touch, and the rest the new ones.
    """
    for region in range(count):
        scratch[region] = regions[region] & _ANCHORS | _runs_touching(members & ~_ANCHORS, regions[region])
        if not scratch[region]:
            return SEALED
    scratch[count] = new_anchor | _lowest_run(members & ~_ANCHORS) if new_anchor else 0
    labels, shift, found, remaining = 0, 0, MOST_REGIONS, members
    while remaining:
        run, place = _lowest_run(remaining), MOST_REGIONS
        while place < found and not scratch[place] & run:
            place += 1
        if place == found:
            scratch[found] = _flood(run, scratch, count + 1)
            found += 1
        labels |= (place - MOST_REGIONS) << shift
        remaining, shift = remaining ^ run, shift + _LABEL_WIDTH
    return labels


@kernel
def is_one_region(members: int, left_labels: int, right_labels: int, scratch: Ints) -> bool:
    """Whether two top quadrants that share their last column make one region with their half turns.

    A left anchor on top is the right anchor below, and the other way round. The free bit above each anchor
    stands for that second bridge, and the bits above the cells for the last column's bottom half.
    """
    left_count = unpack(members, left_labels, scratch)
    count = left_count + unpack(members, right_labels, scratch[left_count:])
    everything = 0
    for region in range(count):
        anchors = scratch[region] & _ANCHORS
        cells = scratch[region] & ~_ANCHORS
        is_right = int(region >= left_count)
        scratch[region] = cells | anchors << is_right
        scratch[count + region] = cells << CELLS | anchors << (1 - is_right)
        everything |= scratch[region] | scratch[count + region]
    return count > 0 and _flood(scratch[0], scratch, 2 * count) == everything


@kernel
def _lowest_run(bits: int) -> int:
    return bits & ~(bits + (bits & -bits))


@kernel
def _runs_touching(bits: int, seeds: int) -> int:
    touching = 0
    while bits:
        run = _lowest_run(bits)
        touching |= run if run & seeds else 0
        bits ^= run
    return touching


@kernel
def _flood(region: int, pieces: Ints, count: int) -> int:
    """Add to a region every piece that overlaps it, again and again."""
    before = 0
    while region != before:
        before = region
        for piece in range(count):
            region |= pieces[piece] if pieces[piece] & region else 0
    return region
