"""What a chat bot needs, through the calls that the manual shows."""

from datetime import timedelta

import pytest

from archive.db import open_archive
from archive.errors import MissingError
from archive.games import daily_games
from archive.query import today
from tests.support.stand_in import ROW_WORDS


@pytest.mark.parametrize("game", [game.name for game in daily_games()])
@pytest.mark.usefixtures("_scowl_is_built")
def test_a_bot_gets_yesterday_and_never_tomorrow(lone, frozen, game):
    now = frozen.now
    lone.run(game, "plan", "--from", now.date() - timedelta(1), "--days", 3, "--words", "scowl")
    with open_archive(lone.db).reading() as connection:
        ask = getattr(today, game)
        assert ask(connection, now=now).day == now.date()
        assert str(ask(connection, "2027-02-02", now=now).day) == "2027-02-02"
        with pytest.raises(MissingError, match="has not come"):
            ask(connection, "2027-02-04", now=now)


def test_bee_hints_allow_for_the_words_that_are_found(lone, write):
    lone.run("bee", "set", "2024-05-11", "gaelmpx", "--words", write("a.txt", "megaplex\ngame\ngleam\n"))
    with open_archive(lone.db).reading() as connection:
        bee = today.bee(connection, "2024-05-11")
    assert (bee.hints().answer_count, bee.hints(found=["Game", "nonsense"]).answer_count) == (3, 2)
    assert bee.hints(found=["megaplex"]).pangram_count == 0


def test_a_board_is_judged_and_hinted_from_the_words_that_are_placed(finnish):
    finnish.run("sanalouhos", "add", "2024-05-11", *ROW_WORDS[:6])
    with open_archive(finnish.db).reading() as connection:
        board = today.sanalouhos(connection, "2024-05-11")
    assert board.judge(ROW_WORDS[0], found=ROW_WORDS[1:3])
    assert board.judge(ROW_WORDS[0], found=ROW_WORDS[:1]).reason == "already_found"
    assert ROW_WORDS[5] in repr(board.hints(found=ROW_WORDS[:5])).lower()
    assert not [word for word in ROW_WORDS[:5] if word in repr(board.hints(found=ROW_WORDS[:5])).lower()]


def test_an_answer_file_has_each_set_of_words_once(lone, write, tmp_path):
    lone.run("sanalouhos", "add", "2024-05-11", "pöllö" * 6, "--words", write("a.txt", "pöllö"))
    assert lone.value("SELECT solution_count FROM sanalouhos_boards") > 1
    lone.run("export", "answers", "out", "--puzzle", "sanalouhos")
    *_, summary, line = (tmp_path / "out/2024-05-11.txt").read_text(encoding="utf-8").splitlines()
    assert line.split() == ["pöllö"] * 6
    assert "once" in summary
