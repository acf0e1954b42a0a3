"""A paper's own crosswords go through `set`, the page and the PDF."""

import json
from pathlib import Path

import puz
import pytest
from pypdf import PdfReader

from archive.grids import Crossword, read_crossword
from archive.grids.writer import written
from tests.support.needs import shared
from tests.support.site import page_of

DAY = "2024-05-11"
pytestmark = pytest.mark.usefixtures("_scowl_is_stored")


def own(name):
    return shared(f"inputs/crosswords/{name}")


def published(program, name):
    assert "Not kept" not in program.run("crossword", "set", DAY, own(name)).stderr
    program.run("export", "site", "site")
    return page_of(Path(f"site/crossword/{DAY}.html"))


def printed(program):
    program.run("export", "days", "print", "--puzzle", "crossword")
    return PdfReader(f"print/{DAY}.pdf").pages[0]


def test_a_linked_clue_covers_both_entries(lone):
    page = published(lone, "joined.ipuz")
    assert [item.text for item in page.select(".clues li")][:2] == [
        "1,3 Damp from the ocean (3-3)",
        "3 See 1 Across",
    ]
    entries = json.loads(page.find(id="day").text)["entries"]
    assert [(entry["head"], entry["related"]) for entry in entries] == [(0, [1]), (0, [0]), (2, []), (3, [])]
    assert "1,3" in printed(lone).extract_text()
    assert (
        read_crossword(f"site/crossword/{DAY}.ipuz").links == read_crossword(own("joined.ipuz")).links != {}
    )


def test_lengths_have_commas_and_stay_whole(lone):
    assert published(lone, "lengths.ipuz").select_one(".clues .lengths").text == "(1,3)"


def test_shading_and_italics_are_on_the_page_and_in_print(lone):
    page = published(lone, "shading.ipuz")
    assert (len(page.select("#grid .shaded")), [tag.text for tag in page.select(".clues i")]) == (
        3,
        ["Took a seat"],
    )
    drawing = printed(lone).get_contents().get_data().decode("latin-1")
    assert (drawing.count(".83 g"), drawing.count("1 0 .2 1 ")) == (3, 1)
    assert len(read_crossword(f"site/crossword/{DAY}.puz").circles) == 3
    for ending in ("xd", "ipuz"):
        assert written(read_crossword(own("shading.ipuz")), ending)[1] == []


def test_a_cell_with_a_value_and_a_label_gets_no_notice(lone):
    assert len(published(lone, "value-and-cell.ipuz").select(".clues li")) == 6


@pytest.mark.parametrize(("name", "cause"), [("locked.puz", "is locked"), ("hebrew.ipuz", "right to left")])
def test_what_cannot_be_played_is_refused_with_its_cause(lone, name, cause):
    assert cause in lone.error("crossword", "set", DAY, own(name))


def test_the_keys_are_a_whole_alphabet(lone):
    keys = {key.text for key in published(lone, "keys.ipuz").select("#keys [data-letter]")}
    assert {*"КІТАБЯ"} <= keys
    assert len(keys) >= 30


def test_a_sign_that_cannot_be_printed_stops_only_its_own_sheet(lone):
    assert "cannot be printed" in lone.run("crossword", "set", "2024-05-10", own("emoji.ipuz")).stderr
    lone.run("crossword", "set", DAY, own("shading.ipuz"))
    assert "no sheet for 2024-05-10" in lone.error("export", "days", "print", "--puzzle", "crossword")
    assert sorted(path.name for path in Path("print").glob("*.pdf")) == [f"{DAY}-answers.pdf", f"{DAY}.pdf"]


def test_missing_clues_come_from_the_owner_and_then_the_bank(lone, write):
    lone.run("config", "set", "crossword.clues", write("clues.csv", "word,clue\ncat,Our mouser\n"))
    grid = write("grid.txt", "CAT\nARE\nBEN\n")
    assert "has no clues" in lone.run("grids", "convert", grid, "--out", "bare.ipuz").stderr
    assert (
        "There is none for 1 Across (XQZ)"
        in lone.run("grids", "convert", write("x.txt", "XQZ"), "--clues").stderr
    )
    lone.run("grids", "convert", grid, "--clues", "--out", "clued.ipuz")
    clued = read_crossword("clued.ipuz")
    assert (len(clued.clues), clued.clues[clued.entries[0]]) == (6, "Our mouser")
    assert "lacks 6 clues" in lone.run("crossword", "set", DAY, "bare.ipuz").stderr
    assert sorted(lone.column("SELECT clue FROM day_clues")) == sorted(clued.clues.values())
    lone.run(
        "grids",
        "fill",
        write("empty.txt", "CA.\n...\n...\n"),
        "--min-frequency",
        4,
        "--clues",
        "--out",
        "a.xd",
    )
    assert len(read_crossword("a.xd").clues) >= 3


def test_a_puz_has_plain_quotes_and_an_xd_an_iso_date_and_an_ipuz_cell_may_hold_zero(write):
    crossword = Crossword.of(["R0B"]).with_clues([(1, "across", "“It’s” – so…")])
    puzzle = puz.load(written(crossword, "puz")[0])
    assert (puzzle.version, puzzle.clues) == (b"1.3", ['"It\'s" - so...'])
    dated = read_crossword(write("a.ipuz", written(crossword.with_texts({"date": "05/11/2024"}), "ipuz")[0]))
    assert dated.rows == ("R0B",)
    assert "Date: 2024-05-11" in written(dated, "xd")[0]


def test_no_fill_has_an_answer_inside_another_and_check_names_such_pairs(lone, write):
    words = write("few.txt", "cold\nwarm\nfront\ncoldfronts\n")
    for given in ("COLDFRONT", "WARMTH###"):
        grid = write("grid.txt", f"{given}\n#########\n....#####\n")
        fills = lone.json("grids", "fill", grid, "--words", words, "--all", "--symmetry", "none")
        assert [fill["rows"][2][:4] for fill in fills] == ["COLD" if given[0] == "W" else "WARM"]
    grid = write("grid.txt", "APART\n#####\nPART#\n#####\nRUN##\n#####\nRERUN\n#####\nART##\n")
    told = lone.run("grids", "check", grid, status=1).stdout
    assert [line[:17] for line in told.splitlines() if "holds" in line] == [
        "APART holds PART,",
        "RERUN holds RUN, ",
    ]
