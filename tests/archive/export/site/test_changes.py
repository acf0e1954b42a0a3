"""A site that changes while a browser keeps its pages, or has them open."""

from datetime import timedelta

import pytest

from tests.support.paper import COME_BACK, labels, statistics
from tests.support.stand_in import ROW_WORDS

pytestmark = pytest.mark.slow

ROWS = [range(start, start + 5) for start in range(0, 30, 5)]


def test_kept_pages_open_the_new_day(visitor, paper):
    pages = ["index.html", "bee/today.html"]
    for page in pages:
        visitor.open(page)
    paper.next_day()
    for page in pages:
        visitor.open(page)
        visitor.see("Feb 4, 2027")
    visitor.open("index.html")
    assert visitor(".bee-card .button").get_attribute("href").endswith("bee/today.html")


def test_an_open_page_opens_the_new_day_on_coming_back(visitor, paper):
    visitor.open("bee/today.html")
    paper.next_day()
    visitor.run(COME_BACK)
    visitor.see("Feb 4, 2027", "h1")


@pytest.mark.parametrize("page", ["today", "2027-02-03"])
def test_a_game_that_is_under_way_only_offers_it(visitor, paper, page):
    visitor.open(f"bee/{page}.html")
    visitor.guess(paper.words()[-1])
    paper.next_day()
    visitor.run(COME_BACK)
    visitor.see("A newer puzzle is out.")
    visitor.see("Feb 3, 2027", "h1")
    visitor.follow("#new-day a")
    visitor.see("Feb 4, 2027", "h1")


@pytest.mark.parametrize("link", [".bee-card .button", "header nav a[href*=bee]"])
def test_home_and_the_menu_open_today_and_offer_an_unfinished_yesterday(visitor, paper, link):
    visitor.open("bee/today.html")
    visitor.guess(paper.words()[-1])
    visitor.open("index.html")
    visitor.see("Continue", ".bee-card .button")
    paper.next_day()
    visitor.open("index.html")
    visitor.see("Feb 4, 2027", ".bee-card")
    visitor.see("Play", ".bee-card .button")
    visitor.follow(link)
    visitor.see("Feb 4, 2027", "h1")
    visitor.see("Yesterday's is unfinished.")
    visitor.follow("#yesterday a")
    visitor.see("Feb 3, 2027", "h1")
    assert len(visitor.all("#found li")) == 1


def test_a_struck_word_is_named_and_every_page_agrees(visitor, paper):
    words = paper.words()
    visitor.open("bee/today.html")
    visitor.guess(*words[:-1])
    visitor.open("bee/2027-02-03.html")
    visitor.open("sanalouhos/today.html")
    visitor.drag(*ROWS)
    for page in ("bee/calendar.html", "index.html"):
        visitor.open(page)
        visitor.see("Garden", "[data-game=bee]")

    paper.run("words", "edit", "few", "--drop", ",".join(words[-2:]))
    paper.run("words", "edit", "kotus", "--drop", ROW_WORDS[1])
    paper.export()
    for page in ("bee/calendar.html", "index.html"):
        visitor.open(page)
        visitor.see("Eden", "[data-game=bee]")
    visitor.see("Solved", "[data-game=sanalouhos]")
    for game, word in (("bee", words[-2]), ("sanalouhos", ROW_WORDS[1])):
        visitor.open(f"{game}/today.html")
        visitor.see(f"The editor no longer accepts: {word}.", "#notice")


def test_a_word_that_is_struck_as_a_new_day_comes_leaves_the_old_page_and_the_lookup(visitor, paper):
    kept, struck = paper.words()[-2:]
    lookup = "bee/index.html#" + paper.json("bee", "daily")["name"]
    visitor.open("bee/2027-02-03.html")
    visitor.guess(kept, struck)
    visitor.open(lookup)
    visitor.see("2 of", "#totals")
    paper.run("words", "edit", "few", "--drop", struck)
    paper.next_day()
    for page in ("bee/2027-02-03.html", lookup):
        visitor.open(page)
        visitor.wait_for(lambda: visitor.texts("#found li > :first-child") == [kept])
    assert all("404" in entry["message"] for entry in visitor.driver.get_log("browser"))


def test_a_notice_stays_in_view_until_it_is_closed(visitor, paper):
    visitor.open("bee/today.html")
    visitor.guess(word := paper.words()[-1])
    paper.run("words", "edit", "few", "--drop", word)
    paper.export()
    for _ in range(2):
        visitor.open("bee/today.html")
        visitor.see(word, "#notice")
    visitor.run("scrollTo(0, 9999)")
    assert visitor.is_in_view("#notice")
    visitor.tap("#close-notice")
    visitor.reload()
    assert not visitor("#notice").text


def test_the_countdown_waits_for_a_puzzle_that_is_due(visitor, paper):
    def countdown():
        visitor.open("bee/2027-02-03.html")
        visitor.tap("#open-result")
        return visitor.wait_for(lambda: visitor("#next-puzzle").text)

    assert countdown() == "The next puzzle comes in 14 h 0 min."
    paper.wait(timedelta(hours=14, minutes=3))
    assert countdown() == "The next puzzle is on its way."


def test_a_player_keeps_the_statistics_of_days_that_have_left_the_site(visitor, paper):
    paper.run("config", "set", "site.days", 2)
    for _ in range(4):
        visitor.open(f"bee/{paper.today}.html")
        visitor.guess(*paper.words())
        paper.next_day()
    assert statistics(visitor) == {"Played": "4", "Goals reached": "4", "Streak": "4", "Longest streak": "4"}
    assert labels(visitor) == {"2027-02-06": "Eden"}


def test_a_veto_is_told(visitor, paper):
    visitor.open("bee/today.html")
    visitor.guess(paper.words()[-1])
    paper.run("bee", "veto", "2027-02-03", "--replace")
    paper.export()
    visitor.open("bee/today.html")
    visitor.see("The editor has replaced the puzzle", "#notice")


def test_a_kept_lookup_does_not_blame_the_connection(visitor, paper):
    visitor.open("bee/index.html")
    paper.run("words", "edit", "few", "--drop", "trained")
    paper.export()
    visitor.open("bee/index.html#taerind")
    visitor.see("words found")
    assert all("404" in entry["message"] for entry in visitor.driver.get_log("browser"))


def test_a_bee_that_comes_back_is_played_anew(visitor, paper, write):
    only_one = ("--days", 1, "--words", write("one.txt", "trained\naaaa\n"), "--min-answers", 2)
    for days in (14, 1100):
        paper.wait(timedelta(days))
        [day] = paper.json("bee", "plan", *only_one)
        assert day["puzzle"] == "adeinrt"
        paper.export()
        visitor.open(f"bee/{paper.today}.html")
        assert visitor.all("#found li") == []
        visitor.guess("trained")
        assert len(visitor.all("#found li")) == 1


def test_the_answers_of_a_board_that_replaces_a_won_one_ask_first(visitor, paper):
    visitor.open("sanalouhos/today.html")
    visitor.drag(*ROWS)
    visitor.see("You solved it!")
    paper.run("sanalouhos", "add", "2027-02-03", *ROW_WORDS[1:], "--replace")
    paper.export()
    visitor.open("sanalouhos/today.html")
    visitor.see("The editor has replaced the puzzle", "#notice")
    visitor.tap("#solutions summary")
    visitor.see("If you look at the answers", "#question")


def test_two_stale_pages_in_one_tab_each_load_again_only_once(visitor):
    """Two embeds of one article share the tab's storage, while their host may go on serving old pages."""
    pages = ["en/bee/today.html", "en/bee/calendar.html"]
    for page in pages:
        visitor.open(page)
        visitor.leave(lambda: visitor.run("reloadOnce('news')"))
    for page in pages:
        visitor.open(page)
        assert visitor.run("return reloadOnce('news')") is False
