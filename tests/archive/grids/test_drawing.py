import itertools
from collections import Counter

import pytest

from archive.errors import ArchiveError
from archive.grids import KINDS, Size, check
from archive.grids.drawing import Wanted, every_grid, sample
from tests.support import plain_grids


@pytest.mark.parametrize(
    ("size", "kind"), list(itertools.product([(3, 3), (7, 7), (8, 8), (6, 7), (8, 5)], KINDS))
)
def test_listing_agrees_with_brute_force(size, kind):
    listed = every_grid(Size(*size), Wanted(kind))
    assert sorted(listed) == sorted(plain_grids.grids(*size, kind))
    assert all(kind in check(grid).kinds for grid in listed)


@pytest.mark.parametrize("wanted", [Wanted(), Wanted("full-size", max_words=18, max_blocks=14)])
def test_samples_are_uniform(wanted):
    population = every_grid(Size(7, 7), wanted)
    seen = Counter(sample(Size(7, 7), wanted, 50 * len(population), seed=1))
    assert set(seen) == set(population)
    chi_square, freedom = sum((count - 50) ** 2 / 50 for count in seen.values()), len(population) - 1
    assert abs(chi_square - freedom) < 3.3 * (2 * freedom) ** 0.5


def test_a_constructors_sample():
    drawn = sample(Size(15, 15), Wanted("no-cheaters", max_words=78, max_blocks=40), 20, seed=1)
    reports = [check(grid) for grid in drawn]
    assert len(set(drawn)) == 20
    assert all("no-cheaters" in r.kinds and r.word_count <= 78 and r.block_count <= 40 for r in reports)


def test_a_filter_that_nothing_meets_ends_with_a_message():
    with pytest.raises(ArchiveError, match="Raise --max-words"):
        sample(Size(9, 9), Wanted(max_words=5), 1)
