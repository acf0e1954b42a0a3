"""The promise to programs written against the release at 70a3c21. `formats/release.txt` never changes."""

from tests.support.needs import ROOT
from tests.support.surface import facts


def test_all_that_the_release_offered_is_still_there(lone, site, small_list, tmp_path):
    released = (ROOT / "tests/formats/release.txt").read_text(encoding="utf-8").splitlines()
    assert sorted(set(released) - set(facts(lone, tmp_path, small_list))) == []
