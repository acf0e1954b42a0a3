import json

import puz
import pytest

from archive.errors import InputError
from archive.grids import parse_grid, read_grid
from archive.grids.formats.typed import Signs
from archive.grids.reader import crosswords_in

GRID = ("#....", ".....", ".....", "....#")
ROWS = [".CATS", "SOLES", "PRENS", "ADSX."]
ACROSS_LITE = "<ACROSS PUZZLE{}>\n<SIZE>\n5x4\n<GRID>\n{}\n"
HASHED = [row.replace(".", "#") for row in ROWS]
OPEN = [[0] * 5] * 4


def read_data(data, name):
    [crossword] = crosswords_in(data, name, Signs())
    return crossword


def as_puz(block):
    puzzle = puz.Puzzle()
    puzzle.height, puzzle.width = 4, 5
    puzzle.solution = puzzle.fill = "".join(ROWS).replace(".", block)
    return puzzle.tobytes()


SAVED = {
    "dots": "\n".join(ROWS),
    "spaced dots": "\r\n".join(" ".join(row.lower()) for row in ROWS),
    "X": "\n".join(GRID).replace("#", "X"),
    "spaced x": "\n".join(map(" ".join, GRID)).replace("#", "x"),
    "puz": as_puz("."),
    "diagramless puz": b"preamble" + as_puz(":"),
    "Across Lite": ACROSS_LITE.format("", "\n".join(ROWS)),
    "Across Lite 2": ACROSS_LITE.format(" V2", "\r\n  ".join(ROWS)).encode("utf-16"),
    "xd": "Title: T\nRebus: 1=ONE\n\n\n" + "\n".join(HASHED).replace("O", "1"),
    "xd in sections": "## Metadata\nTitle: T\n\n## Grid\n"
    + "\n".join(HASHED)
    + "\n\n## Clues\nA1. Pets ~ CATS",
    "a title over dots": "Title: T\n\n" + "\n".join(ROWS),
    "a title over underscores": "Title: T\n\n" + "\n".join(GRID).replace(".", "_"),
    "xd with notes first": "## Notes\nSome more words\n\n## Grid\n" + "\n".join(HASHED),
    "xd with gaps": "Title: T\n\n" + "\n".join(GRID).replace("#", "_"),
    "JSON with clue numbers": json.dumps({"size": [4, 5], "grid": ["#", *range(18), "#"]}),
    "double spaced": "\n\n".join(GRID),
    "Across Lite with hashes": ACROSS_LITE.format("", "\n".join(HASHED)),
    "a barred style that no cell has": json.dumps(
        {"styles": {"b": {"barred": "T"}}, "puzzle": list(map(list, HASHED))}
    ),
    "JSON with X": json.dumps({"size": [4, 5], "grid": [row.replace("#", "X") for row in GRID]}),
    "JSON of rows": json.dumps({"size": {"height": 4, "width": 5}, "grid": ROWS}),
    "JSON with a rebus": json.dumps(
        {"size": {"rows": 4, "cols": 5}, "grid": [".", "ONE", *"".join(ROWS)[2:]]}
    ),
    "diagramless": json.dumps({"puzzle": OPEN, "solution": [[{"value": c} for c in row] for row in HASHED]}),
    "own block": "ipuz("
    + json.dumps({"block": ".", "puzzle": OPEN, "solution": list(map(list, ROWS))})
    + ")",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_published_grid_reads_like_a_typed_one(write, form):
    assert read_grid(write("grid", SAVED[form])) == GRID


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"styles": {"b": {"barred": "T"}}, "puzzle": [[{"cell": 0, "style": "b"}]]}, "bars"),
        ({"puzzle": [[0]], "solution": [[{"value": "A", "style": {"barred": "L"}}]]}, "bars"),
        ({"kind": ["http://ipuz.org/crossword/diagramless#1"], "puzzle": OPEN}, "without its solution"),
        ({"size": 4, "grid": ["A"]}, "has 1 cells"),
        ({"size": 2, "grid": ["A", None, "B", "C"]}, "the cell null"),
        ({"size": 2, "grid": [0, 1, 0, 0]}, "--black"),
    ],
)
def test_what_cannot_be_checked_is_refused(document, cause):
    with pytest.raises(InputError, match=cause):
        parse_grid(json.dumps(document))


def test_a_guess_is_told_and_the_option_settles_it():
    assert "Read . as black" in read_data(SAVED["dots"].encode(), "grid").remark
    assert parse_grid(SAVED["dots"], black="#") == (".....",) * 4
    assert parse_grid("\n".join(GRID).replace("#", "*"), black="*") == GRID
    assert "--black 'X'" in read_data(b"CAT\n.X.\n...", "grid").remark


@pytest.mark.parametrize("form", ["{}", "Title: T\n\n{}", '{{"size": [4, 5], "grid": {rows}}}'])
@pytest.mark.parametrize("signs", ["10", "■□", "xX"])
def test_the_option_holds_in_every_format_that_leaves_it_open(form, signs):
    rows = [row.translate(str.maketrans("#.", signs)) for row in GRID]
    assert parse_grid(form.format("\n".join(rows), rows=json.dumps(rows)), black=signs[0]) == GRID


def test_two_grids_are_told_and_a_separator_is_no_cell():
    assert "as one grid" in read_data("\n".join([*GRID, "", "....."]).encode(), "grids").remark
    with pytest.raises(InputError, match="holds 2 grids"):
        parse_grid("\n".join([*GRID, "", *GRID]))
    with pytest.raises(InputError, match="holds ','"):
        parse_grid("X,.,.\n.,.,.\n.,.,X", black="X")
