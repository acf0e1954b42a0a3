"""Count the grids for each number of words: the same sweep, with a *layer* for each number so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import kernel
from archive.grids.grid import pack_tally
from archive.grids.sweep.bands import Sweep
from archive.grids.sweep.join import LIMB_COUNT, Limbs, Side, add_exact_products, cut, from_limbs, stretch_of
from archive.grids.sweep.lanes import LANES, Rows, add, empty_rows, is_any, load, store, zeros
from archive.grids.sweep.measures import words_added
from archive.grids.sweep.quadrant import Feet, Place, Quadrant, Stepper
from archive.grids.sweep.tables import Numbers, Tables, bounds_of
from archive.words.arrays import Ints

_LAYERS_OF_A_STATE = 12
_FACTORS_AT_ONCE = 64


class Layers(NamedTuple):
    """A row for each state in each layer, sorted by layer and then by state."""

    states: Numbers
    counts: Rows
    layer: Ints


class LayerStepper:
    def __init__(self, tables: Tables, sweep: "WordSweep") -> None:
        self.tables = tables
        self._sweep = sweep
        self._stepper = Stepper(tables)

    def start(self, weights: Sequence[int]) -> Layers:
        return Layers(*self._stepper.start(weights), np.zeros(1, np.int64))

    def step(self, layers: Layers, feet_by_lane: Sequence[Feet], place: Place) -> Layers:
        """The words that a step adds follow from its state, so the layers are only sorted anew."""
        if not len(layers.states):
            return layers
        bounds = bounds_of(layers.layer)
        stepped = [
            self._stepper.step(Quadrant(layers.states[first:last], layers.counts[first:last]), feet_by_lane)
            for first, last in pairwise(bounds)
        ]
        states, counts = map(np.concatenate, zip(*stepped, strict=True))
        layer = np.repeat(layers.layer[bounds[:-1]], [len(quadrant.states) for quadrant in stepped])
        layer += self._sweep.layers_added(self.tables.states[states], place)
        order = np.argsort(layer * len(self.tables.states) + states, kind="stable")
        return Layers(states[order], counts.take(order, axis=0), layer[order])


@dataclass(frozen=True)
class WordSweep(Sweep):
    """Its count is a packed tally."""

    @property
    def words_in_a_layer(self) -> int:
        """Where both sides are odd or both even, every grid has an even number of words."""
        return 1 if sum(self.size) % 2 else 2

    def layers_added(self, states: Ints, place: Place) -> Ints:
        """Where a layer is two words, a left step adds an odd number just when the right step does. So the
        left one rounds down and the right one up."""
        is_right = place.column >= self.size.width // 2 and not place.is_repeat
        words = words_added(self.middle, states, place)
        return words if self.words_in_a_layer == 1 else (words + is_right) >> 1

    def memory_needed(self, thread_count: int) -> int:
        return super().memory_needed(thread_count * _LAYERS_OF_A_STATE)

    def stepper(self, tables: Tables) -> LayerStepper:
        return LayerStepper(tables, self)

    def join(self, tables: Tables, left: Layers, right: Layers) -> int:
        if not len(left.states) or not len(right.states):
            return 0
        sides = _by_state(tables, left, tables.pair_row), _by_state(tables, right, tables.pair_column)
        depth = sides[0].depth + sides[1].depth
        fewest = int(left.layer[0] + right.layer[0])
        products = _Products(
            empty_rows(depth * _FACTORS_AT_ONCE),
            empty_rows(depth * _FACTORS_AT_ONCE),
            np.zeros(depth, np.int64),
            np.zeros((depth, LIMB_COUNT), np.uint64),
        )
        sums = empty_rows(int(np.diff(sides[1].side.group_bounds).max()) * sides[1].depth)
        _join_layers(tables.is_one_region, *sides, sums, products)
        totals = enumerate(map(from_limbs, products.limbs), fewest)
        return pack_tally({layer * self.words_in_a_layer: count for layer, count in totals if count})


class _LayeredSide(NamedTuple):
    side: Side
    layer: Ints
    """Of each row, counted from the side's first layer."""
    depth: int


class _Products(NamedTuple):
    """For each layer of the whole grid, the pairs that wait to be multiplied, and the total so far."""

    lefts: Rows
    rights: Rows
    waiting: Ints
    limbs: Limbs


def _by_state(tables: Tables, layers: Layers, places: Ints) -> _LayeredSide:
    order = np.argsort(layers.states, kind="stable")
    layer = layers.layer - layers.layer[0]
    quadrant = Quadrant(layers.states[order], layers.counts.take(order, axis=0))
    return _LayeredSide(cut(tables, quadrant, places), layer[order], int(layer[-1]) + 1)


@kernel
def _join_layers(
    is_one_region: NDArray[np.bool_],
    lefts: _LayeredSide,
    rights: _LayeredSide,
    sums: Rows,
    products: _Products,
) -> None:
    """The plain join, in which each sum has a row for each layer. Only the last step, the product of two
    sums, takes each layer with each other one."""
    left, right, depth = lefts.side, rights.side, rights.depth
    own, partners = np.empty((lefts.depth, LANES), np.uint64), np.empty((depth, LANES), np.uint64)
    for group, seam in enumerate(left.group_seam):
        for partner in range(*stretch_of(right.group_seam, seam)):
            left_ones, right_ones = left.group_ones[group], right.group_ones[partner]
            if left_ones & right_ones:
                continue
            first, last = right.group_bounds[partner], right.group_bounds[partner + 1]
            for stem in range(first, last):
                _sum_stem(rights, stem, left_ones, sums, (stem - first) * depth)
            for stem in range(left.group_bounds[group], left.group_bounds[group + 1]):
                partners[:] = 0
                for other in range(first, last):
                    if is_one_region[left.stem_place[stem] + right.stem_place[other]]:
                        _add_rows(partners, sums, (other - first) * depth)
                _sum_stem(lefts, stem, right_ones, own, 0)
                _multiply(own, partners, products)
    for layer in range(len(products.waiting)):
        _add_waiting(products, layer)


@kernel
def _sum_stem(layered: _LayeredSide, stem: int, other_ones: int, sums: Rows, start: int) -> None:
    side = layered.side
    for layer in range(layered.depth):
        store(sums, start + layer, zeros())
    for row in range(side.stem_bounds[stem], side.stem_bounds[stem + 1]):
        if not side.twos[row] & other_ones:
            at = start + layered.layer[row]
            store(sums, at, add(sums, load(sums, at), load(side.counts, row)))


@kernel
def _add_rows(total: Rows, sums: Rows, start: int) -> None:
    for layer in range(len(total)):
        store(total, layer, add(total, load(total, layer), load(sums, start + layer)))


@kernel
def _multiply(lefts: Rows, rights: Rows, products: _Products) -> None:
    left_layers, right_layers = _used(lefts), _used(rights)
    for i in left_layers:
        for j in right_layers:
            at = (i + j) * _FACTORS_AT_ONCE + products.waiting[i + j]
            store(products.lefts, at, load(lefts, i))
            store(products.rights, at, load(rights, j))
            products.waiting[i + j] += 1
            if products.waiting[i + j] == _FACTORS_AT_ONCE:
                _add_waiting(products, i + j)


@kernel
def _used(rows: Rows) -> range:
    first, last = 0, len(rows)
    while first < last and not is_any(load(rows, first)):
        first += 1
    while first < last and not is_any(load(rows, last - 1)):
        last -= 1
    return range(first, last)


@kernel
def _add_waiting(products: _Products, layer: int) -> None:
    at, count = layer * _FACTORS_AT_ONCE, products.waiting[layer]
    add_exact_products(products.lefts[at:], products.rights[at:], count, products.limbs[layer])
    products.waiting[layer] = 0
