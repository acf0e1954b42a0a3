from datetime import UTC, date, datetime

import pytest

from archive.errors import InputError
from archive.query import sanalouhos
from jobs.editor import Editor
from tests.support.stand_in import ROW_WORDS, letters_of


@pytest.mark.parametrize("day", [date(2024, 5, 11), datetime(2024, 5, 11, 9, 30, tzinfo=UTC), "11.5.2024"])
def test_any_spelling_of_a_day_stores_that_day(finnish, write, day):
    editor = Editor(finnish.db)
    editor.plan_bee(day, 1, write("mine.txt", "megaplex"))
    board = editor.add_sanalouhos(day, "".join(ROW_WORDS[:6]))
    assert finnish.column("SELECT day FROM bee_days UNION SELECT day FROM sanalouhos_boards") == [
        "2024-05-11"
    ]
    with editor.archive.reading() as connection:
        assert sanalouhos.ways_left(connection, board, ROW_WORDS[0].upper()).count == 1
    with pytest.raises(InputError, match="not a date"):
        editor.plan_bee(30)


def test_arguments_may_be_as_on_the_command_line(finnish, write, site):
    editor, path = Editor(finnish.db), write("mine.txt", "megaplex\nsää\n")
    assert len(editor.add_words(path, alphabet="finnish").words) == 2
    editor.build_bee("mine")
    assert editor.export_answers("out", word_list=path).written == 8
    assert editor.add_boggle("sääx", "mine", shape="2x2").added_count == 1
    assert editor.count_grids("5x5", "all") == editor.count_grids(5, ["all"])
    [board] = editor.fetch_sanalouhos()
    assert board.letters == letters_of(board.day)
