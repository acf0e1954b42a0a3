import json
from collections import Counter
from datetime import date
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from archive.days.themes import shipped_themes
from archive.sanalouhos.theming import can_fill
from archive.words import english
from archive.words.blocklist import blocked_words, quiet_words
from tests.support.desk import running_desk
from tests.support.needs import shared

GAMES = ["bee", "sanalouhos", "boggle", "crossword"]
SPACE = "planet orbit comet star moon rocket jupiter saturn mars venus alien crater earth lunar sun sky"


@pytest.mark.parametrize("language", ["en", "fi"])
def test_the_bank_has_enough_clean_themes_that_fill_a_board(language):
    themes = shipped_themes(language)
    everyday = [one.theme for one in themes if one.is_everyday]
    assert len({theme.title for theme in everyday}) == len(everyday) >= 400
    assert min(len(theme.words) for theme in everyday) >= 12
    assert {"christmas", "easter", "winter"} <= {one.name for one in themes}
    assert all(can_fill(one.theme.words) for one in themes)
    hidden = blocked_words(language) | quiet_words(language)
    assert all(hidden.isdisjoint(one.theme.words) for one in themes)
    if language == "en":
        assert {word for theme in everyday for word in theme.words} <= set(english().words)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_game_keeps_a_theme_through_a_veto_a_list_change_and_a_restore(lone, frozen, write, game):
    theme = write("space <b>.txt", SPACE.replace(" ", "\n"))
    days = lone.json(game, "plan", "--days", 3, "--theme", theme)
    assert len({day["puzzle"] for day in days}) == 3
    lone.run(game, "veto", "2027-02-04")
    lone.run("words", "edit", "english", "--drop", "planet,star,moon,rocket")
    lone.run("dump", "state")
    lone.run("--db", "new.db", "restore", "state")
    days = lone.json(game, "days")
    assert days == lone.json("--db", "new.db", game, "days")
    for day in days:
        assert day["theme"] == "space <b>"
        assert {*day["theme_words"]} <= {*SPACE.split()}
        assert len(day["theme_words"]) >= {"bee": 1, "sanalouhos": 4, "boggle": 3, "crossword": 2}[game]
        for word in day["theme_words"]:
            assert lone.json(game, "daily", day["day"], "--check", word)["standing"] == "answer"
    lone.run("config", "set", "site.url", "https://example.org/")
    lone.run("export", "site", "site")
    lone.run("export", "days", "print", "--puzzle", game, "--format", "text")
    assert "space &lt;b&gt;" in Path(f"site/{game}/2027-02-03.html").read_text(encoding="utf-8")
    assert "space &lt;b&gt;" in Path("site/feed.xml").read_text(encoding="utf-8")
    assert "Theme: space <b>" in Path("print/2027-02-03.txt").read_text(encoding="utf-8")
    assert lone.column("SELECT DISTINCT theme FROM days") == ["space <b>"]
    lone.run("backup", "public.db", "--public")
    assert b"asked_theme" not in Path("public.db").read_bytes()


def test_a_bee_has_a_theme_word_as_its_pangram_although_the_list_lacks_it(lone, write):
    [day] = lone.json(
        "bee", "plan", "--days", 1, "--theme", write("a.txt", "Jupiter\nmoon\n"), "--theme-title", "Up"
    )
    assert (day["theme"], "jupiter" in day["pangrams"]) == ("Up", True)


@pytest.mark.parametrize(("word", "is_usual"), [("jupiter", True), ("jukebox", False)])
def test_the_editor_is_told_if_a_theme_takes_a_bee_past_the_usual_bounds(lone, write, word, is_usual):
    result = lone.run("bee", "plan", "--days", 1, "--theme", write("a.txt", word), "--json")
    [day] = json.loads(result.stdout)
    assert (20 <= day["answer_count"] <= 70) == is_usual
    assert (f"has {day['answer_count']} answers" not in result.stderr) == is_usual


@pytest.mark.parametrize("game", GAMES)
def test_a_theme_that_cannot_be_used_says_why_and_changes_no_day(lone, frozen, write, game):
    cause = {
        "bee": "4 letters or more",
        "sanalouhos": "exactly 30",
        "boggle": "It needs 4",
        "crossword": "a clue",
    }
    assert cause[game] in lone.error(game, "plan", "--theme", write("a.txt", "ox\nzzq\n"))
    blocked = min(blocked_words("en"))
    assert f"--add {blocked}" in lone.error(game, "plan", "--theme", write("b.txt", f"moon\n{blocked}\n"))
    assert "christmas" in lone.error(game, "plan", "--theme", "xmas")
    assert lone.rows("SELECT * FROM days") == []


@pytest.mark.both_databases
def test_made_boards_have_themes_and_claim_no_count(program, frozen):
    days = program.json("sanalouhos", "plan", "--days", 7)
    assert len({day["theme"] for day in days} - {None}) == 7
    assert [day["level"] for day in days] == ["medium"] * 3 + ["hard"] * 2 + ["easy"] * 2
    assert all(Counter("".join(day["theme_words"])) == Counter(day["letters"]) for day in days)
    needed = program.column("SELECT word FROM day_words WHERE day = '2027-02-03' AND NOT is_bonus ORDER BY 1")
    assert needed == days[0]["theme_words"]
    program.run("sanalouhos", "veto", "2027-02-04")
    program.run("words", "edit", "english", "--drop", days[2]["theme_words"][0])
    after = program.json("sanalouhos", "days")
    assert [day["theme"] != old["theme"] for day, old in zip(after, days, strict=True)][:3] == [
        False,
        True,
        True,
    ]
    program.run("export", "site", "site")
    assert (
        "This board has"
        not in BeautifulSoup(Path("site/sanalouhos/today.html").read_text(), "html.parser").text
    )
    assert "This board has" not in program.run("sanalouhos", "daily").stdout
    program.run("sanalouhos", "make", "--from", "2027-03-01")
    assert program.json("sanalouhos", "days", "--from", "2027-03-01")[0]["theme"] is None


@pytest.mark.slow
def test_no_theme_comes_again_within_a_year_or_with_the_same_words(lone):
    days = lone.json("sanalouhos", "plan", "--days", 500)
    last = {}
    for day in days:
        when = date.fromisoformat(day["day"])
        assert (when - last.get(day["theme"], date.min)).days > 365
        last[day["theme"]] = when
    assert len({tuple(day["theme_words"]) for day in days}) == 500


def test_a_teachers_words_give_fifty_boards_and_as_a_list_claim_no_count(lone):
    space = shared("inputs/theme-space.txt")
    lone.run("words", "add", space, "--name", "space")
    lone.run("sanalouhos", "plan", "--days", 1, "--words", "space", "--most-solutions", 1)
    assert "Any cover wins." in lone.run("sanalouhos", "daily").stdout
    days = lone.json(
        "sanalouhos", "plan", "--from", "2040-01-01", "--days", 50, "--theme", space, "--words", "english"
    )
    assert len({tuple(day["theme_words"]) for day in days}) == 50


def test_a_theme_with_its_own_clues_gives_a_criss_cross(lone):
    kitchen = shared("inputs/theme-kitchen.csv")
    clues = dict(line.split(",", 1) for line in kitchen.read_text(encoding="utf-8").splitlines()[1:])
    for day in lone.json("crossword", "plan", "--days", 2, "--theme", kitchen):
        assert max(len(day["rows"]), len(day["rows"][0])) <= 15
        assert len(day["entries"]) >= 14
        assert all(clues[entry["answer"].lower()].strip('"') == entry["clue"] for entry in day["entries"])


@pytest.mark.slow
def test_christmas_is_made_at_the_desk(lone):
    lone.run("config", "set", "site.title", "The Bugle")
    with running_desk(db=lone.db) as desk:
        page = desk.page("/day/2040-12-25")
        assert page.select_one("#themes option[value='Deck the halls']")
        page = desk.send(desk.send(page, "theme", theme="Deck the halls"), "agree")
        assert [badge.text for badge in page.select(".badge.theme")] == ["Deck the halls"] * 4
        page = desk.send(
            desk.send(page, "theme", theme="Up there", theme_words=SPACE.replace(" ", ", ")), "agree"
        )
        assert [badge.text for badge in page.select(".badge.theme")] == ["Up there"] * 4
        assert "No such theme" in desk.send(page, "theme", theme="mine.txt").find(id="fault").text


def test_a_theme_word_that_is_struck_later_is_not_laid_again(lone, frozen, write):
    lone.run("words", "add", "english")
    lone.run("words", "edit", "english", "--drop", "weir")
    theme = write("a.txt", "mill\nweir\n")
    [day] = lone.json("boggle", "plan", "--from", "2027-03-01", "--days", 1, "--theme", theme)
    assert day["theme_words"] == ["mill", "weir"]
    assert "keeps mill, which its theme has" in lone.run("words", "edit", "english", "--drop", "mill").stderr
    lone.run("boggle", "veto", "2027-03-01")
    assert lone.json("boggle", "days")[0]["theme_words"] == ["weir"]
