"""Whatever a parser is fed, it gives what the input says, or the product's own error."""

import gzip
import json
import re
import unicodedata
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from archive.bee import puzzle_name
from archive.boggle.boards import read_boards
from archive.dates import parse_day
from archive.errors import ArchiveError
from archive.grids import Size, check, parse_grid, read_grid
from archive.sanalouhos import parse_board
from archive.text import read_lines, read_text
from archive.tracing.shape import Shape
from archive.words import ENGLISH, Alphabet, read_word_list
from archive.words.alphabet import clean_letters
from jobs.sanalouhos import dump
from jobs.sanalouhos.sources import saved

PIECES = [
    *'\n\r\t ,;"#.<>[]{}/-xİßä²٣\0\x85\u0308',
    *("word", "qu", "a" * 16, "a" * 30, "15", "2024-05-11", "5/11/24", "99/99/9999", "9" * 5000, "sep=;"),
    *(
        "day,letters\n",
        '<button id="game-tile-1">',
        "<span>",
        "<![",
        '<p class="game-area-container">',
        "ipuz(",
    ),
]
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=2),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["item", "gameCharArray", "puzzle", "cell"]), inner)
    ),
    max_leaves=8,
)
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | values.map(json.dumps)
encoded = st.builds(str.encode, texts, st.sampled_from(["utf-8", "utf-16", "utf-32-be"]))
files = (
    st.binary()
    | encoded
    | st.builds(lambda data, cut: gzip.compress(data)[:cut], encoded, st.integers(0, 99))
)


LETTERS = "abcdefghijklmnopqrstuvwxyz"


def lower_case_text(path):
    return read_text(path, 100_000).lower()


def holds_in_order(text, letters):
    remaining = iter(unicodedata.normalize("NFC", text.lower()))
    return all(letter in remaining for letter in letters)


def word_list_is_from_the_file(path):
    words = read_word_list(path).words
    assert list(words) == sorted(set(words))
    assert all(re.fullmatch("[a-z]+", word) and holds_in_order(lower_case_text(path), word) for word in words)


def boggle_boards_are_from_the_file(path):
    if boards := read_boards(read_lines(path, 100), ENGLISH):
        letters = list(boards.letters)
        assert {len(board) for board in letters} == {boards.shape.cell_count}
        assert holds_in_order(lower_case_text(path), "".join(letters))


def grid_reads_back(path):
    grid = read_grid(path)
    assert parse_grid("\n".join(grid)) == grid
    assert check(grid).block_count == "".join(grid).count("#")


def saved_board_is_from_the_file(path):
    letters = saved.read(date(2024, 5, 11), str(path)).letters
    assert len(letters) == 30
    assert holds_in_order(lower_case_text(path), letters)


def dump_reads_back(path):
    text = dump.dump(dump.load(path))
    assert dump.dump(dump.parse(text, "again")) == text


def bee_name_keeps_the_centre(text):
    name, typed = puzzle_name(text, 7), clean_letters(text)
    assert (name[0], sorted(name)) == (typed[0], sorted(set(typed)))


def board_keeps_its_letters(text):
    assert re.fullmatch("[a-zåäö]{30}", parse_board(text))
    assert holds_in_order(text, parse_board(text))


def day_has_the_typed_numbers(text):
    day = parse_day(text)
    assert [*map(int, re.findall(r"\d+", text))] in (
        [day.year, day.month, day.day],
        [day.day, day.month, day.year],
    )


def size_has_the_typed_numbers(text):
    numbers = re.findall("[0-9]+", text)
    assert Size.parse(text) == (int(numbers[0]), int(numbers[-1]))


def shape_has_the_typed_numbers(text):
    assert Shape.parse(text).sides == tuple(map(int, re.findall("[0-9]+", text)))


def alphabet_is_sorted_letters(text):
    letters = Alphabet.named(text).letters
    assert letters.isalpha()
    assert list(letters) == sorted(set(letters))


def nearly(sample):
    """The sample with one piece put in, which a parser must either refuse or read for what it says."""
    places = st.integers(0, len(sample))
    return st.builds(lambda at, piece: sample[:at] + piece + sample[at:], places, st.sampled_from(PIECES))


FILE_READERS = {
    word_list_is_from_the_file: "word,count\ngame,1\nplea,2\n",
    boggle_boards_are_from_the_file: f"{LETTERS[:16]}\n{LETTERS[1:17]}\n",
    grid_reads_back: "#..\n...\n..#\n",
    saved_board_is_from_the_file: f"{LETTERS}åäöa",
    dump_reads_back: f"day,letters\n2024-05-11,{LETTERS}åäöa\n",
}
TEXT_PARSERS = {
    bee_name_keeps_the_centre: "tacilno",
    board_keeps_its_letters: f"{LETTERS}åäöa",
    day_has_the_typed_numbers: "11.5.2024",
    size_has_the_typed_numbers: "15x16",
    shape_has_the_typed_numbers: "2x3x4",
    alphabet_is_sorted_letters: LETTERS,
}


@pytest.mark.parametrize("holds", FILE_READERS)
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_file_readers(write, holds, data):
    holds(write("input.csv", FILE_READERS[holds]))
    with suppress(ArchiveError):
        holds(write("input.csv", data.draw(files | nearly(FILE_READERS[holds]))))


@pytest.mark.parametrize("holds", TEXT_PARSERS)
@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_text_parsers(holds, data):
    holds(TEXT_PARSERS[holds])
    with suppress(ArchiveError):
        holds(data.draw(texts | nearly(TEXT_PARSERS[holds])))
