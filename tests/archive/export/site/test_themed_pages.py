"""Play themed days, linked clues and bonus words in the browser."""

import json
from base64 import b64decode
from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.support.needs import shared
from tests.support.program import Program
from tests.support.site import clued_ipuz
from tests.support.visitor import DESKTOP

pytestmark = pytest.mark.slow

DAY = "2024-12-25"


@pytest.fixture(scope="module")
def christmas(host):
    program = Program(host.root / "themed.db")
    program.run("words", "add", "english")
    days = {
        game: program.json(game, "plan", "--from", DAY, "--days", 1, "--theme", "christmas")[0]
        for game in ("sanalouhos", "boggle")
    }
    program.run("bee", "set", DAY, "acilnot")
    program.run("crossword", "set", DAY, shared("inputs/crosswords/joined.ipuz"))
    program.run("export", "site", host.root / "themed")
    return days | {"bee": program.json("bee", "days")[0]}


def test_a_themed_board_shows_its_lengths_and_cheers_its_own_words(player, christmas):
    player.open(f"themed/sanalouhos/{DAY}.html")
    words = christmas["sanalouhos"]["theme_words"]
    player.see("Deck the halls", "#theme")
    assert player.texts("#placed .length") == [str(length) for length in sorted(map(len, words))]
    assert all(map(player.is_in_view, ("#theme", "#board", "#submit")))
    first, *others = json.loads(player.texts("#day")[0])["shortest"]
    player.drag(first)
    player.see(f"{words[0].upper()} is a theme word!", "#state")
    assert len(player.all("#placed .length")) == len(others)
    player.tap("#placed button")
    player.see("is taken back", "#state")
    player.tap("#next-hint")
    player.see("A word starts at", "#hints")
    player.drag(first, *others)
    player.see("You solved it!")
    assert "I found the whole theme." in " ".join(player.shared())


def test_a_theme_word_is_marked_when_it_is_found(visitor, christmas):
    visitor.open(f"themed/boggle/{DAY}.html")
    word = christmas["boggle"]["theme_words"][0]
    visitor.drag(visitor.run("return pathsByWord.get(arguments[0])[0]", word))
    assert visitor.texts("#found .theme-word") == [f"{word} ★"]


def test_choosing_either_linked_entry_marks_both(player, christmas):
    player.open(f"themed/crossword/{DAY}.html")
    for button in player.all(".clues button")[:2]:
        player.run("arguments[0].click()", button)
        assert len(player.all("#grid .in-entry")) == 6
        assert player("#clue").text == "1,3 Across Damp from the ocean (3-3)"


def test_the_bee_takes_a_bonus_word_and_a_quiet_one_that_it_never_lists(visitor, christmas):
    visitor.open(f"themed/bee/{DAY}.html")
    assert "anal" not in visitor.driver.page_source.split('"')
    for word in (christmas["bee"]["bonus_words"][0], "anal"):
        visitor.guess(word)
        visitor.wait_for(
            lambda word=word: f'\\"{word}\\"' in visitor.run("return JSON.stringify(localStorage)")
        )


def test_a_large_crossword_prints_blank_on_one_page_with_the_sites_name(visitor, host, write):
    program = Program(host.root / "large.db")
    program.run("config", "set", "site.title", "The Bugle")
    program.run("crossword", "set", DAY, write("own.ipuz", clued_ipuz(15)))
    program.run("export", "site", host.root / "large")
    visitor.resize(*DESKTOP)
    visitor.open(f"large/crossword/{DAY}.html")
    visitor.press(*"qzqz")
    visitor.run("window.print = () => (window.hasPrinted = true)")
    visitor.tap("#print")
    assert visitor.run("return window.hasPrinted")
    printed = b64decode(visitor.driver.print_page())
    [page] = PdfReader(BytesIO(printed)).pages
    assert "The Bugle" in page.extract_text()
    assert not {"Q", "Z"} & {*page.extract_text()}
