import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from archive.bee.mask_index import MaskIndex

MASKS = st.integers(0, 2**32 - 1)


@given(st.sets(MASKS, min_size=1, max_size=300), st.lists(MASKS))
def test_it_agrees_with_a_plain_search(stored, others):
    masks = sorted(stored)
    wanted = [*others, *reversed(masks), 0, 2**32 - 1]
    found = MaskIndex(np.array(masks, np.uint32)).numbers(np.array(wanted, np.uint32))
    assert found.tolist() == [masks.index(mask) + 1 if mask in stored else 0 for mask in wanted]


def test_many_masks_of_which_some_share_a_bucket():
    numbers = np.random.default_rng(1).integers(2**32, size=100_000)
    masks = np.unique(numbers[::2])
    places, is_there = (
        MaskIndex(masks.astype(np.uint32)).numbers(numbers.astype(np.uint32)),
        np.isin(numbers, masks),
    )
    assert (places > 0).tolist() == is_there.tolist()
    assert masks[places[is_there] - 1].tolist() == numbers[is_there].tolist()
