"""What an archive holds, as its users see it."""

import json
import sqlite3
from contextlib import closing

from tests.support.stand_in import ROW_WORDS

PUBLIC_VIEWS = {
    "bee_puzzles": "word_list, rules, size, name, centre, letters, answer_count, pangram_count, points",
    "bee_answers": "word_list, rules, size, name, word, points, CAST(is_pangram AS int)",
    "bee_words": "word_list, rules, size, word, puzzle_count",
    "bee_days": "word_list, rules, CAST(day AS text), name",
    "bee_day_answers": "word_list, rules, CAST(day AS text), word, points, CAST(is_pangram AS int)",
    "bee_history": "CAST(day AS text), name, centre, letters, answer_count, pangram_count, points",
    "bee_history_answers": "CAST(day AS text), word, points, CAST(is_pangram AS int)",
    "grid_counts": "height, width, kind, exact_count, approximate_count",
    "grid_mirror_counts": "height, width, kind, exact_count, approximate_count",
    "grid_word_counts": "height, width, kind, word_count, exact_count, approximate_count",
    "sanalouhos_boards": "CAST(day AS text), letters, source, CAST(is_confirmed AS int), word_list, "
    "solution_count, stored_solution_count, fewest_words, most_words",
    "sanalouhos_solutions": "CAST(day AS text), number, word_count, words, paths",
    "sanalouhos_words": "CAST(day AS text), word, solution_count",
    "boggle_boards": "word_list, rules, shape, letters, word_count, points",
    "boggle_answers": "word_list, rules, shape, letters, word, points",
}
MINI = """

BAT
ORE
WED


A1. Cave flier ~ BAT
A4. Mine find ~ ORE
A5. Marry ~ WED

D1. Ribbon knot ~ BOW
D2. Exist ~ ARE
D3. Spread hay ~ TED
"""
JOB_RUNS = "SELECT job, substr(CAST(started_at AS text), 1, 19), status, message FROM job_runs ORDER BY id"


def content(program):
    """The rows of every public view, but for the job runs."""
    return {
        name: sorted(map(list, program.rows(f"SELECT {columns} FROM {name}")))
        for name, columns in PUBLIC_VIEWS.items()
    }


def fill(program, folder):
    """A little of everything."""
    (folder / "tiny.txt").write_text("megaplex\ngame\nplea\nquiet\n")
    (folder / "animals.txt").write_text("\n".join(ROW_WORDS), encoding="utf-8")
    program.run("bee", "plan", "--from", "2024-05-11", "--days", 1, "--words", folder / "tiny.txt")
    program.run("sanalouhos", "add", "2024-05-11", "x" * 30, "--words", folder / "animals.txt")
    program.run("sanalouhos", "add", "2024-05-11", *ROW_WORDS[:6], "--words", "animals", "--replace")
    real = {"center": "g", "others": "aelmpx", "solutions": ["megaplex", "game"]}
    later = real | {"solutions": ["megaplex"]}
    (folder / "real.json").write_text(json.dumps({"20240511": real, "20240512": later}))
    program.run("bee", "import", folder / "real.json")
    program.run("grids", "count", 5, "--by-words")
    program.run("grids", "count", 3, "--symmetry", "mirror", "--kind", "all")
    program.run("boggle", "add", "qietaresnlodbump", "--words", "tiny")


def assert_sound(program):
    if program.is_sqlite:
        with closing(sqlite3.connect(program.db)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    else:
        program.execute(
            "CREATE EXTENSION IF NOT EXISTS amcheck",
            "SELECT bt_index_check(indexrelid, true) FROM pg_index JOIN pg_class ON oid = indexrelid "
            "WHERE relnamespace = 'public'::regnamespace",
        )
