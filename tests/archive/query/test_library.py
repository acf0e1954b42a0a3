"""The obvious call gives the right answer, and a wrong argument never gives an empty one."""

from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from archive import bee
from archive.db import open_archive
from archive.errors import ArchiveError, InputError, MissingError
from archive.query import bee as bee_query
from archive.query import bee_stats, today
from archive.sanalouhos import stats as sanalouhos_stats
from archive.words import ENGLISH, Recipe, WordList, scowl
from tests.support.stand_in import ROW_WORDS

WORDS = ["agape", "game", "gleam", "megaplex", "plea"]
DAY, NOON = date(2024, 5, 11), datetime(2024, 5, 11, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    "words",
    ["scowl", b"game", Path("words.txt"), ["game\n", "plea\n"], ["GAME", "Plea"], ["game plea"]],
    ids=repr,
)
def test_solve_refuses_what_is_no_list_of_words(words):
    with pytest.raises(InputError, match="read_word_list"):
        bee.solve("gaelmpx", words)


def test_solve_takes_a_word_list_and_spells_the_letters_by_it():
    assert bee.solve("TACILNO", scowl()).points == 658
    folded = WordList("folded", tuple(WORDS), Recipe(ENGLISH, fold_accents=True))
    assert bee.solve("gaélmpx", folded).answer_count == 4
    with pytest.raises(InputError, match="not a letter of the alphabet"):
        bee.solve("gaélmpx", scowl())


def test_a_guess_is_right_or_has_a_reason():
    puzzle = bee.solve("gaelmpx", WORDS)
    assert puzzle.judge(" MegaPlex\n") == bee.Verdict("megaplex", "right", 15, True)
    assert puzzle.judge("game")
    for guess, reason in {
        "": "too_short",
        "gem": "too_short",
        "gamer": "wrong_letter",
        "gazm": "wrong_letter",
        "plea": "missing_centre",
        "mage": "not_in_list",
        "gleam": "already_found",
    }.items():
        verdict = puzzle.judge(guess, found=["Gleam"])
        assert (bool(verdict), verdict.reason, verdict.points) == (False, reason, 0)
    assert bee.solve("gaelmpx", WORDS, "print").judge("game").reason == "too_short"


def test_the_rank_of_some_points():
    puzzle = bee.solve("tacilno", scowl())
    ranks = [puzzle.rank(points) for points in (0, 12, 13, 460, 461, 657, 658)]
    assert ranks == ["Beginner", "Beginner", "Good Start", "Amazing", "Genius", "Genius", "Queen Bee"]
    assert bee.solve("gaelmpx", WORDS).rank(0) == "Beginner"
    assert bee.solve("gaelmpx", WORDS, "print").rank(1) is None
    for points in (-1, 659, "12", None):
        with pytest.raises(InputError, match="from 0 to 658"):
            puzzle.rank(points)


@pytest.fixture
def house(program, write):
    program.run("bee", "build", "--words", write("house.txt", "\n".join(WORDS)), "--rules", "online")
    program.run("bee", "set", DAY, "gaelmpx")
    return program


@pytest.mark.both_databases
def test_todays_bee_keeps_its_answers_and_is_never_tomorrows(house, frozen):
    house.run("bee", "set", "2099-01-01", "paeglmx")
    house.run("bee", "set", frozen.now.date(), "eaglmpx")
    house.run("words", "edit", "house", "--add", "mage")
    with open_archive(house.db).reading() as connection:
        found = today.bee(connection, now=frozen.now)
        assert (found.day, found.puzzle.centre) == (frozen.now.date(), "e")
        assert (found.judge("GAME").is_bonus, found.judge("mage").is_bonus) == (False, True)
        assert bee_query.show(connection, found.puzzle.name).judge("mage")
        with pytest.raises(MissingError, match="bee plan"):
            today.bee(connection, now=frozen.now.replace(year=2098))


@pytest.mark.both_databases
def test_todays_board_is_never_tomorrows(program, animals):
    program.run("sanalouhos", "add", DAY, *ROW_WORDS[:6], "--words", animals)
    program.run("sanalouhos", "add", "2024-05-13", *ROW_WORDS[5::-1], "--words", "animals")
    with open_archive(program.db).reading() as connection:
        found = today.sanalouhos(connection, NOON)
        assert (found.day, found.board.letters) == (DAY, "".join(ROW_WORDS[:6]))
        reasons = [found.judge(guess).reason for guess in (ROW_WORDS[0].upper(), "ab", "zebra")]
        assert reasons == ["right", "too_short", "not_on_board"]
        with pytest.raises(MissingError, match="2024-05-12"):
            today.sanalouhos(connection, NOON.replace(day=12))


@pytest.mark.both_databases
def test_a_wrong_argument_is_refused(house):
    with open_archive(house.db).reading() as connection:
        build = bee_query.find_build(connection)
        for function, arguments, keywords in [
            (bee_query.daily_picks, ["huose"], {}),
            (bee_query.daily_picks, ["house", "onlin"], {}),
            (bee_query.daily_picks, [build], {}),
            (bee_query.find_build, ["house", "online", "7"], {}),
            (bee_query.show, ["gaelmpx", "huose"], {}),
            (bee_query.top, ["house"], {}),
            (bee_query.top, [build], {"limit": -1}),
            (bee_query.word_puzzles, [build, " "], {}),
            (bee_query.names, [build, bee_query.Filter(min_points=9, max_points=8)], {}),
            (bee_stats.stats, [build, -1], {}),
            (sanalouhos_stats.stats, [-1], {}),
            (today.bee, ["huose"], {}),
            (today.bee, [], {"now": DAY}),
        ]:
            with pytest.raises(ArchiveError):
                function(connection, *arguments, **keywords)
        assert bee_query.daily_picks(connection, "house") == {DAY: "glmpxae"}


def test_a_build_from_before_an_edit_still_answers(house, write):
    with open_archive(house.db).reading() as connection:
        build = bee_query.find_build(connection)
    house.run("bee", "build", "--words", write("other.txt", "blanket"), "--rules", "online")
    house.run("words", "edit", "house", "--add", "mage")
    with open_archive(house.db).reading() as connection:
        assert bee_query.word_puzzles(connection, build, "mage").puzzle_count == 4
        assert (
            len(bee_query.names(connection, build))
            == len(list(bee_query.every_puzzle(connection, build)))
            == 7
        )
