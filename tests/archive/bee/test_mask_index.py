import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from archive.bee.mask_index import MaskIndex

MASKS = st.integers(0, 2**32 - 1)


@given(st.sets(MASKS, min_size=1, max_size=300), st.lists(MASKS))
def test_it_agrees_with_a_plain_search(stored, others):
    masks = sorted(stored)
    wanted = [*others, *reversed(masks), 0, 2**32 - 1]
    found = MaskIndex(np.array(masks, np.uint32)).find(np.array(wanted, np.uint32))
    assert list(zip(*found, strict=True)) == [
        (place, masks.index(mask)) for place, mask in enumerate(wanted) if mask in stored
    ]


def test_many_masks_of_which_some_share_a_bucket():
    numbers = np.random.default_rng(1).integers(2**32, size=100_000)
    masks = np.unique(numbers[::2])
    places, mask_places = MaskIndex(masks.astype(np.uint32)).find(numbers.astype(np.uint32))
    assert places.tolist() == np.flatnonzero(np.isin(numbers, masks)).tolist()
    assert masks[mask_places].tolist() == numbers[places].tolist()
