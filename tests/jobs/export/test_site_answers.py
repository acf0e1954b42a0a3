"""The site's answer files have only a board's shortest solutions, and a browser can read them."""

import json
from codecs import BOM_UTF8
from pathlib import Path

import pytest

from tests.support.site import page_of

DAY = "2024-05-11"
LOWER_ROWS = ["bongo", "pöllö", "hirvi", "kettu", "mäyrä"]
ONLY_SHORTEST = "Only solutions with the fewest words are listed."


@pytest.fixture
def export(lone, write):
    """Store one board with these words, and export the site and the answers."""

    def export(top_row, *more_words):
        words = write("words.txt", "\n".join([top_row, *LOWER_ROWS, *more_words]))
        lone.run("words", "add", words, "--name", "kotus", "--alphabet", "finnish")
        lone.run("sanalouhos", "add", DAY, top_row, *LOWER_ROWS)
        lone.run("export", "site", "site")
        for file_format in ("text", "json"):
            lone.run("export", "answers", "whole", "--puzzle", "sanalouhos", "--format", file_format)

    return export


def lines_in(folder):
    """Give the summary, and then the solutions."""
    return Path(folder, f"{DAY}.txt").read_text(encoding="utf-8-sig").splitlines()[7:]


def report_in(folder):
    return json.loads(Path(folder, f"{DAY}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("words", "shortest_count"),
    [
        pytest.param(("kissa", "assik", "kis", "sao", "bong"), 2, id="as stored"),
        pytest.param(("paska", "aksap", "pas", "kao", "bong"), 1, id="without a blocked word"),
    ],
)
def test_the_site_lists_the_shortest_solutions_and_counts_all(export, words, shortest_count):
    export(*words)
    whole = report_in("whole")
    assert [len(solution) for solution in whole["solutions"]] == [*[6] * shortest_count, 7]
    assert (whole["solution_count"], whole["is_cut"]) == (shortest_count + 1, False)
    abridgement = {"solutions": whole["solutions"][:-1], "is_cut": True, "has_only_shortest": True}
    assert report_in("site/sanalouhos") == whole | abridgement
    summary, *solutions = lines_in("whole")
    assert summary == f"{shortest_count + 1} solutions of 6 to 7 words."
    told = f"{summary} Showing the first {shortest_count}. {ONLY_SHORTEST}"
    assert lines_in("site/sanalouhos") == [told, *solutions[:-1]]


def test_a_file_that_lacks_no_solution_does_not_say_so(export):
    export("kissa", "assik")
    assert lines_in("site/sanalouhos") == lines_in("whole")
    assert not report_in("site/sanalouhos")["is_cut"]


def test_only_the_sites_text_files_beyond_ascii_have_a_byte_order_mark(lone, export, few_list):
    lone.run("bee", "plan", "--from", DAY, "--days", 1, "--words", few_list)
    export("kissa")
    files = [path for folder in ("site", "whole") for path in Path(folder).rglob(f"{DAY}.*")]
    assert Path(f"site/bee/{DAY}.txt") in files
    marked = [path for path in files if path.read_bytes().startswith(BOM_UTF8)]
    assert marked == [Path(f"site/sanalouhos/{DAY}.txt")]


def test_only_the_sites_json_is_escaped(export):
    export("kissa")
    assert Path(f"site/sanalouhos/{DAY}.json").read_bytes().isascii()
    assert "pöllö" in Path(f"whole/{DAY}.json").read_text(encoding="utf-8")


def test_a_pages_later_pictures_refer_to_the_shapes_of_its_first(export):
    export("kissa", "assik")
    first, second = page_of(Path(f"site/sanalouhos/{DAY}.html")).select("#solutions svg")
    assert (len(first.select("polyline[stroke-width='8']")), len(first.select("text"))) == (6, 30)
    assert len(second.select("polyline[stroke-width='8']")) == 1
    *words, letters = [first.select_one(use["href"]) for use in second.select("use")]
    starts = {word.polyline["points"].split()[0] for word in words}
    assert starts == {f"20,{y}" for y in (60, 100, 140, 180, 220)}
    assert letters.text == "".join(["kissa", *LOWER_ROWS]).upper()
