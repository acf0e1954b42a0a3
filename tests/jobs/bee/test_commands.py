from pathlib import Path

import pytest

from tests.support import plain_bee
from tests.support.needs import KOTUS, shared

TINY = "tirades\ntire\ntree\ndart\nstare\n"


@pytest.mark.parametrize("rules", ["online", "riddler", "print"])
@pytest.mark.both_databases
def test_the_views_agree_with_the_plain_twin(built, small_words, rules):
    stored = {}
    for name, word, points in built.rows(
        f"SELECT name, word, points FROM bee_answers WHERE rules = '{rules}'"
    ):
        stored.setdefault(name, {})[word] = points
    assert stored == plain_bee.puzzles(small_words, 7, rules)


@pytest.mark.both_databases
def test_show_agrees_with_the_views(built):
    shown = built.json("bee", "show", "E", "T,S/R", "ida")
    chosen = "WHERE rules = 'online' AND name = 'eirstad'"
    assert (shown["name"], shown["centre"], shown["is_valid"]) == ("eirstad", "e", True)
    assert (
        shown["points"]
        == shown["ranks"]["Queen Bee"]
        == built.value(f"SELECT points FROM bee_puzzles {chosen}")
    )
    assert [tuple(answer.values()) for answer in shown["answers"]] == built.rows(
        f"SELECT word, points, is_pangram FROM bee_answers {chosen} ORDER BY word"
    )


def test_show_lists_the_words_of_an_invalid_puzzle(built):
    text = built.run("bee", "show", "gaemxyz").stdout
    assert "Not a valid puzzle: no answer is a pangram" in text
    assert "game" in text


def test_show_takes_a_list_that_is_not_stored(built, write):
    assert built.json("bee", "show", "eirstad", "--words", write("tiny.txt", TINY))["points"] == 21
    assert "bee build --words scowl" in built.error("bee", "top", "--words", "scowl")


@pytest.mark.parametrize("command", ["show", "hints"])
def test_a_puzzle_needs_no_archive(lone, write, command):
    assert lone.json("bee", command, "eirstad", "--words", write("tiny.txt", TINY))["points"] == 21
    assert lone.json("bee", command, "tacilno")["points"] == 665
    assert "nor a file" in lone.error("bee", command, "eirstad", "--words", "tyny.txt")
    assert not Path(lone.db).exists()
    write("puzzles.db", "This is no archive, so its default list is not known.")
    assert lone.json("bee", command, "eirstad", "--words", "tiny.txt")["points"] == 21
    assert "--words" in lone.error("bee", command, "eirstad")


def test_typed_letters_are_spelled_as_the_list_is(lone, write):
    path = write("folded.txt", "mégaplex\ngame\n")
    lone.run("words", "add", path, "--fold-accents")
    lone.run("bee", "build", "--words", "folded", "--rules", "online")
    assert (
        lone.json("bee", "show", "GAÉLMPX")["points"] == lone.json("bee", "hints", "gaélmpx")["points"] == 16
    )
    assert lone.json("bee", "word", "Mégaplex")["puzzle_count"] == 7


def test_word_names_the_archives_own_days(lone, write):
    lone.run("bee", "set", "2024-05-11", "gaelmpx", "--words", write("own.txt", "megaplex\ngame\nplea\n"))
    lone.run("bee", "set", "2099-01-01", "paeglmx")
    assert lone.json("bee", "word", "megaplex")["days"] == ["2024-05-11", "2099-01-01"]
    assert "daily Bee on 1 day: 2024-05-11" in lone.run("bee", "word", "game").stdout


def test_hints_spoil_nothing(built):
    text = built.run("bee", "hints", "eirstad").stdout
    assert "BINGO" in text
    assert "tirades" not in text


@pytest.mark.parametrize(
    ("by", "column"), [("points",) * 2, ("answers", "answer_count"), ("pangrams", "pangram_count")]
)
@pytest.mark.parametrize(("flags", "order"), [([], "DESC"), (["--lowest"], "ASC")])
@pytest.mark.both_databases
def test_top(built, by, column, flags, order):
    query = f"SELECT * FROM bee_puzzles WHERE rules = 'online' ORDER BY {column} {order}, name LIMIT 20"
    assert built.json("bee", "top", "--by", by, "--limit", 20, *flags) == built.json("sql", query)


@pytest.mark.both_databases
def test_word(built):
    names = built.column(
        "SELECT name FROM bee_answers WHERE rules = 'online' AND word = 'game' ORDER BY name"
    )
    assert built.json("bee", "word", "GAME") == {"word": "game", "puzzle_count": len(names), "puzzles": names}
    assert built.json("bee", "word", "zzzz")["puzzles"] == []


@pytest.mark.both_databases
def test_pick(built):
    picked = built.json("bee", "pick", "--seed", 1)
    assert picked == built.json("bee", "pick", "--seed", 1)
    assert 20 <= len(picked["answers"]) <= 80
    assert "s" not in picked["name"]
    large = built.json("bee", "pick", "--min-answers", 120, "--without", "D")
    assert len(large["answers"]) >= 120
    assert "d" not in large["name"]
    assert "Loosen" in built.error("bee", "pick", "--min-points", 99999)


@pytest.mark.both_databases
def test_stats(built):
    stats = built.json("bee", "stats")
    puzzle_count = built.value("SELECT count(*) FROM bee_puzzles WHERE rules = 'online'")
    assert stats["puzzle_count"] == sum(bar["puzzle_count"] for bar in stats["histogram"]) == puzzle_count
    assert stats["most_popular_words"][0]["word"] in built.run("bee", "stats").stdout


@pytest.mark.both_databases
def test_daily_picks_are_kept_and_not_repeated(program, write):
    path = write("tiny.txt", TINY)
    picks = [
        program.json("bee", "plan", "--days", 1, "--from", f"{day}.5.2024", "--words", path)[0]["name"]
        for day in range(1, 8)
    ]
    assert len(set(picks)) == 7
    assert "no online puzzle left" in program.error("bee", "plan", "--from", "2024-05-08")
    program.run("bee", "build", "--words", write("tiny.txt", "megaplex\n"))
    first = program.json("bee", "daily", "2024-05-01")
    assert (first["name"], first["pangram_count"]) == (picks[0], 1)
    assert program.column("SELECT name FROM bee_days ORDER BY day") == picks


@pytest.mark.both_databases
def test_building_again_does_nothing_until_the_list_changes(program, write):
    path = write("tiny.txt", TINY)
    program.run("bee", "build", "--words", path)
    program.run("bee", "build", "--size", 4)
    assert "up to date" in program.run("bee", "build", "--words", path).stderr
    write("tiny.txt", "megaplex\ngame\n")
    assert "has changed" in program.run("bee", "build", "--words", path, "--rules", "print").stderr
    assert set(program.rows("SELECT size, letters FROM bee_puzzles")) == {(7, "aeglmpx"), (4, "aegm")}


def test_a_list_without_puzzles_builds_and_exports(program, write, tmp_path):
    assert "makes no valid" in program.run("bee", "build", "--words", write("few.txt", "cat\n")).stderr
    assert program.json("bee", "top") == program.json("bee", "stats")["histogram"] == []
    assert "makes no valid" in program.run("export", "answers", "out").stderr
    assert (tmp_path / "out" / "ls-7.txt").read_text() == ""


@pytest.mark.both_databases
def test_finnish_sorts_by_code_point(program, write):
    program.run("words", "add", write("suomi.txt", "ääniaalto\nääni\naalto\nlatoa\n"), "--alphabet", "fi")
    program.run("bee", "build", "--words", "suomi")
    names = program.column("SELECT name FROM bee_puzzles WHERE rules = 'online' ORDER BY name")
    assert names == sorted(names)
    assert program.json("bee", "show", "A\u0308ailnot")["name"] == names[-1] == "äailnot"


def test_a_finnish_bee_from_kotus(lone):
    lone.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    lone.run("bee", "build", "--words", "kotus", "--rules", "online")
    assert {"word": "ystävyys", "points": 8, "is_pangram": False} in lone.json("bee", "show", "äystvie")[
        "answers"
    ]
