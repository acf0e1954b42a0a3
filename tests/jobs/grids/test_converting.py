"""`grids convert` on files as they are published, and to paper."""

import json
import random
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from pypdf import PdfReader

from archive.grids import Crossword, read_crossword
from archive.grids.writer import written
from archive.markup import as_html, from_html
from tests.support.needs import shared

FORMATS = ["xd", "ipuz", "puz"]
CLUES = [
    *(
        "Plain",
        "It’s “so” – €5",
        "Ночь & <день>",
        "Two\nlines",
        "This ~ that",
        "Flier (3,3)",
        "a\\b",
        "{/x/}",
    ),
    *map(
        from_html, ["In <i>Dracula</i>", "10<sup>3</sup>", "H<sub>2</sub>O", "one<br/>two", "<b>1</b> &lt; 2"]
    ),
]
TEXTS = ["title", "author", "editor", "copyright", "notes", "intro"]


def converted(program, name, ending="ipuz"):
    result = program.run("grids", "convert", shared(f"inputs/crosswords/{name}"), "--out", f"new.{ending}")
    return read_crossword(Path(f"new.{ending}")), result.stderr.replace(f"Wrote new.{ending}.\n", "")


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize(
    ("name", "clue"),
    [
        ("cp1252.puz", "“Blind” flier — it’s a mammal"),
        ("utf8-in-v1.puz", "Murciélago, in English"),
        ("curly.xd", "It’s"),
        ("linked.ipuz", "Flier, then a mine find (3,3)"),
        ("enumeration.jpz", "Cave flier (3)"),
        ("markup.jpz", "10³"),
        ("xd-markup.xd", "Flier in Dracula"),
    ],
)
def test_a_published_clue_is_kept(lone, name, clue, ending):
    if ending == "puz":
        clue = clue.translate(str.maketrans({"“": '"', "”": '"', "’": "'", "—": "--"}))
    assert [found for found in converted(lone, name, ending)[0].clues.values() if clue in found]


def test_a_wrong_checksum_is_told_of(lone):
    crossword, told = converted(lone, "checksum.puz")
    assert len(crossword.clues) == 6
    assert "wrong checksum" in told


def test_a_doubled_space_is_no_loss(lone):
    assert converted(lone, "false-alarm.puz", "xd")[1] == ""


def test_a_diagramless_has_its_clues_by_the_usual_numbers(lone):
    crossword, _ = converted(lone, "diagramless-rulers.ipuz")
    clues = {crossword.answer(entry): clue for entry, clue in crossword.clues.items()}
    assert (len(crossword.clues), clues["OBOE"]) == (8, "Reed instrument")


def test_instructions_become_notes(lone):
    assert "Read the diagonal when you are done." in converted(lone, "instructions.jpz")[0].texts["notes"]


def test_the_markup_of_xd_becomes_that_of_ipuz(lone):
    converted(lone, "xd-markup.xd")
    assert "Flier in <i>Dracula</i>" in Path("new.ipuz").read_text(encoding="utf-8")


def test_a_hash_is_never_taken_for_a_block_where_it_is_a_letter(lone):
    assert "#" in lone.error("grids", "convert", shared("inputs/crosswords/hash-in-json.json"))


def test_a_field_that_nobody_has_heard_of_is_named(lone, write):
    document = json.loads(written(Crossword.of(["CAB", "ORE", "WET"]), "ipuz")[0]) | {"org.example:mood": "x"}
    path = write("a.ipuz", json.dumps(document))
    assert "org.example:mood" in lone.run("grids", "convert", path, "--out", "a.xd").stderr


def random_crossword(rng):
    cells = [*"ABCDEÖ", "#", ".", "7", "TEN", "Я"]
    rows = [[rng.choice(cells) if row and column else "A" for column in range(4)] for row in range(4)]
    crossword = Crossword.of(rows)
    whites = [cell for cell, letters in crossword.places.items() if letters != "#"]
    return (
        replace(crossword, circles=frozenset(rng.sample(whites, rng.randrange(3))))
        .with_texts({key: rng.choice(CLUES) for key in rng.sample(TEXTS, rng.randrange(4))})
        .with_clues((entry.number, entry.direction, rng.choice(CLUES)) for entry in crossword.entries)
    )


def traits(crossword):
    """By the words that name the loss of each."""
    clues = [crossword.clues.get(entry, "") for entry in crossword.entries]
    return {
        "letters": crossword.cells,
        "circles": crossword.circles,
        "clues": [clue.split() for clue in clues],
        "markup|clues": [re.findall("<(?:i|b|sub|sup)>", as_html(clue)) for clue in clues],
        **{key: crossword.texts.get(key, "").split() for key in TEXTS},
    }


@pytest.mark.parametrize("formats", list(product(FORMATS, repeat=2)), ids="-".join)
def test_each_trait_is_kept_or_named(write, formats):
    for seed in range(40):
        first = crossword = random_crossword(random.Random(seed))
        named = []
        for file_format in formats:
            content, lost = written(crossword, file_format)
            crossword, named = read_crossword(write("file", content)), named + lost
        before, after = traits(first), traits(crossword)
        changed = [trait for trait in before if before[trait] and before[trait] != after[trait]]
        assert [trait for trait in changed if not re.search(trait, " ".join(named))] == [], seed
        assert (crossword.cells, crossword.circles) == (first.cells, first.circles)
        assert formats != ("ipuz", "ipuz") or named == []


@pytest.mark.parametrize("side", [5, 15, 21])
def test_a_pdf_has_the_puzzle_on_one_page_and_the_solution_on_the_next(lone, write, side):
    rows = [
        "".join("#" if (row + 2 * column) % 7 == 6 else "Ж" for column in range(side)) for row in range(side)
    ]
    crossword = Crossword.of(rows).with_texts({"title": "Bees & <wasps>"})
    clues = [
        (entry.number, entry.direction, f"Some (usual) clue no{n}.")
        for n, entry in enumerate(crossword.entries)
    ]
    path = write("a.ipuz", written(crossword.with_clues(clues[1:]), "ipuz")[0])
    assert "no clue" in lone.run("grids", "convert", path, "--out", "a.pdf").stderr
    puzzle, solution = (page.extract_text() for page in PdfReader("a.pdf").pages)
    assert "Bees & <wasps>" in puzzle
    assert set(re.findall(r"no(\d+)\.", puzzle)) == set(map(str, range(1, len(clues))))
    assert (puzzle.count("Ж"), solution.count("Ж")) == (0, "".join(rows).count("Ж"))
