"""Look up many masks at once, several times as fast as by binary search."""

import numpy as np
from numpy.typing import NDArray

from archive.words.arrays import Ints

_SCATTER = np.uint32(2**32 / 1.618033988749895)  # Fibonacci hashing
_SPARE_BITS = 3
_SHARED = -1


class MaskIndex:
    """A hash table over sorted masks. A bucket names the one mask that can be there, or is marked as shared,
    and only then is a search needed."""

    def __init__(self, masks: Ints) -> None:
        self._masks = masks.astype(np.uint32)
        self._bucket_bits = len(masks).bit_length() + _SPARE_BITS
        self._places = np.zeros(1 << self._bucket_bits, np.int32)
        buckets, places, counts = np.unique(self._buckets(self._masks), return_index=True, return_counts=True)
        self._places[buckets] = np.where(counts == 1, places, _SHARED)

    def find(self, wanted: NDArray[np.uint32]) -> tuple[Ints, Ints]:
        """The places in `wanted` of those that are among the masks, and their places there."""
        places = self._places.take(self._buckets(wanted))
        shared = np.flatnonzero(places == _SHARED)
        places[shared] = np.searchsorted(self._masks, wanted[shared])
        found = np.flatnonzero(self._masks.take(places, mode="clip") == wanted)
        return found, places[found].astype(np.int64)

    def _buckets(self, masks: NDArray[np.uint32]) -> NDArray[np.uint32]:
        return masks * _SCATTER >> np.uint32(32 - self._bucket_bits)
