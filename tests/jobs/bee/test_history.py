import json
import tracemalloc
from pathlib import Path

import pytest

from archive.bee.history_files import read_days
from archive.errors import InputError
from archive.words.blocklist import blocked_words
from tests.support.needs import shared

DAY = {
    "printDate": "2024-05-11",
    "centerLetter": "g",
    "outerLetters": list("aelmpx"),
    "answers": ["megaplex", "game"],
}


@pytest.mark.slow
@pytest.mark.both_databases
def test_the_reference_figures(program):
    assert program.json("bee", "import", shared("inputs/bee-history/by-date.json"))["added"] == 2307
    assert program.json("words", "learn", "real")["word_count"] == 78_916
    result = program.run("bee", "import", shared("inputs/bee-history/days"), "--json", status=1)
    done = json.loads(result.stdout)
    assert (done["added"], done["unchanged"], done["conflicts"]) == (100, 5, ["2023-12-02"])
    assert "hamachi" in result.stderr
    for name, expected in (
        ("scowl", [100, 0, 0.91418, 0.85777]),
        ("english", [100, 0, 0.91344, 0.88117]),
        ("real", [100, 68, 0.99358, 0.99358]),
    ):
        found = program.json("bee", "compare", "--since", "2024-11-25", "--words", name)
        assert [round(value, 5) for value in list(found.values())[:4]] == expected
    accepted = set(program.column("SELECT word FROM bee_history_answers"))
    assert len(accepted & blocked_words()) <= 60


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"outerLetters": list("aelmp")}, "seven letters"),
        ({"outerLetters": list("aelmpp")}, "repeats 'p'"),
        ({"answers": ["megaplex", "plea"]}, "'plea' is too short, or does not fit"),
        ({"answers": ["game"]}, "pangram"),
        ({"printDate": "2024-02-30"}, "not a day"),
        ({"answers": None}, "lacks"),
    ],
)
def test_a_bad_file_is_named_and_the_others_are_stored(lone, write, change, cause):
    write("days/bad.json", json.dumps(DAY | {"printDate": "2024-05-10"} | change))
    write("days/cut.json", "{")
    write("days/good.json", json.dumps(DAY).encode("utf-16"))
    message = lone.run("bee", "import", "days", status=1).stderr
    assert all(part in message for part in ("bad.json", cause, "cut.json is not valid JSON"))
    assert (lone.json("status")["bee_history_day_count"], lone.json("status")["is_healthy"]) == (1, True)


@pytest.mark.both_databases
def test_a_real_day_is_a_record_that_a_list_learns_from(program, write):
    base = write("base.txt", "megaplex\ngleam\nplea\ngage\n")
    program.run("bee", "build", "--words", base)
    for added in (1, 0):
        assert program.json("bee", "import", write("day.json", json.dumps(DAY)))["added"] == added
    assert program.json("bee", "history")["ranks"]["Queen Bee"] == 16
    assert program.json("bee", "show", "gaelmpx")["real_days"] == ["2024-05-11"]
    assert program.json("bee", "word", "game")["real_days"] == ["2024-05-11"]
    compared = program.json("bee", "compare")
    assert (compared["precision"], compared["recall"]) == (1 / 3, 1 / 2)
    assert compared["missing"] == [{"word": "game", "day_count": 1}]

    learned = program.json("words", "learn", "real", "--from", "base")
    assert (learned["added"], learned["dropped"]) == (["game"], ["gage", "gleam"])
    program.run("words", "edit", "real", "--drop", "game", "--add", "gage")
    other = write("day.json", json.dumps(DAY | {"answers": ["megaplex", "game", "gleam"]}))
    assert "by gleam" in program.run("bee", "import", other, status=1).stderr
    program.run("bee", "import", other, "--replace")
    assert program.value("SELECT answers FROM bee_replaced_history") == "game megaplex"
    assert program.json("words", "learn", "real")["added"] == ["gleam"]
    assert program.json("words", "show", "real") == ["gage", "gleam", "megaplex", "plea"]


def test_an_empty_folder_holds_up_no_other_and_learning_takes_no_other_lists_name(lone, write, tmp_path):
    (tmp_path / "empty").mkdir()
    message = lone.run("bee", "import", "empty", write("day.json", json.dumps(DAY)), status=1).stderr
    assert all(part in message for part in ("empty has no JSON file", "Stored 1 real day"))
    assert "--from scowl" in lone.error("words", "learn", "scowl")


@pytest.mark.parametrize(
    ("name", "points"),
    [("game-data.json", [15, 15, 20]), ("saved-page.html", [15, 20]), ("active.json", [20])],
)
def test_the_games_own_files(name, points):
    days = sorted(read_days(shared(f"inputs/as-found/bee-{name}")), key=lambda found: found[0])
    assert ([puzzle.points for _, puzzle in days], str(days[-1][0])) == (points, "2020-03-03")


def test_the_dated_feed_may_have_its_date_in_its_name_alone(write):
    feed = {"center_letter": "g", "outer_letters": "aelmpx", "pangrams": ["megaplex"], "answers": ["game"]}
    [(day, puzzle)] = read_days(Path(write("2024-05-11.json", json.dumps(feed))))
    assert (str(day), puzzle.points) == ("2024-05-11", 16)


@pytest.mark.slow
@pytest.mark.parametrize("item", ["{}", json.dumps(DAY | {"answers": ["x" * 150]})], ids=["tiny", "days"])
def test_a_large_bad_file_is_refused_in_little_memory(write, item):
    path = Path(write("big.json", "[" + ",".join([item] * (28_000_000 // (len(item) + 1))) + "]"))
    tracemalloc.start()
    try:
        assert all(isinstance(found, InputError) for found in read_days(path))
        assert tracemalloc.get_traced_memory()[1] < 200_000_000
    finally:
        tracemalloc.stop()
