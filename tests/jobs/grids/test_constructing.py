import json
import signal
import time

import ipuz
import puz
import pytest
from wordfreq import zipf_frequency

from archive.grids import check, read_crossword
from tests.support import plain_fill
from tests.support.needs import shared, shared_words
from tests.support.program import finish

SQUARE = "cab;50\nore;40\nwet;50\ncow;50\nare;50\nbet;20\n"


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "grid-dots-are-black.txt": (5, 7, False),
        "grid-x-is-black.txt": (7, 6, False),
        "grid-diagramless.ipuz": (4, 3, False),
        **dict.fromkeys(["grid.xd", "grid-size-and-cells.json", "grid-across-lite.txt"], (4, 2, True)),
        **dict.fromkeys(["grid-small-headings.xd", "grid-digit.xd", "grid-star.xd"], (3, 0, True)),
        **dict.fromkeys(["grid.jpz", "grid-no-version.puz"], (3, 0, True)),
        "grid-like-a-font.txt": (4, 0, True),
        "grid-colon-rebus.xd": (5, 0, True),
        **dict.fromkeys(["grid-barred.ipuz", "grid-barred.xd"], "bars"),
        "grid-sudoku.ipuz": "no crossword",
    }.items(),
)
def test_the_grids_as_found(lone, name, expected):
    path = shared(f"inputs/as-found/{name}")
    if isinstance(expected, str):
        assert expected in lone.error("grids", "check", path)
        return
    side, blocks, is_legal = expected
    report = json.loads(lone.run("grids", "check", path, "--json", status=int(not is_legal)).stdout)
    assert (report["height"], report["width"], report["block_count"]) == (side, side, blocks)


def test_fill_gives_rows_entries_and_scores(lone, write, tmp_path):
    fill = ("grids", "fill", write("grid.txt", "cab\no.e\nw.t"), "--words", write("list.dict", SQUARE))
    [found] = lone.json(*fill)
    assert found["rows"] == lone.run(*fill).stdout.split() == ["CAB", "ORE", "WET"]
    assert found["entries"][4] == {
        "number": 4,
        "direction": "across",
        "answer": "ORE",
        "score": 40,
        "frequency": 4.1,
    }
    assert "No fill exists with this word list: no unused word fits 4 Across" in lone.error(
        *fill, "--min-score", 50
    )
    assert "only 1 fill" in lone.run(*fill, "--count", 2).stderr
    assert not (tmp_path / "puzzles.db").exists()


def test_fill_goes_through_several_grids_and_tells_each_failure(lone, write):
    fill = ("grids", "fill", "-", "--words", write("list.dict", SQUARE), "--all")
    result = lone.run(*fill, stdin="q..\n...\n...\n\n...\n...\n...\n", status=1)
    assert "Grid 1: No fill exists" in result.stderr
    assert sorted(result.stdout.strip().split("\n\n")) == ["CAB\nORE\nWET", "COW\nARE\nBET"]
    assert "Time ran out" in lone.error("grids", "fill", write("open", ".........\n" * 9), "--seconds", 0.05)


@pytest.mark.parametrize("as_json", [[], ["--json"]])
def test_the_commands_chain(lone, write, tmp_path, as_json):
    template = write("theme.txt", "BEE#???\n" + "???????\n" * 6)
    draw = ("grids", "draw", 7, "--template", template, "--min-words", 20, "--count", 2, "--seed", 1)
    drawn = lone.run(*draw, *as_json).stdout
    assert len(json.loads(lone.run("grids", "check", "-", "--json", stdin=drawn).stdout)) == 2
    filled = lone.run("grids", "fill", "-", "--seed", 1, *as_json, stdin=drawn).stdout
    lone.run("grids", "convert", "-", "--format", "puz", "--out", "out", "--author", "Me", stdin=filled)
    puzzles = [puz.read(str(path)) for path in (tmp_path / "out").iterdir()]
    assert [(p.solution[:4], " " in p.solution, p.author) for p in puzzles] == [("BEE.", False, "Me")] * 2


def test_convert_keeps_a_file_of_another_kind_and_names_its_losses(lone, write, tmp_path):
    source = write("a.xd", "Title: T\nEditor: E\n\n\nCAB\nORE\nWE#\n\n\nA1. Taxi ~ CAB\n")
    result = lone.run("grids", "convert", source, "--out", "b.puz", "--symmetry", "none")
    assert "Not kept in the puz format: the editor." in result.stderr
    document = ipuz.read(lone.run("grids", "convert", "b.puz", "--format", "ipuz", "--title", "U").stdout)
    assert (document["title"], document["clues"]["Across"][0]) == ("U", [1, "Taxi"])
    assert "left alone" in lone.error("grids", "convert", "b.puz", "--format", "ipuz", "--out", source)
    assert "needs --out" in lone.error("grids", "convert", source, "--format", "puz", status=2)


def test_the_rarest_entries_are_listed_and_can_be_banned(lone, write):
    fill = ("grids", "fill", write("grid.txt", "....\n" * 4), "--seed", 1)
    rarest = min(lone.json(*fill)[0]["entries"], key=lambda entry: entry["frequency"])["answer"]
    assert f"The rarest entries: {rarest.lower()} (" in lone.run(*fill).stderr
    assert rarest not in {entry["answer"] for entry in lone.json(*fill, "--without", rarest)[0]["entries"]}
    entries = lone.json(*fill, "--min-frequency", 4.2)[0]["entries"]
    assert min(zipf_frequency(entry["answer"], "en") for entry in entries) >= 4.2


@pytest.mark.parametrize("name", ["words-scores.json", "words-phrases.txt"])
def test_a_scored_lists_phrases_and_scores_are_all_read(lone, write, name):
    words = shared(f"inputs/as-found/{name}")
    [found] = lone.json("grids", "fill", write("grid.txt", "...\n" * 3), "--words", words, "--min-score", 50)
    assert found["rows"] in (["BAT", "ORE", "WED"], ["BOW", "ARE", "TED"])


@pytest.mark.parametrize(("side", "most_words", "most_blocks"), [(5, 12, 5), (9, 32, 16)])
def test_with_no_bound_a_filled_draw_is_what_a_paper_prints(lone, side, most_words, most_blocks):
    for found in lone.json("grids", "draw", side, "--fill", "--count", 3, "--seed", 1):
        rows = found["rows"]
        assert len(found["entries"]) <= most_words
        assert "".join(rows).count("#") <= most_blocks
        assert all({*line} != {"#"} for line in (*rows, *zip(*rows, strict=True)))


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", ["rotational", "mirror"])
def test_a_sunday_grid_is_filled_around_its_theme(lone, write, symmetry):
    theme = ["?" * 21] * 10 + ["????#GINGERBREAD#????"] + ["?" * 21] * 10
    draw = ("grids", "draw", 21, "--fill", "--seed", 1, "--symmetry", symmetry, "--seconds", 300)
    [found] = lone.json(*draw, "--template", write("theme.txt", "\n".join(theme)))
    report = lone.json("grids", "check", write("grid.txt", "\n".join(found["rows"])), "--symmetry", symmetry)
    assert found["rows"][10][4:17] == "#GINGERBREAD#"
    assert "full-size" in report["kinds"]
    assert 139 <= report["word_count"] <= 143
    assert report["block_count"] <= 86


def test_a_grid_without_symmetry(lone, write):
    path = write("grid.txt", "#...\n....\n....\n....\n")
    assert "legal with --symmetry none" in lone.run("grids", "check", path, status=1).stdout
    assert lone.json("grids", "check", path, "--symmetry", "none")["is_legal"]
    assert "--symmetry none" in lone.run("grids", "fill", path).stderr
    assert "legal" not in lone.run("grids", "fill", path, "--symmetry", "none").stderr
    lone.error("grids", "draw", 5, "--symmetry", "none", status=2)


@pytest.mark.parametrize("suffix", ["xd", "ipuz", "puz"])
def test_a_template_in_another_format_leaves_its_empty_cells_free(lone, write, suffix):
    lone.run(
        "grids", "convert", write("theme.txt", "BEE#...\n" + ".......\n" * 6), "--out", f"theme.{suffix}"
    )
    typed = write("typed.txt", "BEE#???\n" + "???????\n" * 6)
    draw = ("grids", "draw", 7, "--all", "--template")
    assert lone.json(*draw, f"theme.{suffix}") == lone.json(*draw, typed)


def test_draw_fills_until_it_has_enough_or_knows_better(lone, write):
    draw = ("grids", "draw", 9, "--fill", "--count", 3, "--seed", 1, "--max-length", 6, "--min-blocks", 12)
    found = lone.json(*draw)
    assert found == lone.json(*draw)
    reports = [check(fill["rows"]) for fill in found]
    assert [(r.is_legal, r.block_count >= 12, max(r.entry_lengths) <= 6) for r in reports] == [
        (True,) * 3
    ] * 3
    hopeless = write("theme.txt", "QQ???\n" + "?????\n" * 4)
    assert "No fill exists" in lone.error("grids", "draw", 5, "--fill", "--template", hopeless)


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["easy", "hard"])
def test_from_a_theme_to_a_file(lone, tmp_path, theme):
    template, words = shared(f"inputs/theme-{theme}.txt"), shared("words/enable1.txt")
    wishes = ("--kind", "no-cheaters", "--max-words", 78, "--max-threes", 20, "--seed", 1, "--seconds", 600)
    lone.run(
        "grids", "draw", 15, "--template", template, "--words", words, *wishes, "--fill", "--out", "my.puz"
    )
    filled = read_crossword(tmp_path / "my.puz")
    report = check(filled.grid)
    assert ("no-cheaters" in report.kinds, report.word_count <= 78, report.entry_lengths[3] <= 20) == (
        True,
    ) * 3
    given = [
        "".join(blank if cell == "?" else cell for cell, blank in zip(*rows, strict=True))
        for rows in zip(template.read_text().split(), filled.grid, strict=True)
    ]
    assert plain_fill.is_a_fill(filled.rows, given, set(shared_words("enable1.txt").words))


@pytest.mark.slow
def test_a_fill_stops_on_ctrl_c(lone, write):
    lone.run("grids", "fill", write("small", "...\n" * 3))
    process = lone.start("grids", "fill", write("open", "#........\n" + ".........\n" * 8), "--seconds", 600)
    assert "not legal" in process.stderr.readline()
    time.sleep(2)
    process.send_signal(signal.SIGINT)
    assert "Stopped." in finish(process, 130)[1]
