import pytest

from archive.crossword.clue_files import read_setting
from archive.errors import InputError
from tests.support.needs import shared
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
    assert read_setting(write("clues", content), print) == RIGHT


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
        read_setting(write("clues", content), print)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("quotes.tsv", {"MILL": "Flour maker", "HELLO": '"Hi there!"'}),
        ("definition.csv", {"MILL": "Warm illness hides a factory (4)", "LOAF": "Wild foal makes bread (4)"}),
        ("hash.csv", {"mill": "Flour maker", "smash": "#1 hit"}),
        ("hidden.xlsx", {"mill": "Oldest building", "river": "It runs by, slowly"}),
        (
            "spaces.txt",
            {"mill": "Flour maker", "loaf": "Bread unit, often sliced", "river": "Bank neighbour"},
        ),
        ("clues.json", {"MILL": "Flour maker", "LOAF": "Bread unit"}),
        ("swapped.csv", {"HUND": "Haustier", "MILCH": "Getränk", "TANNE": "Nadelbaum", "BIRKE": "Laubbaum"}),
        ("three-columns.csv", {"hund": "Skäller ofta", "katt": "Jamar gärna"}),
    ],
)
def test_tables_as_people_keep_them(name, right):
    lines = read_setting(shared(f"inputs/clues/{name}"), print).splitlines()
    assert [tuple(line.split("\t")) for line in lines] == list(right.items())


def test_every_sheet_is_read_and_the_command_says_so(lone):
    told = lone.run("config", "set", "crossword.clues", shared("inputs/clues/sheets.xlsx")).stderr
    assert "Read 3 clues for 3 words" in told
    assert "SEA: Salty water" in told


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no-answers.csv", "Word and Clue"), ("repeated-rows.ods", "limit"), ("stray-cell.xlsx", "limit")],
)
def test_tables_that_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        read_setting(shared(f"inputs/clues/{name}"), print)


@pytest.mark.parametrize(
    ("content", "right"),
    [
        ('word,clue\nhello,"Hi there!"\ncab,Taxi\nore,Rock\n', '"Hi there!"'),
        ('"word","clue"\n"hello","Hi there!"\n', "Hi there!"),
        ('word,clue\nhello,"""Hi there!"""\n', '"Hi there!"'),
        ('word\tclue\nhello\t"Hi, there"\ncab\tTaxi\n', "Hi, there"),
        ('hello,"Two\nlines"\ncab,Taxi for hire\n', "Two lines"),
        ("# of greetings\thello\nTaxi for hire\tcab\n# my own\t2024\n", "# of greetings"),
        ("hello: Hi, there\ncab - Taxi for hire\n", "Hi, there"),
        ('{"hello": ["Hi there"], "cab": "Taxi"}', "Hi there"),
        ("Pergunta;Resposta\nUma saudação;hello\nUm táxi;cab\nMinério;ore\n", "Uma saudação"),
        ("word,clue\nhello,007\n", "007"),
    ],
)
def test_a_clue_is_read_as_it_was_meant(write, content, right):
    assert read_setting(write("clues", content), print).splitlines()[0] == f"hello\t{right}"
