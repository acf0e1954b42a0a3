"""A site that changes while a browser keeps its pages, or has them open."""

import os
import time
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest

from tests.support.server import serving
from tests.support.stand_in import ROW_WORDS
from tests.support.visitor import StaticFiles

pytestmark = pytest.mark.slow

ROWS = [range(start, start + 5) for start in range(0, 30, 5)]
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


class CachedFiles(StaticFiles):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=7200")
        super().end_headers()


@pytest.fixture
def paper(visitor, finnish, frozen, small_list, tmp_path):
    """Its host lets browsers keep every file for two hours."""
    finnish.run("config", "set", "time-zone", "UTC")
    finnish.run("bee", "plan", "--days", 2, "--words", small_list)
    finnish.run("sanalouhos", "add", "2027-02-03", *ROW_WORDS[:6])
    stamps = iter(range(int(time.time()) - 1000, int(time.time())))

    def export():
        finnish.run("export", "site", "site")
        stamp = next(stamps)  # the host tells a changed file by whole seconds
        for path in (tmp_path / "site").rglob("*"):
            os.utime(path, (stamp, stamp))

    def next_day():
        frozen.now += timedelta(1)
        export()

    export()
    words = [answer["word"] for answer in finnish.json("bee", "daily")["answers"]]
    with serving(handler=partial(CachedFiles, directory=tmp_path / "site")) as url:
        own, visitor.base = visitor.base, url.replace("127.0.0.1", "localhost") + "/"
        yield SimpleNamespace(run=finnish.run, export=export, next_day=next_day, words=words)
        visitor.base = own


def shows(visitor, text, selector="main"):
    """The page may load itself again meanwhile."""
    script = "return document.querySelector(arguments[0])?.innerText ?? ''"
    visitor.wait_for(lambda: text in visitor.run(script, selector), f"{selector} never showed {text}")


def test_kept_pages_open_the_new_day(visitor, paper):
    pages = ["index.html", "bee/today.html"]
    for page in pages:
        visitor.open(page)
    paper.next_day()
    for page in pages:
        visitor.open(page)
        shows(visitor, "Feb 4, 2027")
    visitor.open("index.html")
    assert visitor(".bee-card .button").get_attribute("href").endswith("bee/today.html")


def test_an_open_page_opens_the_new_day_on_coming_back(visitor, paper):
    visitor.open("bee/today.html")
    paper.next_day()
    visitor.run(COME_BACK)
    shows(visitor, "Feb 4, 2027", "h1")


@pytest.mark.parametrize("page", ["today", "2027-02-03"])
def test_a_game_that_is_under_way_only_offers_it(visitor, paper, page):
    visitor.open(f"bee/{page}.html")
    visitor.guess(paper.words[0])
    paper.next_day()
    visitor.run(COME_BACK)
    visitor.see("A newer puzzle is out.")
    visitor.see("Feb 3, 2027", "h1")
    visitor.follow("#new-day a")
    visitor.see("Feb 4, 2027", "h1")


def test_a_struck_word_is_named_and_every_page_agrees(visitor, paper):
    visitor.open("bee/today.html")
    visitor.guess(*paper.words[:-1])
    visitor.open("bee/2027-02-03.html")
    visitor.open("sanalouhos/today.html")
    visitor.drag(*ROWS)
    for page in ("bee/calendar.html", "index.html"):
        visitor.open(page)
        shows(visitor, "Genius", "[data-game=bee]")
    shows(visitor, "Solved", "[data-game=sanalouhos]")

    paper.run("words", "edit", "small", "--drop", paper.words[-1] + "," + paper.words[0])
    paper.run("words", "edit", "kotus", "--drop", ROW_WORDS[1])
    paper.export()
    for page in ("bee/calendar.html", "index.html"):
        visitor.open(page)
        shows(visitor, "Queen Bee", "[data-game=bee]")
    shows(visitor, "Begun", "[data-game=sanalouhos]")
    for game, word in (("bee", paper.words[0]), ("sanalouhos", ROW_WORDS[1])):
        visitor.open(f"{game}/today.html")
        shows(visitor, f"The editor no longer accepts: {word}.", "#notice")


def test_a_veto_is_told(visitor, paper):
    visitor.open("bee/today.html")
    visitor.guess(paper.words[0])
    paper.run("bee", "veto", "2027-02-03", "--replace")
    paper.export()
    visitor.open("bee/today.html")
    shows(visitor, "The editor has replaced the puzzle", "#notice")


def test_a_kept_lookup_does_not_blame_the_connection(visitor, paper):
    visitor.open("bee/index.html")
    paper.run("words", "edit", "small", "--drop", "trained")
    paper.export()
    visitor.open("bee/index.html#taerind")
    shows(visitor, "words found")
    assert all("404" in entry["message"] for entry in visitor.driver.get_log("browser"))


def test_an_owner_who_saw_only_the_light_theme_cannot_break_the_dark_one(visitor, paper, write):
    logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20"><rect width="90" height="20"/></svg>'
    paper.run("config", "set", "site.logo", write("logo.svg", logo))
    paper.run("config", "set", "site.title", "Kylälehden pulmat")
    paper.run("config", "set", "site.home", "https://www.example.org/")
    paper.export()
    visitor.prefer("dark")
    visitor.open("credits.html")
    assert visitor("body").value_of_css_property("background-color") == "rgba(23, 23, 21, 1)"
    assert visitor(".brand img").value_of_css_property("background-color") == "rgba(255, 255, 255, 1)"
    assert visitor.run(
        "const name = document.querySelector('.brand span'); return name.scrollWidth <= name.clientWidth"
    )
    assert visitor("header .back").get_attribute("href") == "https://www.example.org/"

    paper.run("config", "set", "site.style", write("own.css", ":root { --page: #fff1e5; --link: #003580 }"))
    paper.export()
    visitor.open("progress.html")
    colours = [visitor("body").value_of_css_property(name) for name in ("background-color", "color")]
    visitor.prefer("light")
    assert colours == ["rgba(255, 241, 229, 1)", "rgba(31, 30, 27, 1)"]
