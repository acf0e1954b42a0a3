import itertools
from collections import Counter, defaultdict

import pytest

from archive.errors import LimitError
from archive.grids import KINDS, Size
from archive.grids.counting import count_by_words, count_grids
from archive.grids.sweep.bands import Stage, Sweep
from archive.grids.sweep.join import join
from archive.grids.sweep.mirror import MirrorSweep
from archive.grids.sweep.quadrant import Stepper, start
from archive.grids.sweep.ranking import MirrorRanking
from scripts.recount import PRIME, recount
from tests.support import plain_grids
from tests.support.needs import reference_rows

LONG_SIZES = [pytest.param(size, marks=pytest.mark.slow) for size in [(3, 23), (4, 21), (3, 22), (7, 18)]]


@pytest.mark.parametrize(("height", "width"), list(itertools.product(range(3, 9), repeat=2)))
def test_brute_force_agrees(height, width):
    for kind in KINDS:
        assert count_grids(Size(height, width), kind) == len(plain_grids.grids(height, width, kind))


@pytest.mark.parametrize("largest", [14, pytest.param(17, marks=pytest.mark.slow)])
def test_reference_counts(largest):
    rows = [row for row in reference_rows("grids.tsv") if int(row["height"]) <= largest]
    counted = [count_grids(Size(int(row["height"]), int(row["width"])), row["kind"]) for row in rows]
    assert counted == [int(row["grid_count"]) for row in rows]


@pytest.mark.parametrize("size", [(7, 14), (9, 14), (11, 12), *LONG_SIZES])
@pytest.mark.parametrize("allows_cheaters", [True, False])
def test_sweeping_along_either_side_gives_the_same_count(size, allows_cheaters):
    def count(height, width, is_paired=True):
        sweep = Sweep(Size(height, width), allows_cheaters, is_paired)
        stepper = Stepper(sweep.tables())
        return sum(sweep.count_shard(stepper, number) for number in range(len(sweep.shards)))

    assert count(*size) == count(*size[::-1]) == count(*size, is_paired=False)


def weighted_count(left_weight, right_weight):
    sweep = Sweep(Size(7, 7), allows_cheaters=True)
    tables = sweep.tables()
    ends = sweep.endings(Stepper(tables), [()], Stage(start([left_weight])), Stage(start([right_weight])))
    return sum(join(tables, left.quadrant, right.quadrant) for left, right in ends)


def test_products_are_exact_far_past_64_bits():
    assert weighted_count(3**36, 7**20) == 397 * 3**36 * 7**20


@pytest.mark.parametrize("weights", [(2**63, 1), (1, 2**63)])
def test_overflow_is_detected(weights):
    with pytest.raises(LimitError, match="64 bits"):
        weighted_count(*weights)


@pytest.mark.parametrize("size", [Size(13, 13), Size(12, 13)])
def test_the_second_derivation_agrees(size):
    assert recount(size, "all") == count_grids(size) % PRIME


@pytest.mark.parametrize(
    ("height", "width"), [size for size in itertools.product(range(3, 9), repeat=2) if size != (8, 8)]
)
def test_brute_force_agrees_by_words_and_under_a_mirror(height, width):
    for kind in KINDS:
        expected = Counter(map(plain_grids.word_count, plain_grids.grids(height, width, kind)))
        assert count_by_words(Size(height, width), kind) == expected
        assert count_grids(Size(height, width), kind, "mirror") == len(
            plain_grids.grids(height, width, kind, "mirror")
        )


def test_the_reference_counts_by_words_and_under_a_mirror():
    expected = defaultdict(dict)
    for row in reference_rows("grid-words.tsv"):
        size = Size(int(row["height"]), int(row["width"]))
        expected[size, row["kind"]][int(row["word_count"])] = int(row["grid_count"])
    assert {key: count_by_words(*key) for key in expected} == expected
    for row in reference_rows("grid-mirror.tsv"):
        assert count_grids(Size(int(row["height"]), int(row["width"])), row["kind"], "mirror") == int(
            row["grid_count"]
        )


def test_a_mirror_count_past_64_bits_agrees_with_the_weights_for_drawing():
    sweep = MirrorSweep.of(Size(23, 15), "all")
    weight = MirrorRanking(sweep, sweep.tables(), None, map, is_even_handed=True).total
    assert 2**64 < count_grids(sweep.size, "all", "mirror") == pytest.approx(weight, rel=0.01)
