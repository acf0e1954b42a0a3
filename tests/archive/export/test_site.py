import base64
import random
import re
import time

import pytest
from bs4 import BeautifulSoup
from selenium.webdriver import Keys

from archive.db import open_archive
from archive.export.folder import MANIFEST
from archive.query import bee
from tests.support.site import broken_links, contents
from tests.support.visitor import AWKWARD_NAME, BOARD, DESKTOP, PHONE, fill

pytestmark = pytest.mark.slow

PAGES = {
    "index": "puzzles from",
    "credits": "SCOWL",
    "bee/index": "words found",
    "bee/2024-05-11": "words found",
    "bee/calendar": "May 2024",
    "bee/records": "Most points",
    "grids/index": "41,752,489,852",
    "grids/9x9": "All 322 grids",
    "boggle/index": "3×3×3",
    "sanalouhos/index": "May 2024",
    "sanalouhos/2024-05-11": "Show a hint",
}


def test_look_up_a_puzzle_play_and_reload(visitor):
    shown = visitor.program.json("bee", "show", "tacilno")
    visitor.open("bee/index.html")
    visitor("#letters").send_keys("T, onilca", Keys.ENTER)
    visitor.see(f"0 of {shown['points']} points")
    assert visitor.driver.current_url.endswith("#tacilno")
    assert "location" not in visitor.driver.page_source
    for word, verdict in (
        ("location", "Pangram! +15"),
        ("location", "Already"),
        ("coin", "centre"),
        ("tttt", "Not in"),
    ):
        visitor("#guess").send_keys(word, Keys.ENTER)
        visitor.see(verdict, "#verdict")
    for letter in "COAT":
        visitor.driver.find_element("xpath", f"//*[@id='hive']/button[.='{letter}']").send_keys(" ")
    visitor("#enter").click()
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
    visitor.open("bee/index.html#%E4")
    visitor.see("names no puzzle")
    visitor.open("bee/index.html#gaemxyz")
    visitor.see("no valid puzzle")
    visitor.open("index.html")
    visitor.see(AWKWARD_NAME)
    assert [figure.text for figure in visitor.all(".figure")][1::2] == ["1", "1"]
    visitor(".button").click()
    visitor.see("0 of")
    assert visitor.driver.title.startswith("Spelling Bee 2024-05-12")
    assert not visitor.all("[rel=next]")
    visitor("[rel=prev]").click()
    visitor.see("2024-05-11", "h1")
    visitor(".days > a").click()
    assert [link.text for link in visitor.all(".month a")] == ["10", "11", "12"]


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
        visitor("#word").send_keys(word, Keys.ENTER)
        visitor.see(verdict)
    visitor("#solutions summary").click()
    visitor.see("bongo, hirvi")
    assert visitor("#solutions svg").is_displayed()


@pytest.mark.parametrize("page", PAGES)
def test_a_page_fits_a_phone(visitor, page):
    visitor.resize(360, 700)
    visitor.open(f"{page}.html#tacilno")
    visitor.see(PAGES[page])
    visitor.driver.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert visitor.driver.execute_script("return document.documentElement.scrollWidth") <= 360
    unnamed = "[...document.querySelectorAll('a, button, input')]"
    unnamed += ".filter(e => !(e.textContent || e.ariaLabel || e.labels[0]))"
    assert visitor.driver.execute_script(f"return {unnamed}") == []


def test_both_databases_give_the_same_bytes_and_a_rerun_writes_only_changes(
    new_program, small_list, tmp_path
):
    for database in ("postgresql", "sqlite"):
        program = new_program(database)
        fill(program, tmp_path, small_list)
        program.run("export", "site", database)
    site = contents(tmp_path / "sqlite")
    assert site | {MANIFEST: ""} == contents(tmp_path / "postgresql") | {MANIFEST: ""}  # it names its archive
    assert broken_links(tmp_path / "sqlite") == []
    assert not any(b"<script>alert" in data or str(tmp_path).encode() in data for data in site.values())
    assert not any("2999" in name or b"2999-" in data for name, data in site.items())
    assert program.json("export", "site", "sqlite")["written"] == 0
    program.run("sanalouhos", "add", "2024-06-02", BOARD)
    assert (
        "4 files written" in program.run("schedule", "--once", "--jobs", "export", "--site", "sqlite").stderr
    )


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


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_a_day_is_played_to_a_new_rank_by_keys_and_clicks(visitor, screen):
    shown = visitor.program.json("bee", "daily", "2024-05-11")
    first, second, *_ = sorted(shown["answers"], key=lambda answer: -answer["points"])
    visitor.resize(*screen)
    visitor.open("bee/2024-05-11.html")
    assert all(map(visitor.is_in_view, ("#guess", "#hive", "#enter")))
    assert re.search(r"\d+ more points? for Good Start", visitor("#totals").text)
    visitor.press(Keys.ENTER)
    assert (visitor("#rank").text, visitor("#verdict").text) == ("Beginner", "")
    visitor.press(first["word"], Keys.ENTER)
    buttons = {button.text.lower(): button for button in visitor.all("#hive button")}
    for letter in second["word"]:
        buttons[letter].click()
    visitor.press(Keys.ENTER)
    points = first["points"] + second["points"]
    visitor.see(f"{points} of", "#score")
    assert (
        visitor("#rank").text
        == [rank for rank, needed in shown["ranks"].items() if needed <= points][-1]
        != "Beginner"
    )


def test_the_whole_centre_hexagon_takes_a_click(visitor):
    visitor.open("bee/index.html#tacilno")
    visitor.see("words found")
    centre, actions = visitor("#hive button"), visitor.act()
    width, height = centre.size["width"], centre.size["height"]
    for x, y in [(0.46, 0), (-0.46, 0), (0.22, 0.45), (-0.22, -0.45), (0.33, 0.24), (-0.33, 0.24)]:
        actions.move_to_element_with_offset(centre, x * width, y * height).click()
    actions.perform()
    assert visitor("#guess").get_property("value") == "tttttt"


def test_released_progress_is_kept_and_no_rank_is_free(visitor):
    visitor.open("bee/index.html#xaemyzq")
    visitor.see("0 of", "#score")
    assert visitor("#rank").text == "Beginner"
    visitor.driver.execute_script("""localStorage["bee/an/old list/online/tacilno"] = '["location"]'""")
    visitor.driver.execute_script("window.fetch = () => new Promise(() => {}); location.hash = 'tacilno'")
    visitor.see("Loading")
    visitor.driver.refresh()
    visitor.see("15 of", "#score")


def test_a_day_prints_on_two_sheets(visitor):
    visitor.open("bee/2024-05-11.html")
    assert len(re.findall(rb"/Type /Page\b", base64.b64decode(visitor.driver.print_page()))) == 2


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_a_board_is_solved_by_drag_taps_and_keys(visitor, screen):
    drag = visitor.drag
    visitor.resize(*screen)
    visitor.open("sanalouhos/2024-05-11.html")
    cells = visitor.all("#board button")
    drag(0, 1, 6)
    visitor.see("KIO is placed", "#state")
    cells[1].click()
    visitor.see("30 cells left", "#state")
    drag(4, 3, 2, 1, 0)
    drag(5, 6, 7)
    visitor.see("not in the word list", "#state")
    for cell in (5, 6, 7, 8, 9, 9):
        cells[cell].click()
    visitor.press(Keys.DOWN, *[Keys.LEFT] * 4, *[Keys.SPACE, Keys.RIGHT] * 5, Keys.ENTER)
    visitor.driver.refresh()
    visitor.see("15 cells left", "#state")
    for start in (15, 20, 25):
        drag(*range(start, start + 5))
    visitor.see("Solved with 6 words", "#state")
    visitor.open("sanalouhos/index.html")
    labels = [link.get_attribute("aria-label") for link in visitor.all(".month a")]
    assert labels == ["2024-06-01, no solution", "2024-05-11, solved"]


def test_hints_mark_their_cell_and_a_double_tap_gives_one(visitor):
    visitor.resize(*PHONE)
    visitor.open("sanalouhos/2024-05-11.html")
    visitor.see("2 solutions")
    visitor.act().double_click(visitor("#next-hint")).perform()
    assert (len(visitor.all("#hints li")), visitor("#next-hint").text) == (
        1,
        "Show a hint: where a word starts",
    )
    time.sleep(0.5)
    visitor("#next-hint").click()
    visitor.driver.refresh()
    assert len(visitor.all("#hints li")) == 2
    visitor("#word").send_keys("kettu", Keys.ENTER)
    visitor.driver.execute_script("arguments[0].scrollIntoView(false)", visitor("#verdict button"))
    visitor("#verdict button").click()
    visitor.see("KETTU is placed", "#state")
    assert visitor.is_in_view("#board [data-hinted]")
    loaded = "return performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"
    assert visitor.driver.execute_script(loaded) < 300_000


def test_no_count_is_cut_at_any_width(visitor):
    visitor.open("grids/index.html")
    for heading in ("By number of words", "left–right"):
        visitor.see(heading)
    for width in (320, 500, 660, 800, 1280):
        visitor.resize(width, 800)
        edges = (
            "return [...document.querySelectorAll('.counts td')].map(td => td.getBoundingClientRect().right)"
        )
        assert max(visitor.driver.execute_script(edges)) <= width


def test_a_boggle_word_shows_its_path(visitor):
    visitor.open("boggle/index.html")
    visitor.see("Layer 3")
    visitor("summary").click()
    word = visitor(".words button")
    word.click()
    steps = sorted(
        (int(cell.get_attribute("data-step")), cell.text.lower()) for cell in visitor.all("[data-step]")
    )
    assert "".join(letter for _, letter in steps) == word.text.split()[0]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast(visitor, scheme):
    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        linear = [part / 12.92 if part < 0.04 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.05 + sum(
            weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True)
        )

    script = """const behind = (e) => {
        const colour = getComputedStyle(e).backgroundColor;
        return colour.startsWith("rgba") ? behind(e.parentElement) : colour;
    };
    const all = [...document.querySelectorAll("body :not(svg *, progress)")];
    return [...new Set(all.map(e => getComputedStyle(e).color + "|" + behind(e)))]"""
    visitor.driver.execute_cdp_cmd(
        "Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
    )
    for page in ("index", "bee/2024-05-11", "sanalouhos/2024-05-11", "sanalouhos/index"):
        visitor.open(f"{page}.html")
        for pair in visitor.driver.execute_script(script):
            darker, lighter = sorted(map(luminance, pair.split("|")))
            assert lighter / darker >= 4.5, (page, pair)


def test_the_rest_is_exported_without_a_bee_and_follows_the_list(lone, write, tmp_path):
    lone.run("bee", "build", "--words", write("mine.txt", "megaplex\nlump\nbump\n"), "--rules", "riddler")
    lone.run("boggle", "add", "qietaresnlodbump", "--words", "mine")
    assert "no Bee puzzles to look up" in lone.run("export", "site", "site").stderr
    lone.run("words", "edit", "mine", "--drop", "lump", "--add", "mole")
    lone.run("schedule", "--once", "--jobs", "export", "--site", "site", "--rules", "riddler")
    assert re.findall(r"<button>(\w+)", (tmp_path / "site/boggle/index.html").read_text()) == ["bump", "mole"]
    assert 'href="bee/index.html#' in (tmp_path / "site/index.html").read_text()


def test_a_second_tab_loses_no_progress_and_the_calendar_sees_it_on_the_way_back(visitor):
    visitor.open("sanalouhos/2024-05-11.html")
    first = visitor.driver.current_window_handle
    visitor.driver.switch_to.new_window("tab")
    visitor.open("sanalouhos/index.html")
    visitor("a[aria-label='2024-05-11']").click()
    for start in range(0, 30, 5):
        visitor.drag(*range(start, start + 5))
    visitor.driver.back()
    visitor.see("11", "a.solved")
    visitor.driver.close()
    visitor.driver.switch_to.window(first)
    visitor("#next-hint").click()
    visitor.driver.refresh()
    visitor.see("Solved", "#state")


def test_a_stray_tap_a_swipe_and_enter_after_a_button_do_no_harm(visitor):
    visitor.open("sanalouhos/2024-05-11.html")
    cells = visitor.all("#board button")
    cells[5].click()
    visitor.drag(0, 1, 2, 3, 4)
    visitor.drag(1, 6)
    visitor.see("25 cells left", "#state")
    for cell in (5, 6, 7, 8, 9, 14):
        cells[cell].click()
    visitor("#undo").click()
    visitor.press(Keys.ENTER)
    visitor.see("20 cells left", "#state")


def test_a_phone_shows_what_is_wrong_with_typed_letters(visitor):
    visitor.resize(*PHONE)
    visitor.open("bee/index.html#tacilno")
    visitor.see("words found")
    visitor("#letters").send_keys("x", Keys.ENTER)
    visitor.see("7 different letters")
    assert visitor.is_in_view("#mistake")
