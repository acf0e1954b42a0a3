import json
import random
from functools import partial
from http.server import SimpleHTTPRequestHandler
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from selenium.webdriver.chrome.options import Options
from selenium.webdriver.support.wait import WebDriverWait

from archive.db import open_archive
from archive.query import bee
from jobs.sanalouhos.sources.chromium import chromium
from tests.support.program import Program
from tests.support.server import serving
from tests.support.site import broken_links, contents
from tests.support.stand_in import ROW_WORDS

AWKWARD_NAME = '../<script>alert("x")</script>'
BOARD = "".join(ROW_WORDS[:6])
PAGES = {
    "index": "puzzles from",
    "credits": "SCOWL",
    "bee/index": "words found",
    "bee/records": "Most points",
    "grids/index": "41,752,489,852",
    "grids/9x9": "All 322 grids",
    "boggle/index": "3×3×3",
    "sanalouhos/index": "May 2024",
    "sanalouhos/2024-05-11": "Show a hint",
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def fill(program, folder, words):
    (folder / "finnish.txt").write_text("\n".join(ROW_WORDS))
    program.run("words", "add", folder / "finnish.txt", "--name", "kotus")
    program.run("words", "add", words, "--name", AWKWARD_NAME)
    program.run("bee", "daily", "2024-05-11", "--words", AWKWARD_NAME)
    for day, letters in (("2024-05-11", BOARD), ("2024-06-01", "x" * 30)):
        program.run("sanalouhos", "add", day, letters)
    program.run("boggle", "add", "streaedlp" * 3, "--words", AWKWARD_NAME)
    for side in (5, 13):
        program.run("grids", "count", side)


@pytest.fixture(scope="module")
def published(tmp_path_factory, _chromium):
    """The program, and a browser with the address of its site, under a sub-path."""
    root = tmp_path_factory.mktemp("host")
    program = Program(root / "puzzles.db")
    fill(program, root, "scowl")
    program.run("export", "site", root / "some" / "path")
    options = Options()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with serving(handler=partial(Quiet, directory=root)) as url, chromium(url, options) as driver:
        yield program, driver, f"{url}/some/path/"


class Visitor:
    def __init__(self, program, driver, base):
        self.program, self.driver, self.base = program, driver, base

    def open(self, page):
        self.driver.get("about:blank")
        self.driver.get(self.base + page)

    def __call__(self, selector):
        return self.driver.find_element("css selector", selector)

    def see(self, text, selector="main"):
        WebDriverWait(self.driver, 20, 0.05).until(lambda _: text in self(selector).text)


@pytest.fixture
def visitor(published):
    yield Visitor(*published)
    _, driver, base = published
    assert driver.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in driver.get_log("performance")]
    urls = [
        event["params"]["request"]["url"]
        for event in events
        if event["method"] == "Network.requestWillBeSent"
    ]
    assert all(url.startswith(base) for url in urls if urlsplit(url).scheme.startswith("http"))


def test_look_up_a_puzzle_play_and_reload(visitor):
    shown = visitor.program.json("bee", "show", "tacilno")
    visitor.open("bee/index.html")
    visitor("#letters").send_keys("T, onilca\n")
    visitor.see(f"0 of {shown['points']} points")
    assert visitor.driver.current_url.endswith("#tacilno")
    assert "location" not in visitor.driver.page_source
    for word, verdict in (
        ("location", "Pangram! +15"),
        ("location", "Already"),
        ("coin", "centre"),
        ("tttt", "Not in"),
    ):
        visitor("#guess").send_keys(word + "\n")
        visitor.see(verdict, "#verdict")
    for letter in "COAT":
        visitor.driver.find_element("xpath", f"//*[@id='hive']/button[.='{letter}']").send_keys(" ")
    visitor("#play button:last-child").click()
    visitor.driver.refresh()
    visitor.see("16 of", "#score")
    assert visitor("#rank").text == [rank for rank, points in shown["ranks"].items() if points <= 16][-1]
    hints = visitor.program.json("bee", "hints", "tacilno")
    for name in ("hints", "answers"):
        visitor(f"#{name} summary").click()
    visitor.see("tactical", "#answers")
    assert visitor("#hints tr:last-child").text.split()[1:-1] == list(map(str, hints["by_length"].values()))
    assert visitor("#hints ul").text.lower().split()[::2] == list(hints["by_two_letters"])


def test_bad_letters_and_the_daily_link(visitor):
    visitor.open("bee/index.html#abc")
    visitor.see("7 different letters")
    visitor.open("bee/index.html#gaemxyz")
    visitor.see("no valid puzzle")
    visitor.open("index.html")
    visitor.see(AWKWARD_NAME)
    visitor(".button").click()
    visitor.see("0 of")
    assert visitor.driver.current_url.endswith(visitor.program.value("SELECT name FROM bee_days"))


@pytest.mark.slow
def test_the_site_agrees_with_bee_show(visitor):
    rng = random.Random(1)
    names = rng.sample(visitor.program.column("SELECT name FROM bee_puzzles ORDER BY name"), 200)
    names += ["".join(rng.sample("abcdefghilmnoprstuy", 7)) for _ in range(30)]
    visitor.open("bee/index.html")
    with open_archive(visitor.program.db).reading() as connection:
        for name in names:
            shown = bee.show(connection, name)
            loaded = visitor.driver.execute_script("return loadPuzzle(puzzleName(arguments[0]))", name)
            assert (loaded["name"], loaded["points"], loaded["isValid"]) == (
                shown.name,
                shown.points,
                shown.is_valid,
            )
            assert [(a["word"], a["points"], a["isPangram"]) for a in loaded["answers"]] == [
                (a.word, a.points, a.is_pangram) for a in shown.answers
            ]
            assert {rank["rank"]: rank["needed"] for rank in loaded["ranks"]} == shown.ranks


def test_sanalouhos_spoils_nothing_until_clicked(visitor):
    visitor.open("sanalouhos/index.html")
    visitor("a[aria-label='2024-05-11']").click()
    visitor.see("Show a hint")
    assert not any(spoiler in visitor("main").text.lower() for spoiler in ("6 words", "bongo"))
    visitor("#next-hint").click()
    assert visitor("#hints").text == "The shortest solution has 6 words."
    for word, verdict in (("Pöllö", "Yes: pöllö"), ("constructor", "No: constructor")):
        visitor("#word").clear()
        visitor("#word").send_keys(word + "\n")
        visitor.see(verdict)
    visitor("#solutions summary").click()
    visitor.see("bongo, hirvi")
    assert visitor("#solutions svg").is_displayed()


@pytest.mark.parametrize("page", PAGES)
def test_a_page_fits_a_phone(visitor, page):
    screen = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    visitor.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    visitor.open(f"{page}.html#tacilno")
    visitor.see(PAGES[page])
    visitor.driver.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert visitor.driver.execute_script("return document.documentElement.scrollWidth") <= 360


@pytest.mark.slow
def test_both_databases_give_the_same_bytes_and_a_rerun_writes_only_changes(
    new_program, small_list, tmp_path
):
    for database in ("postgresql", "sqlite"):
        program = new_program(database)
        fill(program, tmp_path, small_list)
        program.run("export", "site", database)
    site = contents(tmp_path / "sqlite")
    assert site == contents(tmp_path / "postgresql")
    assert broken_links(tmp_path / "sqlite") == []
    assert not any(b"<script>alert" in data or str(tmp_path).encode() in data for data in site.values())
    assert program.json("export", "site", "sqlite")["written"] == 0
    program.run("sanalouhos", "add", "2024-06-02", BOARD)
    assert "files written" in program.run("schedule", "--once", "--jobs", "export", "--site", "sqlite").stderr


def test_an_empty_section_names_its_command(program, tmp_path):
    program.run("upgrade")
    program.run("export", "site", "site")
    assert broken_links(tmp_path / "site") == []
    for section, command in (
        ("bee", "build"),
        ("sanalouhos", "fetch"),
        ("grids", "build"),
        ("boggle", "boggle add"),
    ):
        page = BeautifulSoup((tmp_path / "site" / section / "index.html").read_text(), "html.parser")
        assert command in page.code.text
