"""A result is a fact, and a streak counts goals."""

from datetime import timedelta

import pytest

from tests.support.paper import labels, statistics
from tests.support.site import clued

pytestmark = pytest.mark.slow

ROWS = [range(start, start + 5) for start in range(0, 30, 5)]
MINI = ["CAB", "ORE", "TEN"]


def figures(played, won, streak, longest):
    names = ("Played", "Goals reached", "Streak", "Longest streak")
    return dict(zip(names, map(str, (played, won, streak, longest)), strict=True))


def win(visitor, paper, day):
    visitor.open(f"bee/{day}.html")
    visitor.guess(*paper.words(day))


def set_crossword(paper, write, day, rows, *options):
    paper.run("crossword", "set", day, write("mini.ipuz", clued(rows)), *options)


def test_a_veto_takes_no_win_and_cuts_no_streak(visitor, paper):
    for _ in range(3):
        win(visitor, paper, paper.today)
        paper.next_day()
    paper.run("bee", "veto", "2027-02-04", "--replace")
    paper.export()
    assert statistics(visitor) == figures(played=3, won=3, streak=3, longest=3)
    assert labels(visitor)["2027-02-04"] == "Eden"
    visitor.open("bee/2027-02-04.html")
    visitor.see("You keep your earlier result: Eden.")


def test_clearing_a_solved_board_keeps_the_win(visitor, paper):
    visitor.open("sanalouhos/today.html")
    visitor.drag(*ROWS)
    visitor.tap("#again")
    visitor.see("30 cells left", "#state")
    assert statistics(visitor, "sanalouhos/index.html") == figures(played=1, won=1, streak=1, longest=1)


def test_a_corrected_crossword_keeps_its_readers_letters(visitor, paper, write):
    set_crossword(paper, write, paper.today, MINI)
    paper.export()
    visitor.open("crossword/today.html")
    visitor.press("cabor")
    set_crossword(paper, write, paper.today, ["CAB", "ORE", "TED"], "--replace")
    paper.export()
    visitor.open("crossword/today.html")
    visitor.see("The editor has corrected this puzzle.", "#notice")
    assert "".join(visitor.texts("#grid b")) == "CABOR"

    set_crossword(paper, write, paper.today, ["SPA", "HUM", "EGO"], "--replace")
    paper.export()
    visitor.open("crossword/today.html")
    visitor.see("The editor has replaced the puzzle", "#notice")
    assert "".join(visitor.texts("#grid b")) == ""


def test_a_streak_needs_the_goal_by_the_next_day(visitor, paper):
    visitor.open("bee/today.html")
    visitor.guess(paper.words()[-1])
    assert statistics(visitor) == figures(played=1, won=0, streak=0, longest=0)
    visitor.see("The goal: Reach the rank Flower.")
    paper.next_day()
    paper.next_day()
    for day in ("2027-02-03", "2027-02-04", "2027-02-05"):
        win(visitor, paper, day)
    assert statistics(visitor) == figures(played=3, won=3, streak=2, longest=2)
    paper.next_day()
    paper.next_day()
    assert statistics(visitor)["Streak"] == "2"
    paper.next_day()
    assert statistics(visitor) == figures(played=3, won=3, streak=0, longest=2)


def test_wrong_letters_make_no_streak_and_only_unrevealed_grids_have_a_time(visitor, paper, write):
    days = ["2027-01-31", "2027-02-01", "2027-02-02", "2027-02-03"]
    grids = [["BAD", "ORE", "WET"], ["SPA", "HUM", "EGO"], ["CAT", "ORE", "WED"], MINI]
    for day, rows in zip(days, grids, strict=True):
        set_crossword(paper, write, day, rows)
    paper.export()
    for day in days:
        visitor.open(f"crossword/{day}.html")
        visitor.press("q")
    assert statistics(visitor, "crossword/calendar.html") == figures(played=4, won=0, streak=0, longest=0)

    for day, rows, seconds in zip(days[2:], grids[2:], (50, 101), strict=True):
        visitor.open(f"crossword/{day}.html")
        keys = "".join(rows)
        script = """solving.record.seconds = arguments[1];
            cursor.goTo(0);
            [...arguments[0]].forEach((letter, cell) => write(cell, letter));
            keepGrid()"""
        visitor.run(script, keys, seconds)
    visitor.open(f"crossword/{days[0]}.html")
    visitor.run("reveal('grid')")
    times = {"Best time": "0:50", "Mean time": "1:16"}
    assert statistics(visitor, "crossword/calendar.html") == figures(4, 2, streak=2, longest=2) | times
    spread = dict(zip(visitor.texts(".spread th"), visitor.texts(".spread th + td"), strict=True))
    assert spread == {"No help": "2", "Some help": "0", "Much help": "1", "Begun": "1"}


def test_the_answers_ask_first_and_then_earn_nothing(player, published):
    words = [answer["word"] for answer in published.json("bee", "daily", "2024-05-11")["answers"]]
    player.open("en/bee/2024-05-11.html")
    player.tap("#answers summary")
    player.see("This ends the game.", "#question")
    assert player.all("#answers li") == []
    player.tap("#question .plain")
    player.guess(words[0])
    score = player("#points").text

    player.tap("#hints summary")
    player.tap("#answers summary")
    player.agree()
    player.see(words[1], "#answers")
    player.guess(*words)
    player.see("no more words count", "#verdict")
    assert player("#points").text == score
    assert player.shared()[4:6] == ["I used the hints.", "I looked at the answers."]


def test_a_game_that_the_answers_have_ended_is_not_offered_again(visitor, paper):
    visitor.open("bee/today.html")
    visitor.guess(paper.words()[-1])
    visitor.unfold()
    visitor.open("index.html")
    visitor.see("Open", ".bee-card .button")


def test_the_link_to_its_answers_does_not_spoil_a_finished_game(visitor, paper):
    win(visitor, paper, paper.today)
    visitor.open("bee/2027-02-03.html#answers")
    assert "No hints." in visitor.shared()
    assert visitor.all("#question[open]") == []


def test_a_day_that_is_filled_in_late_cuts_no_streak(visitor, paper):
    for day in ("2027-02-04", "2027-02-05"):
        paper.run("bee", "remove", day)
    win(visitor, paper, paper.today)
    paper.wait(timedelta(2))
    paper.next_day()
    win(visitor, paper, paper.today)
    paper.run("bee", "plan", "--from", "2027-02-04", "--days", 2)
    paper.export()
    win(visitor, paper, "2027-02-05")
    assert statistics(visitor) == figures(played=3, won=3, streak=3, longest=3)


def test_what_the_last_release_noted_outlasts_a_veto_before_the_next_visit(visitor, paper):
    visitor.open("credits.html")
    visitor.store(f"/#bee/{paper.json('bee', 'daily')['name']}", {"words": paper.words()})
    visitor.store("/#standing/bee/2027-02-03", {"text": "Queen Bee", "isDone": True, "isWon": True})
    paper.run("bee", "veto", "2027-02-03", "--replace")
    paper.export()
    assert statistics(visitor) == figures(played=1, won=1, streak=1, longest=1)
