"""The pages on screens, on paper, inside another page, and to a screen reader."""

import base64
import re
import shutil
import subprocess

import pytest

from tests.support.axe import open_in_play, serious_faults
from tests.support.needs import ROOT, missing
from tests.support.server import serving
from tests.support.visitor import DESKTOP, SMALL_PHONE

pytestmark = pytest.mark.slow

PAGES = [
    *("index.html", "credits.html", "progress.html", "boggle/index.html", "grids/index.html"),
    *("bee/index.html#taerind", "bee/today.html", "bee/calendar.html", "bee/records.html"),
    *("sanalouhos/index.html", "sanalouhos/today.html", "sanalouhos/2024-05-10.html", "grids/9x9.html"),
    *("boggle/2024-05-11.html", "boggle/today.html", "crossword/today.html", "crossword/2024-05-10.html"),
]
PAPERS = {"A4": (8.27, 11.69), "Letter": (8.5, 11), "A5": (5.83, 8.27)}


@pytest.mark.parametrize("site", ["en", "fi"])
def test_every_page_fits_a_small_phone_and_axe_finds_nothing_serious(visitor, site):
    visitor.resize(*SMALL_PHONE)
    for page in [*PAGES, "index.html"]:  # by now Home has progress to show
        open_in_play(visitor, f"{site}/{page}")
        assert visitor.run("return document.documentElement.scrollWidth") <= SMALL_PHONE[0], page
        assert len({link.location["y"] for link in visitor.all("header nav a")}) == 1

        assert serious_faults(visitor) == [], page
    wins = {
        "bee": "bee.add({ words: bee.puzzle.answers.map((a) => a.word) })",
        "sanalouhos": "board.shortest.map(place)",
        "boggle": "ramble.add({ words: needed })",
        "crossword": "reveal('grid')",
    }
    visitor.run("localStorage.clear()")
    for game, win in wins.items():
        visitor.open(f"{site}/{game}/today.html")
        visitor.tap("#open-how")
        assert serious_faults(visitor) == [], game
        visitor.tap("#how button")
        visitor.run(win)
        assert visitor("#share").is_displayed()
        assert serious_faults(visitor) == [], game


def test_no_count_is_cut_at_any_width_or_text_size_and_the_dash_is_explained(visitor):
    visitor.open("fi/grids/index.html")
    visitor.see("Viiva (–) tarkoittaa")
    visitor.unfold()
    script = """return [...document.querySelectorAll(".digits")].filter((digits) => {
        const [own, cell] = [digits, digits.parentElement].map((part) => part.getBoundingClientRect());
        return own.left < cell.left - 1 || own.right > Math.min(cell.right, arguments[0]) + 1;
    })"""
    for text_size in ("100%", "200%"):
        visitor.run("document.documentElement.style.fontSize = arguments[0]", text_size)
        for width in (320, 500, 801, 932, 1280):
            visitor.resize(width, 800)
            assert visitor.run(script, width) == []


FIRST_SCREENS = {
    "bee/today.html": ("#latest", "#ahead", "#rank-bar", "#hive", "#enter"),
    "sanalouhos/today.html": ("#placed", "#board", "#submit", "#next-hint"),
    "boggle/2024-05-11.html": ("#left", "#state", "#board", "#submit"),
    "boggle/today.html": ("#left", "#state", "#board", "#submit"),
    "crossword/today.html": ("#timer", "#grid", "#clue", "#erase"),
}


@pytest.mark.parametrize("site", ["en", "fi"])
def test_what_a_player_needs_is_on_a_phones_first_screen(visitor, site):
    visitor.resize(360, 640)
    for page, parts in FIRST_SCREENS.items():
        visitor.open(f"{site}/{page}")
        assert [
            part for part in (*parts, "#open-how", "#open-result") if not visitor.is_in_view(part)
        ] == [], page
    visitor.open(f"{site}/bee/calendar.html")
    assert visitor(".month small").value_of_css_property("font-size") == "12px"


def test_how_to_play_opens_on_the_first_visit_alone_and_says_which_forms_count(player):
    player.reads_how_to_play = True
    player.open("en/boggle/today.html")
    player.see("Plurals and other forms of a word count.", "#how")
    player.tap("#how button")
    player.reload()
    assert not player("#how").is_displayed()


def test_a_day_opens_from_a_file(visitor, host):
    for game in ("bee", "sanalouhos", "boggle", "crossword"):
        visitor.leave(lambda game=game: visitor.driver.get((host.root / f"en/{game}/today.html").as_uri()))
        assert "⬜" in visitor.shared()[1]
    assert [entry for entry in visitor.driver.get_log("browser") if "manifest" not in entry["message"]] == []


def test_a_stored_cube_lists_all_its_words_when_asked_and_finds_any(player):
    player.open("en/boggle/index.html")
    player.unfold()
    cube = ".stored:has(caption)"
    assert len(player.all(f"{cube} .words button")) == 60
    total = int(re.sub(r"\D", "", player(f"{cube} .count").text.partition(" of ")[2]))
    player.tap(f"{cube} .show-all")
    assert player.run("return $$(arguments[0]).length", f"{cube} .words button") == total > 60
    player(f"{cube} input").send_keys("Master")
    assert player.texts(f"{cube} .words button")[0] == "master 1"
    player.see("1+ → 1.")


def test_a_words_path_shows_through_a_cube_and_over_long_tiles(player):
    player.resize(*SMALL_PHONE)
    player.open("en/boggle/index.html")
    player.unfold()
    flat, cube = sorted(player.all(".stored"), key=lambda card: len(card.get_attribute("data-sides")))
    assert [cell.text for cell in flat.find_elements("css selector", "td:not(.blank)")] == [
        *("St", "A", "R", "E", "D", "Qu", "I", "N")
    ]
    for card, word in ((flat, "stared"), (cube, "master")):
        card.find_element("tag name", "input").send_keys(word)
        player.tap(card.find_element("xpath", f".//button[starts-with(., '{word} ')]"))
        cells = card.find_elements("css selector", "[data-step]")
        cells.sort(key=lambda cell: int(cell.get_attribute("data-step")))
        assert "".join(cell.text for cell in cells).lower() == word
    assert len({table.location["y"] for table in cube.find_elements("tag name", "table")}) == 1
    assert player.is_in_view(".layers:has(caption)")
    first, second, _ = (table.rect for table in cube.find_elements("tag name", "table"))
    assert second["x"] - first["x"] - first["width"] >= 8
    assert re.sub(r" \(layer \d\)( → )?", "", player(".route").text) == "master"


def printed(visitor, paper, is_sideways):
    """The text of each sheet."""
    if not shutil.which("pdftotext"):
        missing("pdftotext, of poppler-utils")
    options = {"paperWidth": paper[0], "paperHeight": paper[1], "landscape": is_sideways}
    pdf = base64.b64decode(visitor.driver.execute_cdp_cmd("Page.printToPDF", options)["data"])
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]


@pytest.mark.parametrize(
    "page",
    [
        "bee/today.html",
        "bee/index.html#gaemlrt",
        *(f"{game}/today.html" for game in ("sanalouhos", "boggle", "crossword")),
    ],
)
def test_a_puzzle_prints_on_one_sheet_with_no_link_and_a_bees_answers_on_the_next(visitor, page):
    visitor.resize(*DESKTOP)
    visitor.open(f"fi/{page}")
    visitor.wait_for(visitor(".main-board").is_displayed)
    answers = visitor.run("return $('#hive') ? bee.puzzle.answers.map((answer) => answer.word) : []")
    if page == "bee/today.html":
        assert len(printed(visitor, PAPERS["A4"], is_sideways=False)) == 1  # it is still to be played
        visitor.unfold()
    links = set(visitor.texts(".links a, .days a, .source a")) - {"Kylän Sanomat", ""}
    for paper in PAPERS.values():
        for is_sideways in (False, True):
            sheets = printed(visitor, paper, is_sideways)
            assert len(sheets) == (2 if answers else 1)
            assert not set(answers) & set(sheets[0].split())
            assert set(answers) <= set(sheets[-1].split())
            assert not [link for link in links if link in "".join(sheets)]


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
            assert visitor("#on-site").get_attribute("href").startswith(f"{host.url}/fi/{game}/2024-05-")
            visitor.driver.switch_to.default_content()


def test_an_embedded_game_keeps_its_height_when_it_loads_off_the_screen(visitor, host):
    [snippet] = re.findall(r"```html\n(.*?)```", (ROOT / "docs/site.md").read_text(), re.DOTALL)
    article = '<!doctype html><link rel="icon" href="data:,"><p style="height: 9000px"></p>'
    article += snippet.replace("https://example.org/puzzles/", f"{host.url}/fi/")
    with serving(lambda request: request.reply(article, Content_Type="text/html")) as url:
        visitor.driver.get(url.replace("127.0.0.1", "localhost"))
        visitor.wait_for(lambda: visitor("iframe").size["height"] != 700)
        assert visitor("iframe").size["height"] > 500


def test_no_rank_breaks_inside_a_word_on_home(visitor):
    visitor.resize(*SMALL_PHONE)
    broken = """const label = $("[data-game=bee] small");
        return OWN_RANKS.filter((rank) => {
            label.textContent = rank;
            const range = document.createRange();
            range.selectNodeContents(label);
            const lines = range.getClientRects();
            return lines.length > 1 || lines[0].width > label.closest("td").offsetWidth;
        })"""
    for site in ("en", "fi"):
        visitor.open(f"{site}/index.html")
        assert visitor.run(broken) == []


def test_the_page_for_a_missing_address_leads_home(visitor):
    visitor.open("fi/404.html")
    assert serious_faults(visitor) == []
    visitor.follow("main a")
    visitor.see("Päivän pulmat")


def test_no_puzzle_offers_a_reader_json(visitor):
    for page in FIRST_SCREENS:
        visitor.open(f"en/{page}")
        assert visitor.all("main a[href$='.json']") == []


def test_an_iphones_home_screen_asks_for_the_progress_that_it_starts_without(visitor):
    source = {"source": "navigator.standalone = true"}
    script = visitor.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)
    visitor.open("en/index.html")
    visitor.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
    visitor.follow("#bring-progress a")
    visitor.see("home screen")


FOCUS_BEFORE_THE_NEXT_FRAME = """
    $("#how").close();
    return Promise.resolve().then(() => document.activeElement.tagName)"""


def test_a_closed_dialog_gives_up_the_keys_without_waiting_for_a_frame(player):
    player.reads_how_to_play = True
    player.open("en/sanalouhos/today.html")
    assert player("#how").is_displayed()
    assert player.run(FOCUS_BEFORE_THE_NEXT_FRAME) == "BODY"
