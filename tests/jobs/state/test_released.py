"""What the first release with a state folder wrote: its archive, that folder and its exports."""

import json
import tarfile
from pathlib import Path

import pytest

from tests.archive.db.test_formats import restore
from tests.support.content import content
from tests.support.needs import ROOT

pytestmark = pytest.mark.both_databases


@pytest.fixture(params=["made", "scraped"])
def released(request, tmp_path):
    """The archive of made boards has Bee calendars for two lists and three rule sets."""
    with tarfile.open(ROOT / "tests/formats/folders-0012.tar.xz") as folders:
        folders.extractall(tmp_path, filter="data")
    return tmp_path / request.param


@pytest.mark.parametrize("kept_as", ["archive", "state folder"])
def test_it_opens_whole_and_its_folders_stay_its_own(program, released, kept_as, tmp_path):
    if kept_as == "archive":
        restore(released / "0012.sql", program, tmp_path)
        program.run("upgrade")
    else:
        program.run("restore", released / "state")
    expected, found = json.loads((released / "content.json").read_text(encoding="utf-8")), content(program)
    assert {name: found[name] for name in expected} == expected
    assert program.value("SELECT count(*) FROM day_changes WHERE puzzle = 'bee'") >= 2

    for export in (
        ("site", released / "site"),
        ("answers", released / "answers", "--puzzle", "sanalouhos"),
        ("days", released / "print", "--format", "text"),
    ):
        assert not [
            day for day in program.json("export", *export)["changed_days"] if day["change"] != "answers"
        ]
    assert Path(released, "site/bee/2024-05-03.txt").exists()
    program.run("dump", released / "state")


def test_another_archive_may_not_write_over_them(lone, released, few_list):
    lone.run("bee", "plan", "--words", few_list)
    assert "another archive" in lone.error("export", "site", released / "site")
    assert "another archive" in lone.error("dump", released / "state")
