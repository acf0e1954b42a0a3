import itertools
import random
import re
from collections import Counter

import pytest

from archive.errors import ArchiveError, InputError
from archive.grids import KINDS, Size, check
from archive.grids import queries as query
from archive.grids.counting import count_grids
from archive.grids.drawing import Wanted, every_grid, sample
from tests.support import plain_grids


@pytest.mark.parametrize(
    ("size", "kind"), list(itertools.product([(3, 3), (7, 7), (8, 8), (6, 7), (8, 5)], KINDS))
)
def test_listing_agrees_with_brute_force(size, kind):
    listed = every_grid(Size(*size), Wanted(kind))
    assert sorted(listed) == sorted(plain_grids.grids(*size, kind))
    assert all(kind in check(grid).kinds for grid in listed)
    mirrored = every_grid(Size(*size), Wanted(kind, symmetry="mirror"))
    assert sorted(mirrored) == sorted(plain_grids.grids(*size, kind, "mirror"))


@pytest.mark.parametrize(
    "wanted",
    [
        Wanted(),
        Wanted("full-size", max_words=18, max_blocks=14),
        Wanted(symmetry="mirror", min_words=16),
        Wanted(template=("???????", "?CAT???", *["???????"] * 4, "??????#")),
        Wanted(min_words=1, max_words=11),
        Wanted(min_words=18),
        Wanted(symmetry="mirror", max_blocks=5),
        Wanted(symmetry="mirror", max_words=8),
    ],
)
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


@pytest.mark.slow
def test_a_filter_that_nothing_meets_ends_with_a_message():
    with pytest.raises(ArchiveError, match="Raise --max-words"):
        sample(Size(9, 9), Wanted(max_words=5), 1)


@pytest.mark.parametrize("seed", range(24))
def test_a_template_gives_just_the_grids_that_fit(seed):
    rng = random.Random(seed)
    (height, width), symmetry = (
        rng.choice([(7, 7), (8, 6), (6, 8), (7, 8)]),
        rng.choice(["rotational", "mirror"]),
    )
    template = tuple("".join(rng.choices("?.#", [40, 4, 1], k=width)) for _ in range(height))
    pattern = re.compile("".join(template).replace(".", "[.]").replace("?", "."))
    expected = {
        grid for grid in plain_grids.grids(height, width, "all", symmetry) if pattern.match("".join(grid))
    }
    wanted = Wanted(symmetry=symmetry, template=template)
    if expected:
        assert set(every_grid(Size(height, width), wanted)) == expected
    else:
        with pytest.raises(InputError, match="fits the template"):
            sample(Size(height, width), wanted, 1)


@pytest.mark.parametrize(
    ("rows", "kind", "cause"),
    [
        (["#????", "?????", "?????", "?????", "????A"], "all", "row 1, column 1: its opposite"),
        (
            ["?????", "A?#??", "?????", "?????", "?????"],
            "all",
            "row 2, column 1: it is white, but has no room",
        ),
        (
            ["#????", "?????", "?????", "?????", "?????"],
            "no-cheaters",
            "row 1, column 1: that block is a cheater",
        ),
    ],
)
def test_the_cell_to_blame_is_named(rows, kind, cause):
    with pytest.raises(InputError, match=cause):
        sample(Size(5, 5), Wanted(kind, template=tuple(rows)), 1)


def test_the_bounds_on_threes_length_and_blocks_keep_just_the_grids_within_them():
    reports = {grid: check(grid) for grid in plain_grids.grids(7, 8, "all")}
    for wanted, passes in (
        (Wanted(max_threes=4), lambda report: report.entry_lengths.get(3, 0) <= 4),
        (Wanted(max_length=6), lambda report: max(report.entry_lengths) <= 6),
        (Wanted(min_blocks=20), lambda report: report.block_count >= 20),
    ):
        expected = {grid for grid, report in reports.items() if passes(report)}
        assert set(sample(Size(7, 8), wanted, 20, seed=1)) <= expected == set(every_grid(Size(7, 8), wanted))


def test_the_longest_entry_spares_the_template_and_its_opposite():
    template = ("???????", "???????", "PUZZLE?", *["???????"] * 4)
    drawn = every_grid(Size(7, 7), Wanted(template=template, max_length=5))
    assert drawn
    assert all(grid[2] == "......#" and check(grid).entry_lengths[6] == 2 for grid in drawn)


@pytest.mark.parametrize(
    "call",
    [
        lambda: sample(Size(5, 5), Wanted(), -1),
        lambda: every_grid(Size(5, 5), Wanted("no_cheaters")),
        lambda: every_grid(Size(5, 5), Wanted(symmetry="none")),
        lambda: every_grid(Size(5, 5), Wanted(max_threes=-1)),
        lambda: every_grid(Size(5, 5), Wanted(template=("?????",) * 4 + ("???",))),
        lambda: every_grid(Size(5, 5), Wanted(template=("?????",) * 4 + ("??*??",))),
        lambda: count_grids(Size(2, 2), "full-size"),
        lambda: check("...\n...\n..."),
        lambda: check(["010", "000", "010"]),
        lambda: check([]),
        lambda: query.by_words(None, Size(5, 5), "every"),
        lambda: query.find(None, Size(5, 5), "every"),
        lambda: query.counts(None, "left-right"),
    ],
)
def test_a_wrong_argument_never_gives_an_empty_answer(call):
    with pytest.raises(InputError):
        call()
