import io
import json
import zipfile
from dataclasses import replace

import ipuz
import puz
import pytest

from archive.errors import InputError
from archive.grids import Crossword, read_crossword
from archive.grids.formats import xd
from archive.grids.writer import written

XD = """Title: Bees & <wasps>
Author: Aina Öhman
Rebus: 1=ONE :=COLON
Special: circle


#Cab
1:RE
WET#


A1. Taxi, or "a < b > c" ~ CAB
A4. This ~ that\\and more ~ ONECOLONRE

D2. Süß so ~ ART


Some notes: two words
A second line
"""
JPZ = """<?xml version="1.0"?><crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler">
<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle">
<metadata><title>Caf&eacute; &amp; bar</title><creator>Me</creator></metadata>
<crossword><grid width="2" height="2">
<cell x="1" y="1" type="block"/><cell x="1" y="2" solution="AT" number="9"/>
<cell x="2" y="1" solution="o" number="7" background-shape="circle"/><cell x="2" y="2" {}/></grid>
<clues><title><b>Across</b></title><clue word="1" number="9">A <i>fine</i> one</clue></clues>
</crossword></rectangular-puzzle></crossword-compiler>"""


def clues(crossword):
    return {str(entry): clue for entry, clue in crossword.clues.items()}


@pytest.fixture
def crossword(write):
    return read_crossword(write("first.xd", XD))


@pytest.mark.parametrize("space", ["\t", "\N{NO-BREAK SPACE}"])
def test_any_space_may_part_an_xd_clue_from_its_answer(crossword, write, space):
    spaced = write("spaced.xd", XD.replace(" ~ CAB", f"{space}~{space}CAB"))
    assert clues(read_crossword(spaced)) == clues(crossword)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_typed_row_is_not_taken_for_an_xd_clue(ending):
    assert not xd.MARK.search(ending.join(["A1.", "...", "..."]))


def test_an_xd_file_is_read_whole(crossword):
    assert crossword.cells[1] == ("ONE", "COLON", "R", "E")
    assert crossword.circles == {(1, 3), (1, 4)}
    assert crossword.texts == {
        "title": "Bees & <wasps>",
        "author": "Aina Öhman",
        "notes": "Some notes: two words\nA second line",
    }
    assert clues(crossword) == {
        "1 Across": 'Taxi, or "a < b > c"',
        "4 Across": "This ~ that\nand more",
        "2 Down": "Süß so",
    }


@pytest.mark.parametrize("file_format", ["xd", "ipuz", "puz"])
@pytest.mark.parametrize("cells", [{}, {(1, 2): ".", (3, 3): "."}, {(3, 1): "3", (3, 2): ":", (3, 3): "*"}])
def test_nothing_is_lost_between_the_formats(crossword, write, file_format, cells):
    crossword = crossword.with_cells(cells)
    content, lost = written(crossword, file_format)
    assert (read_crossword(write("second", content)), lost) == (crossword, [])


@pytest.mark.parametrize("file_format", ["xd", "ipuz", "puz"])
def test_a_few_empty_cells_do_not_turn_into_blocks(write, file_format):
    crossword = Crossword.of(["CAB", "O.E", "WET"])
    assert read_crossword(write("grid", written(crossword, file_format)[0])).cells == crossword.cells


def test_other_programs_read_the_files(crossword):
    puzzle = puz.load(written(crossword.with_cells({(1, 2): "."}), "puz")[0])
    assert (puzzle.title, puzzle.solution) == ("Bees & <wasps>", ". ABOCREWET.")
    assert puzzle.clue_numbering().down[1]["clue"] == "Süß so"
    assert puzzle.rebus().get_rebus_solution(5) == "COLON"
    document = ipuz.read(written(crossword, "ipuz")[0])
    assert (document["title"], document["clues"]["Down"][1]) == ("Bees &amp; &lt;wasps&gt;", [2, "Süß so"])


def test_what_a_format_cannot_hold_is_named(crossword):
    assert written(crossword.with_texts({"editor": "Me"}), "puz")[1] == ["the editor"]
    assert written(replace(crossword, texts={}), "text")[1] == [
        "some cells' letters",
        "the circles",
        "the clues",
    ]


@pytest.mark.parametrize(
    ("row", "clue", "version"),
    [("YÖS", "Öinen", b"1.3"), ("YÖS", "Ночь", b"2.0"), ("ЯМА", "Pit", b"2.0")],
)
def test_a_puz_is_of_the_old_version_whenever_that_can_hold_it(write, row, clue, version):
    crossword = Crossword.of([row]).with_clues([(1, "across", clue)])
    content, lost = written(crossword, "puz")
    assert (content[24:27], lost, read_crossword(write("a.puz", content))) == (version, [], crossword)


def test_a_locked_solution_is_not_taken_for_letters(write):
    puzzle = puz.load(written(Crossword.of(["CAB", "ORE", "WET"]), "puz")[0])
    puzzle.lock_solution(1234)
    locked = read_crossword(write("locked.puz", puzzle.tobytes()))
    assert (locked.rows, locked.left_out) == (("...",) * 3, ("the locked solution",))


@pytest.mark.parametrize("is_zipped", [False, True])
def test_jpz(write, is_zipped):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("puzzle.xml", JPZ.format(""))
    found = read_crossword(write("grid.jpz", packed.getvalue() if is_zipped else JPZ.format("")))
    assert (found.cells, found.circles) == ((("#", "O"), ("AT", ".")), {(1, 2)})
    assert (found.texts, clues(found)) == (
        {"title": "Café & bar", "author": "Me"},
        {"2 Across": "A fine one"},
    )


def test_clues_follow_a_files_own_numbers(write):
    document = {"puzzle": [[5, 6], [1, 0]], "clues": {"Across:Vaakaan": [[1, "<i>Low</i>"], [8, "Stray"]]}}
    found = read_crossword(write("grid", json.dumps(document)))
    assert clues(found) == {"3 Across": "Low"}
    assert found.left_out == ("clues of no single entry", "the file's own clue numbers")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (JPZ.format('left-bar="true"'), "bars"),
        ("## GRID\nAB\nCD\n## design\n<style>\nO, b {bar-top:true}\n</style>\n..\n.b", "bars"),
        ("Title: T\nForm: barred\n\n\nAB\nCD", "bars"),
        ('{"kind": ["http://ipuz.org/wordsearch#1"], "puzzle": [["A"]]}', "no crossword"),
        ('{"kind": ["http://ipuz.org/answer#1"]}', "no crossword"),
        ("<crossword-compiler><sudoku><grid/></sudoku></crossword-compiler>", "no JPZ crossword"),
        (JPZ.format("").replace('x="2" y="2"', 'x="3" y="2"'), "outside its grid"),
        (JPZ[:200], "not valid XML"),
        (b"PK\3\4 and no more", "damaged"),
        ("Title: T\n\n010\n000\n010", "--black"),
        ("[]", "empty"),
    ],
)
def test_refusals(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_crossword(write("grid", content))
