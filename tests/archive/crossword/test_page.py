import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support.visitor import DESKTOP

pytestmark = pytest.mark.slow

MINI, LARGE = "en/crossword/today.html", "en/crossword/2024-05-10.html"


@pytest.fixture
def mini(published):
    return published.json("crossword", "days", "--from", "2024-05-11", "--days", 1)[0]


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
    assert player.texts("#statistics dd")[:3] == ["1", "1", "1"]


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
    assert letters(visitor) == "".join(mini["rows"]).replace("#", "")
    assert "letters revealed." in visitor.shared()[3]
    assert visitor.texts("#statistics dd")[:2] == ["1", "0"]


def test_the_timer_rests_while_the_page_is_hidden(visitor):
    hide = "Object.defineProperty(document, 'hidden', { value: arguments[0], configurable: true })"
    visitor.open(MINI)
    visitor.run(hide, True)
    before = visitor("#timer").text
    visitor.run("return new Promise((done) => setTimeout(done, 1200))")
    assert visitor("#timer").text == before
    visitor.run(hide, False)
    visitor.wait_for(lambda: visitor("#timer").text != before)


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
