"""The promise to programs written against a release. The files of facts never change."""

from tests.support.needs import ROOT
from tests.support.surface import facts

FACTS = {"70a3c21": "release.txt", "28b04d4": "release-28b04d4.txt"}  # each has what its release added


def test_all_that_the_releases_offered_is_still_there(lone, site, small_list, tmp_path):
    offered = set(facts(lone, tmp_path, small_list))
    for release, name in FACTS.items():
        released = (ROOT / "tests/formats" / name).read_text(encoding="utf-8").splitlines()
        assert sorted(set(released) - offered) == [], release
