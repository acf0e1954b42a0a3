import random
from itertools import islice

import pytest

from archive.grids import NO_CHEATERS, Size, check, drawing, gallery


@pytest.mark.parametrize("side", [3, 5, 7, 9])
def test_it_lists_the_same_grids_as_the_counter(side):
    assert gallery.every_grid(side) == drawing.every_grid(Size(side, side), drawing.Wanted(NO_CHEATERS))


def test_random_grids_differ_and_have_no_cheaters():
    grids = set(islice(gallery.random_grids(13, random.Random(1)), 6))
    assert len(grids) == 6
    assert all(len(grid) == 13 and NO_CHEATERS in check(grid).kinds for grid in grids)
