"""Look up many masks at once, several times as fast as by binary search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Masks = NDArray[Any]
"""Unsigned, of 32 or 64 bits."""

_SCATTER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio: Fibonacci hashing
_SPARE_BITS = 3
_SHARED = -1


class MaskIndex:
    """A hash table over sorted masks. A bucket names the one mask that can be there, or is marked as shared,
    and only then is a search needed."""

    def __init__(self, masks: Masks) -> None:
        self._masks = masks
        self._width = 8 * masks.itemsize
        self._bucket_bits = len(masks).bit_length() + _SPARE_BITS
        self._places = np.zeros(1 << self._bucket_bits, np.int32)
        buckets = self._buckets(masks)
        places = np.arange(len(masks))
        self._places[buckets] = places
        self._places[buckets[self._places[buckets] != places]] = _SHARED

    def numbers(self, wanted: Masks) -> NDArray[np.int32]:
        """Each one's place among the masks, counted from 1, or 0 if it is not among them."""
        places = self._places.take(self._buckets(wanted), mode="clip")
        shared = np.flatnonzero(places == _SHARED)
        places[shared] = np.searchsorted(self._masks, wanted[shared])
        is_there = self._masks.take(places, mode="clip") == wanted
        places += 1
        places *= is_there
        return places

    def _buckets(self, masks: Masks) -> Masks:
        buckets: Masks = masks * (_SCATTER >> (64 - self._width)) >> (self._width - self._bucket_bits)
        return buckets.view(f"i{masks.itemsize}")  # NumPy 2.0 takes no uint64 as an index
