"""Each of the editor's jobs, in Chromium."""

from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image
from selenium.webdriver import Keys
from selenium.webdriver.chrome.options import Options

from jobs.sanalouhos.sources.chromium import chromium
from tests.jobs.desk.conftest import COMING, EMPTY, PAST, TODAY, puzzles
from tests.support.desk import running_desk
from tests.support.visitor import Visitor

TABLET = (810, 1080)
OWN_CROSSWORD = """Title: Mine


CAT
ARE
BEN


A1. Pet ~ CAT
A4. Exist ~ ARE
A5. Big clock ~ BEN

D1. Taxi ~ CAB
D2. Live ~ ARE
D3. Two fives ~ TEN
"""


class AtTheDesk(Visitor):
    def enter(self, desk):
        self.base = f"{desk.origin}/"
        self.driver.get(desk.address)
        self.resize(*TABLET)
        self.wait_for_pictures()
        return self

    def wait_for_pictures(self):
        """The month asks for them late, and by then a test may have removed their days."""
        self.run("for (const picture of document.images) picture.loading = 'eager'")
        self.wait_for(lambda: self.run("return [...document.images].every((picture) => picture.complete)"))

    def fill(self, form, **typed):
        self.run(
            "document.querySelector(arguments[0]).closest('details')?.setAttribute('open', '')", _named(form)
        )
        for name, text in typed.items():
            field = self(f'{_named(form)} [name="{name}"]')
            if field.get_attribute("type") == "date":
                self.run("arguments[0].value = arguments[1]", field, str(text))
            else:
                field.clear()
                field.send_keys(str(text))

    def send(self, form, **typed):
        self.fill(form, **typed)
        self.leave(lambda: self(f"{_named(form)} button").send_keys(Keys.ENTER))
        for _ in range(600):
            if self.run("return document.readyState === 'complete' && !document.querySelector('progress')"):
                return
            self.leave(lambda: None)


def _spare_bee(paper):
    day, puzzle = max(puzzles(paper, "bee").items())
    paper.run("bee", "remove", day)
    return puzzle


def _named(form):
    return f'[data-name="{form}"]'


@pytest.fixture(scope="module")
def browser(_chromium):
    options = Options()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with chromium("http://127.0.0.1", options) as driver:
        yield AtTheDesk(driver, "")


@pytest.fixture
def editor(browser, desk):
    browser.driver.get_log("browser")
    yield browser.enter(desk)
    logged = [entry["message"] for entry in browser.driver.get_log("browser") if entry["level"] == "SEVERE"]
    browser.driver.get("about:blank")
    assert logged == []


def test_it_starts_a_paper(browser, lone):
    with running_desk(db=lone.db) as desk:
        editor = browser.enter(desk)
        editor.send("start")
        editor.see("Give the paper's name.", "#fault")
        for game in ("bee", "sanalouhos", "boggle"):
            editor(f"[value={game}]").click()
        editor.send("start", title="The Bugle")
        editor.see("The first four weeks are planned.")
        assert editor.texts("thead th") == ["Crossword 28 days ready"]
        assert editor(".brand").text == "The Bugle"


def test_the_month_shows_each_day_and_what_status_complains_of(editor, paper):
    paper.run("bee", "set", COMING, _spare_bee(paper))
    paper.run("bee", "plan", "--from", PAST - timedelta(5), "--days", 1)
    cells = {}
    for day in (PAST, COMING, EMPTY):
        editor.open(f"month/{day:%Y-%m}")
        cells[day] = editor.texts(f'[data-game=bee][data-day="{day}"] .badge')
    assert ("published" in cells[PAST], "set by hand" in cells[COMING], cells[EMPTY]) == (
        True,
        True,
        ["missing"],
    )
    editor.see(f"puzzle-archive bee plan --from {PAST - timedelta(4)}", "#complaints")
    editor.open(f"month/{COMING:%Y-%m}")
    picture = editor(f'[data-game=crossword][data-day="{COMING}"] img')
    editor.run("arguments[0].scrollIntoView()", picture)
    editor.wait_for(lambda: picture.get_property("naturalWidth"))
    assert editor.run("return document.documentElement.scrollWidth <= innerWidth")
    editor.send("plan", first=EMPTY, days=0)
    editor.see("From 1 to 3,660 days")
    editor.send("plan", days=2)
    assert list(puzzles(paper, "bee"))[-2:] == [str(EMPTY), str(EMPTY + timedelta(1))]


def test_a_proof_has_the_clues_and_the_rarest_answers_first_and_arrows_turn_it(editor, paper):
    editor.open(f"day/{COMING - timedelta(1)}")
    editor.leave(lambda: editor.press(Keys.ARROW_RIGHT))
    clues = paper.rows(f"SELECT answer, clue FROM day_clues WHERE day = '{COMING}'")
    shown = [field.get_attribute("value") for field in editor.all(".clue [name=clue]")]
    assert sorted(zip(editor.texts(".clue label [lang]"), shown, strict=True)) == sorted(
        (answer.upper(), clue) for answer, clue in clues
    )
    known = dict(paper.rows("SELECT word, coalesce(frequency, 0) FROM words"))
    frequencies = [known[word] for word in editor.texts("#bee h3 + .chips label")]
    assert len(frequencies) > 9
    assert frequencies == sorted(frequencies)
    answers = editor.texts("#bee h3 + .chips label")
    assert editor.texts("#bee .starred") == [word for word in answers if len({*word}) == 7] != []


def test_a_coming_day_is_played_on_the_real_page(editor):
    editor.open(f"day/{COMING}")
    word = editor.texts("#bee h3 + .chips label")[-1]
    editor.open(editor("#bee a.button").get_attribute("href").removeprefix(editor.base))
    editor.guess(word)
    editor.wait_for(lambda: word in editor.run("return JSON.stringify(localStorage)"))
    assert all(key.startswith(f"/play/{COMING}/") for key in editor.run("return Object.keys(localStorage)"))


def test_each_change_to_a_coming_day_is_made_and_undone(editor, paper):
    spare = _spare_bee(paper)
    before = puzzles(paper, "bee")
    editor.open(f"day/{COMING}")
    for form, typed in (
        ("veto", {}),
        ("set", {"puzzle": spare}),
        ("move", {"to": EMPTY}),
        ("remove", {}),
    ):
        editor.send(f"bee-{form}", **typed)
        assert puzzles(paper, "bee").get(str(COMING)) != before[str(COMING)]
        editor.send("bee-undo")
        assert puzzles(paper, "bee") == before
    assert paper.rows("SELECT * FROM vetoes") == []
    editor.send("bee-set", puzzle="abc")
    assert editor("#fault").is_displayed()
    editor.wait_for(lambda: editor.run("return document.activeElement.value") == "abc", "no focus came")


def test_a_crossword_is_set_by_a_file_and_a_clue_is_edited_and_kept(editor, paper, write):
    editor.open(f"day/{EMPTY}")
    editor.fill("crossword-set")
    editor("#crossword [name=file]").send_keys(str(write("mine.xd", OWN_CROSSWORD)))
    editor.send("crossword-set")
    editor.fill("crossword-clue-1", clue="Purrer")
    editor("#crossword [name=keep]").click()
    editor.send("crossword-clue-1")
    assert paper.rows(f"SELECT clue FROM day_clues WHERE day = '{EMPTY}' AND lower(answer) = 'cat'") == [
        ("Purrer",)
    ]
    paper.run("config", "set", "crossword.clues", write("clues.csv", "word,clue\nmill,Old building\n"))
    assert paper.json("config")["crossword.kept-clues"] == "cat\tPurrer"


def test_a_change_to_a_published_day_or_a_list_asks_first(editor, paper):
    before = puzzles(paper, "bee")
    editor.open(f"day/{PAST}")
    editor.send("bee-veto")
    promised = editor.texts("#outcome li")
    assert puzzles(paper, "bee") == before
    editor.send("agree")
    assert editor.texts("#outcome li") == promised
    assert f"now has {puzzles(paper, 'bee')[str(PAST)]}" in promised[-1]
    rarest = editor("#bee h3 + .chips label")
    word = rarest.text
    rarest.click()
    editor.send("bee-strike")
    editor.see(f"of {PAST} lost {word}")
    assert paper.json("bee", "daily", PAST, "--check", word)["standing"] == "answer"
    editor.send("agree")
    editor.send("bee-ask", word=word)
    editor.see(f"{word} is refused, as it was dropped by you.")
    editor.send("bee-add")
    editor.send("agree")
    assert paper.json("bee", "daily", PAST, "--check", word)["standing"] != "refused"


def test_the_look_is_previewed_saved_and_published(editor, paper, write, tmp_path):
    logo = BytesIO()
    Image.new("RGB", (40, 40), "red").save(logo, "png")
    editor.open("settings")
    editor.send("settings", **{"site.colour": "reddish", "site.language": "fi"})
    editor.see("Give a colour such as", "#fault")
    editor('[name="site.logo"]').send_keys(str(write("logo.png", logo.getvalue())))
    editor.send("settings", **{"site.colour": "#C8102E"})
    inside = "const page = document.querySelector('iframe').contentDocument.documentElement; return "
    assert editor.run(f"{inside} [page.lang, getComputedStyle(page).getPropertyValue('--honey')]") == [
        "fi",
        "#c8102e",
    ]
    assert paper.json("config")["site.colour"] is None
    editor.send("agree")
    editor.see("Asetukset on tallennettu.")
    assert editor(".brand img").get_property("naturalWidth") == 40
    editor.send("publish")
    assert 'lang="fi"' in (tmp_path / f"site/bee/{TODAY - timedelta(1)}.html").read_text()
