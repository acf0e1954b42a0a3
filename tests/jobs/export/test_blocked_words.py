"""No export holds a blocked word, and what is left adds up."""

import json
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from archive import games
from archive.bee import solve
from archive.days import calendars, editions
from archive.db import open_archive
from archive.query import today
from archive.words.blocklist import blocked_words
from jobs.runtime import clock
from tests.support.site import contents, page_of
from tests.support.stand_in import ROW_WORDS

pytestmark = pytest.mark.usefixtures("frozen")

EXPORTS = [
    ("site",),
    *(("answers", "--format", name) for name in ("text", "json")),
    *(("days", "--format", name) for name in ("text", "json", "svg")),
]
BOARD_EXPORTS = [export if export == ("site",) else (*export, "--puzzle", "sanalouhos") for export in EXPORTS]


def exported(program, exports=EXPORTS):
    """The words in each export's files."""
    found = []
    for number, (kind, *options) in enumerate(exports):
        program.run("export", kind, f"out{number}", *options)
        texts = [data for name, data in contents(Path(f"out{number}")).items() if not name.endswith(".png")]
        found.append(set(re.findall(r"\w+", b" ".join(texts).decode(errors="replace").lower())))
    return found


@pytest.fixture
def rude(lone, write):
    lone.run(
        "bee", "set", "2027-02-03", "tadeirs", "--words", write("mine.txt", "tirades\ntits\ntire\nfuckers\n")
    )
    lone.run("boggle", "add", "tits/erxx", "--words", "mine")
    return lone


def test_no_export_holds_one_and_the_totals_agree(rude):
    for words in exported(rude):
        assert ("tire" in words, words & {"tits", "fuckers"}) == (True, set())
    shown = solve("tadeirs", ["tirades", "tire"])
    page = json.loads(page_of(Path("out0/bee/2027-02-03.html")).find(id="day").text)
    assert (page["points"], page["ranks"][-1]["needed"]) == (shown.points, shown.points)
    assert (
        Path("out1/tadeirs.txt").read_text()
        == Path("out0/bee/2027-02-03.txt").read_text()
        == "tirades\ntire\n15\n"
    )
    assert len(Path("out1/ls-7.txt").read_text().split()) == 7
    assert "Puzzles: 7. Answers: 11. Different words: 2." in Path("out0/bee/records.html").read_text()
    assert "1 point<" in Path("out0/boggle/index.html").read_text()
    with open_archive(rude.db).reading() as connection:
        assert today.bee(connection, "2027-02-03", now=clock.now()).puzzle == shown


def test_solving_and_sql_stay_exact_and_the_editor_sees_what_readers_do(rude):
    exported(rude)
    assert (
        rude.json("bee", "show", "tadeirs")["answer_count"]
        == rude.value("SELECT count(*) FROM day_words")
        == 3
    )
    assert rude.json("bee", "daily")["answer_count"] == 2
    assert "tits" not in rude.run("bee", "days", "--json").stdout


@pytest.mark.parametrize(
    "command", [("config", "set", "blocked-words", "show"), ("words", "edit", "mine", "--add", "tits")]
)
def test_the_owner_may_show_one(rude, command):
    exported(rude)
    rude.run(*command)
    assert all("tits" in words for words in exported(rude))


def test_a_file_of_words_names_none(rude, write):
    rude.run("words", "edit", "mine", "--include", write("more.txt", "tits\nrite\n"))
    assert not any("tits" in words for words in exported(rude))


def test_the_days_of_a_removed_list_still_hide_them(rude, write):
    rude.run("words", "add", write("sanat.txt", "kävelty\n"), "--alphabet", "fi")
    rude.run("words", "default", "sanat")
    rude.run("words", "remove", "mine")
    assert not any("tits" in words for words in exported(rude, [EXPORTS[0], EXPORTS[3]]))


@pytest.mark.parametrize(("rows", "is_needed"), [(["vittu", "uttiv"], False), (["vittu"], True)])
def test_a_board_shows_one_only_if_every_solution_needs_it(lone, write, rows, is_needed):
    lone.run(
        "words", "add", write("sanat.txt", "\n".join([*rows, "sambo", *ROW_WORDS[:4]])), "--alphabet", "fi"
    )
    lone.run("sanalouhos", "add", "2024-05-11", "vittu", "sambo", *ROW_WORDS[:4], "--words", "sanat")
    for words in exported(lone, BOARD_EXPORTS):
        assert ("vittu" in words, "sambo" in words) == (is_needed, True)
    assert json.loads(Path("out0/sanalouhos/2024-05-11.json").read_text())["solution_count"] == 1
    assert lone.value("SELECT solution_count FROM sanalouhos_boards") == len(rows)


def test_a_board_loses_the_same_hidden_words_whether_or_not_it_is_solved_again(lone, write):
    words = [*ROW_WORDS, "kio", "kis", "sab", "ongo", "hir", "viu", "kett"]
    lone.run("sanalouhos", "add", "2027-02-03", *ROW_WORDS[:6], "--words", write("own.txt", "\n".join(words)))
    game = games.daily("sanalouhos")
    with open_archive(lone.db).reading() as connection:
        [edition] = editions.exact(connection, calendars.of(connection, game))
    assert {"kio", "kissa"} <= {*edition.stored.words}
    for hidden in combinations(edition.stored.words, 2):
        solved_again = game.amended(edition.stored, {*hidden}, set())
        assert replace(edition, hidden=hidden).day == solved_again


@pytest.mark.parametrize("kind", ["site", "answers", "days"])
def test_an_export_in_a_language_without_a_blocklist_says_so(lone, write, kind):
    lone.run("words", "add", write("ord.txt", "tirades\n"), "--alphabet", "sv")
    lone.run("bee", "daily", "--words", "ord")
    assert "no blocklist" in lone.run("export", kind, "out").stderr


@pytest.mark.slow
def test_the_default_site_holds_none(lone):
    for game in ("bee", "sanalouhos"):
        lone.run(game, "plan", "--from", "2027-01-05", "--days", 30)
    assert blocked_words() & set(lone.column("SELECT word FROM day_words"))
    [words] = exported(lone, [("site",)])
    assert words & blocked_words() == set()
