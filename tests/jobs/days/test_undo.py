from datetime import date

import pytest

from archive.errors import InputError, MissingError
from jobs.editor import Editor

TODAY = date(2027, 2, 3)
COMING = date(2027, 2, 5)
NEXT = date(2027, 2, 6)


@pytest.fixture
def editor(program, frozen):
    return Editor(program.db)


def stored(program):
    return [
        sorted(program.rows(f"SELECT * FROM {table}"))
        for table in ("calendar_days", "day_words", "day_clues")
    ]


@pytest.mark.both_databases
@pytest.mark.parametrize("game", ["bee", "sanalouhos", "boggle", "crossword"])
def test_every_game_gets_back_what_it_had(editor, program, small_list, game):
    editor.add_words(small_list)
    editor.plan_days(game, TODAY, 4, {"crossword": None, "sanalouhos": "scowl"}.get(game, "small"))
    before = stored(program)
    for change in (
        lambda: editor.veto_days(game, [COMING]),
        lambda: editor.remove_day(game, COMING),
        lambda: editor.move_day(game, COMING, NEXT, replaces_day=True),
        lambda: editor.move_day(game, NEXT, COMING, replaces_day=True),
    ):
        change()
        assert stored(program) != before
        editor.undo_day(game, COMING)
        assert stored(program) == before
        assert program.rows("SELECT * FROM vetoes") == program.rows("SELECT * FROM day_undos") == []


def test_only_the_latest_change_to_a_coming_day_is_undone(editor, frozen, small_list):
    editor.plan_days("bee", TODAY, 4, small_list)
    editor.veto_days("bee", [TODAY], replaces_day=True)
    editor.move_day("bee", COMING, NEXT, replaces_day=True)
    editor.veto_days("bee", [NEXT])
    for day in (TODAY, COMING):
        with pytest.raises(MissingError, match="no change to undo"):
            editor.undo_day("bee", day)
    frozen.now = frozen.now.replace(day=6)
    with pytest.raises(MissingError, match="no change to undo"):
        editor.undo_day("bee", NEXT)


def test_a_puzzle_comes_back_without_a_word_that_was_struck_meanwhile(editor, program, small_list):
    [old] = editor.plan_days("bee", COMING, 1, small_list)
    [(word,)] = program.rows("SELECT min(word) FROM bee_day_answers WHERE NOT is_pangram")
    editor.veto_days("bee", [COMING])
    editor.edit_words("small", drop=[word])
    editor.undo_day("bee", COMING)
    assert program.rows("SELECT puzzle FROM days") == [(old.puzzle,)]
    assert (word,) not in program.rows("SELECT word FROM day_words")


def test_a_puzzle_does_not_come_back_if_another_day_has_it(editor, small_list):
    [old] = editor.plan_days("bee", COMING, 1, small_list)
    editor.remove_day("bee", COMING)
    editor.set_day("bee", NEXT, old.puzzle)
    with pytest.raises(InputError, match=f"of {NEXT} already"):
        editor.undo_day("bee", COMING)


def test_a_clue_is_checked_changed_and_taken_back(editor, program):
    editor.plan_days("crossword", COMING, 1)
    before = stored(program)
    for entry, clue, message in (
        ("1 across", " ", "empty"),
        ("99 down", "A", "no entry"),
        ("1-Across", "Shit", "blocked"),
    ):
        with pytest.raises(InputError, match=message):
            editor.set_clue("crossword", COMING, entry, clue)
    editor.set_clue("crossword", COMING, "1-Across", " A <b> &\nc ")
    assert program.rows("SELECT clue FROM day_clues WHERE number = 1 AND direction = 'across'") == [
        ("A <b> & c",)
    ]
    editor.undo_day("crossword", COMING)
    assert stored(program) == before


def test_a_public_backup_has_no_undone_puzzle(editor, program, small_list, tmp_path):
    [old] = editor.plan_days("bee", COMING, 1, small_list)
    editor.veto_days("bee", [COMING])
    program.run("backup", "public.db", "--public")
    assert f'"{old.puzzle}"'.encode() not in (tmp_path / "public.db").read_bytes()


def test_a_move_does_not_publish_a_coming_puzzle_unasked(editor, small_list):
    editor.plan_days("bee", COMING, 1, small_list)
    with pytest.raises(InputError, match="would publish"):
        editor.move_day("bee", COMING, COMING.replace(year=2026))
