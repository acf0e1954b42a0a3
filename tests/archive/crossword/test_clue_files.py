import pytest

from archive.crossword.clue_files import read_setting
from archive.errors import InputError
from tests.support.spreadsheet import ods

RIGHT = "cab\tTaxi, briefly\nyö\tIt’s dark out\n"


@pytest.mark.parametrize(
    "content",
    [
        RIGHT,
        RIGHT.replace("\n", "\r\n").encode("utf-16"),
        'cab,"Taxi, briefly"\nyö,It’s dark out\n'.encode("cp1252"),
        "# Ours\n\nWord;Clue;Score\ncab;Taxi, briefly;50\nyö;It’s dark out;40\n",
        "Clue\tAnswer\nTaxi, briefly\tcab\nIt’s dark out\työ\n\t\n",
        "Taxi, briefly\tcab\nIt’s dark out\työ",
        ods([("Sana", "Vihje"), ("cab", "Taxi, briefly"), ("yö", "It’s dark out")]),
    ],
    ids=range(7),
)
def test_a_table_reads_the_same_however_it_was_saved(write, content):
    assert read_setting(write("clues", content)) == RIGHT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cab\nore\n", "no table"),
        ("word,clue\n", "no clues"),
        ("word,clue\ncab,Taxi, briefly\nore,Rock\n", "in quotes"),
        ("word\tclue\ncab\tTaxi\n\tRock\n", "without a word"),
    ],
)
def test_refusals(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_setting(write("clues", content))
