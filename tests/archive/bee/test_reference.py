"""Every reference figure, read back from the database's public views and from the exported files."""

import hashlib
import json
import shutil

import pytest

from archive.bee import RULES
from archive.bee.generate import Hives
from archive.words import scowl
from tests.support.needs import REFERENCE, shared

pytestmark = pytest.mark.both_databases


def stored_figures(program, rules, folder):
    chosen = f"WHERE rules = '{rules}' AND size = 7"

    def best(view, key, column):
        return dict(program.rows(f"SELECT {key}, {column} FROM {view} {chosen} ORDER BY 2 DESC, 1 LIMIT 3"))

    def puzzles(condition):
        return program.value(f"SELECT count(*) FROM bee_puzzles {chosen} AND {condition}")

    [totals] = program.rows(f"SELECT count(*), sum(points) FROM bee_answers {chosen}")
    assert [totals] == program.rows(f"SELECT sum(answer_count), sum(points) FROM bee_puzzles {chosen}")
    longest = program.value(f"SELECT max(length(word)) FROM bee_words {chosen}")
    longest_words = program.column(f"SELECT word FROM bee_words {chosen} AND length(word) = {longest}")
    by_size = f"SELECT size, count(*) FROM bee_puzzles WHERE rules = '{rules}' GROUP BY size"
    return {
        "puzzle_count": puzzles("true"),
        "answer_count": totals[0],
        "points": totals[1],
        "most_points": best("bee_puzzles", "name", "points"),
        "most_answers": best("bee_puzzles", "name", "answer_count"),
        "most_popular_words": best("bee_words", "word", "puzzle_count"),
        "words_in_one_puzzle": program.value(f"SELECT count(*) FROM bee_words {chosen} AND puzzle_count = 1"),
        "answer_files_sha256": exported_digest(program, rules, folder),
        "puzzles_with_10_answers": puzzles("answer_count = 10"),
        "puzzles_with_12_points": puzzles("points = 12"),
        "longest_answer": longest,
        "puzzles_with_a_longest_answer": program.value(
            f"SELECT count(DISTINCT name) FROM bee_answers {chosen} AND word IN ({str(longest_words)[1:-1]})"
        ),
        "puzzle_count_by_size": {str(size): dict(program.rows(by_size)).get(size, 0) for size in range(3, 7)},
    }


def exported_digest(program, rules, folder):
    program.run("export", "answers", folder, "--rules", rules)
    names = (folder / "ls-7.txt").read_text().split()
    assert names == sorted(names)
    digest = hashlib.sha256(b"".join((folder / f"{name}.txt").read_bytes() for name in names)).hexdigest()
    shutil.rmtree(folder)
    return digest


@pytest.mark.slow
@pytest.mark.parametrize("name", ["enable1", "american-english"])
def test_reference_figures(program, name, tmp_path):
    reference = json.loads((REFERENCE / "bee.json").read_text())[name]
    assert program.json("words", "add", shared(f"words/{name}.txt"))["word_count"] == reference.pop(
        "word_count"
    )
    program.run("config", "set", "blocked-words", "show")
    for rules, expected in reference.items():
        for size in [7, *expected.get("puzzle_count_by_size", ())]:
            program.run("bee", "build", "--words", name, "--rules", rules, "--size", size)
        figures = stored_figures(program, rules, tmp_path / rules)
        assert {key: figures[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("rules", "totals"),
    [
        ("online", (64_183, 5_677_994, 29_149_901)),
        ("riddler", (32_235, 2_019_791, 10_112_780)),
        ("print", (61_477, 4_227_974, 4_460_842)),
    ],
)
def test_the_totals_of_the_bundled_list(rules, totals):
    """Puzzles, answers and points, as a plain count over sets of letters gives them."""
    puzzles = Hives(scowl(), 7).puzzles(RULES[rules])
    assert (len(puzzles.name), puzzles.answer_count.sum(), puzzles.points.sum()) == totals
