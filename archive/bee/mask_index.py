"""Look up many masks at once, several times as fast as by binary search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Masks = NDArray[Any]
"""Unsigned, of 32 or 64 bits."""

_SCATTER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio: Fibonacci hashing
_SPARE_BITS = 3
_SHARED = ABSENT = -1


class MaskIndex:
    """A hash table over sorted masks. A bucket names the one mask that can be there, or is marked as shared,
    and only then is a search needed."""

    def __init__(self, masks: Masks) -> None:
        self._masks, self._width = masks, 8 * masks.itemsize
        self._bucket_bits = len(masks).bit_length() + _SPARE_BITS
        self._places = np.zeros(1 << self._bucket_bits, np.int32)
        buckets, places, counts = np.unique(self._buckets(self._masks), return_index=True, return_counts=True)
        self._places[buckets] = np.where(counts == 1, places, _SHARED)

    def places(self, wanted: Masks) -> NDArray[np.int32]:
        """Each one's place among the masks, or ABSENT."""
        places = self._places.take(self._buckets(wanted))
        shared = np.flatnonzero(places == _SHARED)
        places[shared] = np.searchsorted(self._masks, wanted[shared])
        places |= -(self._masks.take(places, mode="clip") != wanted).astype(np.int32)
        return places

    def _buckets(self, masks: Masks) -> Masks:
        buckets: Masks = masks * (_SCATTER >> (64 - self._width)) >> (self._width - self._bucket_bits)
        return buckets
