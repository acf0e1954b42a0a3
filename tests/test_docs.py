"""The manual is run, so that it cannot go stale."""

import re
import shlex

import pytest

from scripts import command_reference
from tests.support.manual import blocks
from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_current():
    page = command_reference.PAGE.read_text(encoding="utf-8")
    assert page == command_reference.reference(), "run: python -m scripts.command_reference"


@pytest.mark.slow
def test_the_examples_of_the_readme(lone):
    lone.run("build")
    for block in blocks("README.md", "console"):
        for command, shown in re.findall(r"^\$ puzzle-archive (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            pattern = re.escape(shown.strip()).replace(re.escape("\n..."), ".*")
            printed = lone.run(*shlex.split(command)).stdout
            assert re.fullmatch(pattern, printed.strip(), re.DOTALL), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / link).read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_each_guarantee_names_a_real_test():
    named = re.findall(
        r"`([\w/]+\.py)(?:::(\w+))?`", (ROOT / "docs/guarantees.md").read_text(encoding="utf-8")
    )
    assert named
    for path, test in named:
        assert f"def {test}" in (ROOT / "tests" / path).read_text(encoding="utf-8")
