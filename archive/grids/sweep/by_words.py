"""Count the grids for each number of words: the same sweep, with a *layer* for each number so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from archive.grids.grid import pack_tally
from archive.grids.sweep.bands import Sweep
from archive.grids.sweep.columns import Middle
from archive.grids.sweep.join import join_each
from archive.grids.sweep.measures import words_added
from archive.grids.sweep.quadrant import Feet, Place, Quadrant, Stepper
from archive.grids.sweep.tables import Numbers, Tables, bounds_of

_LAYERS_OF_A_STATE = 12


class Layers(NamedTuple):
    by_words: dict[int, Quadrant]
    states: Numbers
    """Those of all layers."""


class LayerStepper:
    def __init__(self, tables: Tables, middle: Middle) -> None:
        self.tables, self._middle, self._stepper = tables, middle, Stepper(tables)

    def start(self, weights: Sequence[int]) -> Layers:
        quadrant = self._stepper.start(weights)
        return Layers({0: quadrant}, quadrant.states)

    def step(self, layers: Layers, feet_by_lane: Sequence[Feet], place: Place) -> Layers:
        """The words that a step adds follow from its state, so the layers are only sorted anew."""
        if not layers.by_words:
            return layers
        stepped = [self._stepper.step(layer, feet_by_lane) for layer in layers.by_words.values()]
        states, counts = map(np.concatenate, zip(*stepped, strict=True))
        words = np.repeat(list(layers.by_words), [len(layer.states) for layer in stepped])
        words += words_added(self._middle, self.tables.states[states], place)
        order = np.argsort(words * len(self.tables.states) + states, kind="stable")
        words, states, counts = words[order], states[order], counts.take(order, axis=0)
        parts = [slice(*ends) for ends in pairwise(bounds_of(words))]
        return Layers(
            {int(words[part.start]): Quadrant(states[part], counts[part]) for part in parts}, states
        )


@dataclass(frozen=True)
class WordSweep(Sweep):
    """Its count is a packed tally."""

    def memory_needed(self, thread_count: int) -> int:
        return super().memory_needed(thread_count * _LAYERS_OF_A_STATE)

    def stepper(self, tables: Tables) -> LayerStepper:
        return LayerStepper(tables, self.middle)

    def join(self, tables: Tables, left: Layers, right: Layers) -> int:
        if not left.by_words or not right.by_words:
            return 0
        tally, counts = (
            Counter[int](),
            join_each(tables, [*left.by_words.values()], [*right.by_words.values()]),
        )
        for left_words, row in zip(left.by_words, counts, strict=True):
            for right_words, count in zip(right.by_words, row, strict=True):
                tally[left_words + right_words] += count
        return pack_tally(+tally)
