import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support.program import Program
from tests.support.server import serving
from tests.support.site import clued_ipuz
from tests.support.visitor import DESKTOP, SIDEWAYS

pytestmark = pytest.mark.slow

MINI, LARGE = "en/crossword/today.html", "en/crossword/2024-05-10.html"


@pytest.fixture
def mini(published):
    return published.json("crossword", "days", "--from", "2024-05-11", "--days", 1)[0]


@pytest.fixture(scope="module")
def _large_grids(host):
    program = Program(host.root / "grids.db")
    for side in (15, 21):
        file = host.root / f"{side}.ipuz"
        file.write_text(clued_ipuz(side, "A clue that goes on and on, " * 6))
        program.run("crossword", "set", f"2024-05-{side}", file)
    program.run("export", "site", host.root / "grids")


def is_uncovered(visitor, selector):
    script = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
        return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height - 2))"""
    return visitor.run(script, visitor(selector))


def does_the_timer_rest(visitor):
    before = visitor.texts("#timer")
    visitor.run("return new Promise((done) => setTimeout(done, 1200))")
    return visitor.texts("#timer") == before


def letters(visitor):
    return "".join(text or "." for text in visitor.texts("#grid b"))


def test_a_mini_is_solved_on_a_phone_with_the_clue_above_the_keys(player, mini):
    player.open(MINI)
    across = [entry for entry in mini["entries"] if entry["direction"] == "across"]
    for place, entry in enumerate(across):
        assert player("#clue").text == f"{entry['number']} Across {entry['clue']}"
        assert all(map(player.is_in_view, ("#grid", "#clue", "#erase")))
        for letter in entry["answer"]:
            player.tap(f"#keys [data-letter={letter}]")
        if place == 1:
            player.reload()
    player.see("The grid is done!")
    assert player.shared()[3] == "No hints."
    player.wait_for(lambda: player.texts("#statistics dd")[:3] == ["1", "1", "0"])  # its day is long past


def test_the_usual_keys_move_turn_and_erase(player):
    player.resize(*DESKTOP)
    player.open(LARGE)
    player.press("ab", Keys.BACKSPACE, Keys.ARROW_RIGHT, "c", Keys.ARROW_RIGHT, " ")
    assert letters(player).startswith("A.C.")
    player.see("3 Down", "#clue")
    player.press(Keys.ARROW_LEFT, Keys.TAB)
    player.see("4 Across", "#clue")
    ActionChains(player.driver).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
    heard = player.driver.switch_to.active_element.get_attribute("aria-label")
    assert heard == "1 Across: <i>Clue</i> & 1 Across. Letter 2 of 3, empty, circled"


def test_check_and_reveal_take_a_letter_a_word_or_the_grid(visitor, mini):
    def use(name, scope):
        visitor.tap(f"#open-{name}")
        visitor.tap(f"#{name} [value={scope}]")

    first, second, *_ = (entry["answer"] for entry in mini["entries"])
    visitor.open(MINI)
    visitor.press(*("Q" if letter != "Q" else "X" for letter in first + second[0]))
    use("check", "word")
    assert len(visitor.all("#grid .wrong")) == 1
    use("check", "grid")
    visitor.see(f"{len(first) + 1} letters are wrong.", "#state")
    use("reveal", "letter")
    assert letters(visitor)[len(first) + 1] == second[1]
    use("reveal", "word")
    assert letters(visitor)[len(first) :].startswith(f"{second}.")
    use("reveal", "grid")
    assert "." in letters(visitor)
    visitor.agree()
    assert letters(visitor) == "".join(mini["rows"]).replace("#", "")
    assert "letters revealed." in visitor.shared()[3]
    visitor.wait_for(lambda: visitor.texts("#statistics dd")[:2] == ["1", "0"])


def test_the_timer_rests_while_the_page_is_hidden(visitor):
    hide = "Object.defineProperty(document, 'hidden', { value: arguments[0], configurable: true })"
    visitor.open(MINI)
    visitor.run(hide, True)
    assert does_the_timer_rest(visitor)
    visitor.run(hide, False)
    visitor.wait_for(lambda: not does_the_timer_rest(visitor))


def test_the_time_outlasts_a_pause_and_a_reload_before_any_letter(visitor):
    visitor.open(MINI)
    visitor.wait_for(lambda: visitor("#timer").text >= "0:02")
    visitor.tap("#pause")
    assert does_the_timer_rest(visitor)
    assert not is_uncovered(visitor, "#clue")
    visitor.reload()
    assert visitor("#timer").text >= "0:02"


def test_a_large_grid_with_a_rebus_is_playable_on_a_phone(visitor):
    visitor.open(LARGE)
    visitor.tap("#rebus")
    visitor.press("bee")
    visitor.tap("#rebus")
    assert visitor.texts("#grid b")[:2] == ["BEE", ""]
    visitor.tap(visitor.all("#grid td:not(.block)")[-1])
    assert all(map(visitor.is_in_view, ("#grid [aria-selected=true]", "#clue", "#erase")))
    visitor.tap(visitor.all("#grid td")[1])
    visitor.press("a" * (len(visitor.all("#grid b")) - 1))
    visitor.see("The grid is done!")


@pytest.mark.usefixtures("_large_grids")
@pytest.mark.parametrize("screen", [(360, 640), SIDEWAYS])
@pytest.mark.parametrize("side", [15, 21])
def test_the_cell_its_long_clue_and_the_keys_stay_in_view(visitor, screen, side):
    visitor.resize(*screen)
    visitor.open(f"grids/crossword/2024-05-{side}.html")
    for _ in range(side):
        visitor.press(Keys.ARROW_DOWN, "a")
        assert all(is_uncovered(visitor, part) for part in ("#grid [aria-selected=true]", "#next", "#erase"))
        assert visitor.is_in_view("#clue")


@pytest.mark.usefixtures("_large_grids")
def test_a_21x21_opens_zoomed_in_on_a_phone(visitor):
    def number_size():
        return float(visitor("#grid small").value_of_css_property("font-size").removesuffix("px"))

    visitor.open("grids/crossword/2024-05-21.html")
    assert number_size() >= 8
    visitor.tap("#zoom")
    assert visitor("#grid").size["width"] <= 360
    assert visitor.run("return document.documentElement.scrollWidth") == 360


@pytest.mark.usefixtures("_large_grids")
def test_an_embedded_grid_is_short_and_its_timer_waits_for_the_reader(visitor, host):
    frame = (
        f'<iframe src="{host.url}/grids/crossword/2024-05-15.html?embed" width="340" height="700"></iframe>'
    )
    article = f'<!doctype html><link rel="icon" href="data:,"><p style="height: 9000px"></p>{frame}'
    with serving(lambda request: request.reply(article, Content_Type="text/html")) as url:
        visitor.driver.get(url)
        visitor.driver.switch_to.frame(visitor("iframe"))
        assert does_the_timer_rest(visitor)
        assert visitor.run("return document.documentElement.offsetHeight") < 1400
        visitor.run("$('#grid').scrollIntoView()")
        visitor.wait_for(lambda: not does_the_timer_rest(visitor))
        visitor.driver.switch_to.default_content()


def test_the_arrows_work_after_a_dialog(player):
    player.resize(*DESKTOP)
    player.open(LARGE)
    player.tap("#open-check")
    player.press(Keys.ESCAPE)
    player.wait_for(lambda: not player.all("dialog[open]"))
    player.press(Keys.ARROW_RIGHT, "b")
    assert letters(player).startswith(".B.")


def test_typing_and_tab_pass_over_what_is_filled_and_the_crossing_clue_is_marked(visitor):
    visitor.resize(*DESKTOP)
    visitor.open(LARGE)
    visitor.press(Keys.ARROW_RIGHT, "b", Keys.ARROW_LEFT, Keys.ARROW_LEFT, "ac", "def")
    assert letters(visitor).startswith("ABCDEF.")
    visitor.tap("#grid td")
    assert visitor.texts(".clues .crossing b") == ["1"]
    visitor.press(Keys.TAB)
    visitor.see("7 Across", "#clue")


def test_pencil_marks_last_until_they_are_inked_or_the_grid_is_cleared(visitor):
    visitor.open(MINI)
    visitor.tap("#pencil")
    visitor.press("qx")
    visitor.reload()
    assert visitor.texts("#grid .pencilled b") == ["Q", "X"]
    visitor.tap("#grid .pencilled")
    visitor.press("z")
    assert visitor.texts("#grid .pencilled b") == ["X"]
    visitor.tap("#clear")
    visitor.agree()
    assert set(letters(visitor)) == {"."}
