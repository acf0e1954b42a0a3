"""Whatever a parser is fed, it gives a result or the product's own error."""

import gzip
import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from archive.bee import puzzle_name
from archive.boggle.boards import read_boards
from archive.boggle.shape import Shape
from archive.errors import ArchiveError
from archive.grids import Size, check, read_grid
from archive.sanalouhos import parse_board
from archive.sanalouhos.calendar import parse_day
from archive.text import read_lines
from archive.words import ENGLISH, FINNISH, Alphabet, read_word_list
from jobs.sources import dump, saved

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


def boggle_boards(path):
    boards = read_boards(read_lines(path, 100), ENGLISH)
    return boards is None or all(len(letters) == boards.shape.cell_count for letters in boards.letters)


FILE_READERS = {
    "word list": lambda path: all(word and ENGLISH.spells(word) for word in read_word_list(path).words),
    "Boggle boards": boggle_boards,
    "grid": lambda path: check(read_grid(path)).width > 0,
    "saved board": lambda path: len(saved.read(date(2024, 5, 11), str(path)).letters) == 30,
    "dump": lambda path: all(FINNISH.spells(board.letters) for board in dump.load(path)),
}
TEXT_PARSERS = {
    "Bee letters": lambda text: len(set(puzzle_name(text, 7))) == 7,
    "Sanalouhos letters": lambda text: len(parse_board(text)) == 30,
    "date": lambda text: isinstance(parse_day(text), date),
    "size": lambda text: max(Size.parse(text)) <= 23,
    "shape": lambda text: Shape.parse(text).cell_count <= 512,
    "alphabet": lambda text: len(Alphabet.named(text).letters) <= 32,
}


@pytest.mark.parametrize("reader", FILE_READERS)
@settings(max_examples=400, suppress_health_check=list(HealthCheck))
@given(data=files)
def test_file_readers(write, reader, data):
    with suppress(ArchiveError):
        assert FILE_READERS[reader](write("input.csv", data))


@pytest.mark.parametrize("parser", TEXT_PARSERS)
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(text=texts)
def test_text_parsers(parser, text):
    with suppress(ArchiveError):
        assert TEXT_PARSERS[parser](text)
