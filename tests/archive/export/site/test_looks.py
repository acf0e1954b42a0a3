"""The pages on screens, on paper, inside another page, and to a screen reader."""

import base64
import re
import shutil
import subprocess

import pytest

from tests.support.needs import ROOT, missing
from tests.support.server import serving
from tests.support.visitor import DESKTOP, SMALL_PHONE

pytestmark = pytest.mark.slow

AXE = ROOT / ".tools/node_modules/axe-core/axe.min.js"
PAGES = [
    *("index.html", "credits.html", "progress.html", "boggle/index.html", "grids/index.html"),
    *("bee/index.html#taerind", "bee/today.html", "bee/calendar.html", "bee/records.html"),
    *("sanalouhos/index.html", "sanalouhos/today.html", "sanalouhos/2024-05-10.html", "grids/9x9.html"),
]
PAPERS = {"A4": (8.27, 11.69), "Letter": (8.5, 11), "A5": (5.83, 8.27)}


def open_in_play(visitor, page):
    """With all that it can show on show. Long lists of like things are cut short."""
    visitor.open(page)
    if visitor.all("#hive"):
        visitor.wait_for(visitor("#hive").is_displayed)
        visitor.guess(
            *visitor.run("return puzzle.answers.filter((a, i) => !i || a.isPangram).map((a) => a.word)")
        )
    if visitor.all("#next-hint") and visitor("#next-hint").is_displayed():
        visitor.run("place([5, 6, 7, 8, 9]); giveHint(); giveHint(); tap(20)")
    visitor.unfold()
    if visitor.all("#hive"):
        visitor.wait_for(lambda: visitor.all("#answers li"))
    visitor.run("document.querySelectorAll(':is(figure, li):nth-child(n + 12)').forEach((e) => e.remove())")


@pytest.mark.parametrize("site", ["en", "fi"])
def test_every_page_fits_a_small_phone_and_axe_finds_nothing_serious(visitor, site):
    if not AXE.exists():
        missing("axe-core: npm install --no-save --prefix .tools axe-core@4")
    visitor.resize(*SMALL_PHONE)
    check = """return axe.run({ preload: false, resultTypes: ["violations"], ...arguments[0] })
        .then(({ violations }) => violations.filter(({ impact }) => ["serious", "critical"].includes(impact)))
        .then((found) => found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))"""

    def serious_faults():
        visitor.run(AXE.read_text())
        visitor.prefer("dark")
        in_the_dark = visitor.run(check, {"runOnly": ["color-contrast", "link-in-text-block"]})
        visitor.prefer("light")
        return in_the_dark + visitor.run(check, {})

    for page in [*PAGES, "index.html"]:  # by now Home has progress to show
        open_in_play(visitor, f"{site}/{page}")
        assert visitor.run("return document.documentElement.scrollWidth") <= SMALL_PHONE[0], page
        assert len({link.location["y"] for link in visitor.all("header nav a")}) == 1
        assert visitor.is_in_view("header nav a:last-child")
        assert serious_faults() == [], page
    wins = {
        "bee": "keep({ words: puzzle.answers.map((a) => a.word) })",
        "sanalouhos": "board.shortest.map(place)",
    }
    for game, win in wins.items():
        visitor.open(f"{site}/{game}/today.html")
        visitor.run(win)
        assert visitor("#share").is_displayed()
        assert serious_faults() == [], game


def test_no_count_wraps_or_is_cut_and_the_dash_is_explained(visitor):
    visitor.open("fi/grids/index.html")
    visitor.see("Viiva (–) tarkoittaa")
    visitor.unfold()
    script = """return [...document.querySelectorAll(".digits")].filter((digits) => {
        const lines = digits.getClientRects();
        return lines.length !== 1 || lines[0].left < 0 || lines[0].right > innerWidth;
    })"""
    for width in (320, 500, 660, 810, 1280):
        visitor.resize(width, 800)
        assert visitor.run(script) == []


def test_a_words_path_shows_through_a_cube_and_over_long_tiles(player):
    player.resize(*SMALL_PHONE)
    player.open("en/boggle/index.html")
    player.unfold()
    flat, cube = sorted(player.all(".boggle"), key=lambda card: len(card.get_attribute("data-sides")))
    assert [cell.text for cell in flat.find_elements("css selector", "td:not(.blank)")] == [
        *("St", "A", "R", "E", "D", "Qu", "I", "N")
    ]
    for card, word in ((flat, "stared"), (cube, "master")):
        player.tap(card.find_element("xpath", f".//button[starts-with(., '{word} ')]"))
        cells = card.find_elements("css selector", "[data-step]")
        cells.sort(key=lambda cell: int(cell.get_attribute("data-step")))
        assert "".join(cell.text for cell in cells).lower() == word
    assert len({table.location["y"] for table in cube.find_elements("tag name", "table")}) == 1
    assert player.is_in_view(".layers:has(caption)")
    assert re.sub(r" \(layer \d\)( → )?", "", player(".route").text) == "master"


def printed(visitor, paper, is_sideways):
    """The text of each sheet."""
    if not shutil.which("pdftotext"):
        missing("pdftotext, of poppler-utils")
    options = {"paperWidth": paper[0], "paperHeight": paper[1], "landscape": is_sideways}
    pdf = base64.b64decode(visitor.driver.execute_cdp_cmd("Page.printToPDF", options)["data"])
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]


@pytest.mark.parametrize("page", ["bee/today.html", "bee/index.html#gaemlrt", "sanalouhos/today.html"])
def test_a_puzzle_prints_on_one_sheet_with_no_link_and_a_bees_answers_on_the_next(visitor, page):
    visitor.resize(*DESKTOP)
    visitor.open(f"fi/{page}")
    visitor.wait_for(visitor("#puzzle").is_displayed)
    answers = visitor.run("return $('#hive') ? puzzle.answers.map((answer) => answer.word) : []")
    links = set(visitor.texts("main a, footer a")) - {"Kylän Sanomat"}
    for paper in PAPERS.values():
        for is_sideways in (False, True):
            sheets = printed(visitor, paper, is_sideways)
            assert len(sheets) == (2 if answers else 1)
            assert not set(answers) & set(sheets[0].split())
            assert set(answers) <= set(sheets[-1].split())
            assert not any(link in "".join(sheets) for link in links)


def test_a_page_on_another_origin_embeds_a_game_with_the_documented_snippet(visitor, host):
    [snippet] = re.findall(r"```html\n(.*?)```", (ROOT / "docs/site.md").read_text(), re.DOTALL)
    head = '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
    article = head + snippet.replace("https://example.org/puzzles/", f"{host.url}/fi/")

    def answer(request):
        request.reply(article.replace("bee/today", f"{request.path[1:]}/today"), Content_Type="text/html")

    plays = {"bee": lambda: visitor.tap("#hive button"), "sanalouhos": lambda: visitor.drag(range(5))}
    with serving(answer) as url:
        for game, play in plays.items():
            visitor.driver.get(f"{url}/{game}")
            visitor.driver.switch_to.frame(visitor("iframe"))
            visitor.wait_for(lambda: visitor.run("return document.readyState") == "complete")
            assert not any(visitor(part).is_displayed() for part in ("header", "footer", ".days"))
            play()
            assert visitor.run("return $('#guess')?.value || $('#placed').textContent")
            visitor.unfold()
            is_whole = """const { scrollWidth, scrollHeight, offsetHeight } = document.documentElement;
                return scrollWidth <= innerWidth && scrollHeight <= innerHeight
                    && innerHeight <= offsetHeight + 1"""
            visitor.wait_for(lambda is_whole=is_whole: visitor.run(is_whole), "the frame never fitted")
            visitor.driver.switch_to.default_content()
