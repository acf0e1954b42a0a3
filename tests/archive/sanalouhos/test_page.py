import random
from datetime import date, timedelta
from itertools import islice

import pytest
from selenium.webdriver import Keys

from archive.sanalouhos.solver import Solver
from tests.support.needs import KOTUS, reference_rows, shared, shared_words
from tests.support.program import Program
from tests.support.visitor import DESKTOP, SIDEWAYS

pytestmark = pytest.mark.slow

DAY = "en/sanalouhos/2024-05-11.html"
ROWS = [range(start, start + 5) for start in range(0, 30, 5)]
KISSA, BONGO, PÖLLÖ, HIRVI, KETTU, MÄYRÄ = ROWS
KIO = (0, 1, 6)
"""A word that is in no solution."""

HAUTO = "hautortaaoaveliaatratvavlaatti"
PELLE, RICH = "pellehälliyhäetikmyttutämykset", "tsaiaaitlkaliiaaitktatkaaalati"
REAL = [row["letters"] for row in reference_rows("sanalouhos.tsv")[:6]] + [RICH]


@pytest.fixture(scope="session")
def real_pages(host):
    """By their letters, the pages of boards that the whole Kotus list has solved."""
    program, pages = Program(host.root / "real.db"), {}
    program.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    program.run("config", "set", "site.sections", "sanalouhos")
    for number, letters in enumerate(dict.fromkeys([*REAL, HAUTO])):
        day = date(2024, 5, 1) + timedelta(number)
        program.run("sanalouhos", "add", day, letters)
        pages[letters] = f"real/sanalouhos/{day}.html"
    program.run("config", "set", "blocked-words", "show")  # so that it has all the solver has
    program.run("export", "site", host.root / "real")
    return pages


def ask(player, word=""):
    player.run("$('#word').value = arguments[0]", word)
    player.tap("#ask .row button")
    return player("#verdict").text


def test_a_board_is_solved_by_drags_taps_and_keys_and_ends_with_a_result(player):
    player.open(DAY)
    shown = player.run("return $('main').innerText").lower()
    assert not any(spoiler in shown for spoiler in ("6 words", "bongo"))
    player.drag(KIO)
    player.see("KIO is placed", "#state")
    player.tap_cells(1)
    player.see("30 cells left", "#state")
    player.drag(KISSA[::-1], BONGO[:3])
    player.see("BON is not in the word list", "#state")
    player.tap_cells(*BONGO, BONGO[-1])
    player.see("BONGO is placed", "#state")
    player.press(Keys.DOWN, *[Keys.LEFT] * 4, *[Keys.SPACE, Keys.RIGHT] * 5, Keys.ENTER)
    player.tap("#next-hint")
    player.open("en/index.html")
    player.see("Begun")
    player.open(DAY)
    player.see("15 cells left", "#state")
    player.drag(HIRVI, KETTU, MÄYRÄ)
    player.see("You solved it!")
    assert player.texts("#placed li") == ["assik", "bongo", "pöllö", "hirvi", "kettu", "mäyrä"]
    assert [part for part in ("#next-hint", "#undo", "#ask") if player(part).is_displayed()] == []
    player.tap_cells(0)
    result = ["Sanalouhos · May 11, 2024", "🟩" * 6, "Solved with 6 words!", "1 hint.", player.base + DAY]
    assert player.shared() == result
    player.open("en/sanalouhos/index.html")
    player.see("Solved")
    assert player.texts(".month :is(.unseen, small)") == [
        "May 10, 2024, no solution",
        "",
        "May 11, 2024",
        "Solved",
    ]


def test_a_double_tap_places_a_word_and_leaves_it_and_gives_one_hint(player):
    player.open(DAY)
    player.run("window.isClockHeld = true")
    player.tap_cells(*KISSA, 4, 4)
    player.see("KISSA is placed. 25 cells left", "#state")
    player.tap_twice(player("#next-hint"))
    assert player.texts("#hints li") == ["You are on the right track. It takes 5 more words."]


def test_a_drag_goes_on_from_tapped_letters_but_not_from_a_stray_tap(player):
    player.open(DAY)
    player.drag([0], [1], [2, 3, 4])
    player.see("KISSA is placed", "#state")
    player.drag([5], [6], [6, 7, 8, 9])
    player.see("BONGO is placed", "#state")
    player.drag([15], PÖLLÖ, [1, 6])
    player.see("PÖLLÖ is placed. 15 cells left", "#state")


def test_enter_after_a_button_places_the_word(visitor):
    visitor.resize(*DESKTOP)
    visitor.open(DAY)
    visitor.tap_cells(*BONGO, 14)
    visitor.tap("#undo")
    visitor.press(Keys.ENTER)
    visitor.see("BONGO is placed", "#state")


def test_hints_go_on_from_the_position_and_name_the_word_to_take_back(player):
    player.open(DAY)
    player.drag(KETTU, KIO, MÄYRÄ)
    player.tap("#next-hint")
    assert player.texts("#hints li") == ["No solution goes on from here. Take back KIO."]
    player.tap_cells(0)
    player.drag(KISSA, BONGO, HIRVI)
    for _ in range(3):
        player.tap("#next-hint")
    player.reload()
    assert player.texts("#hints li") == [
        "A word starts at the P in row 3, column 1. It has 5 letters. It is PÖLLÖ, on the marked cells.",
        "You are on the right track. It takes 1 more word.",
    ]
    assert player.all("[data-hinted]") == player.all("#board button")[10:15]
    assert player("#next-hint").text == "No hints left"


def test_the_check_knows_words_and_can_place_one(player):
    player.open(DAY)
    assert ask(player, "constructor") == "No: CONSTRUCTOR is not on this board, or not in the word list."
    assert ask(player, "kio") == "No: KIO is on the board, but in no solution."
    assert ask(player, "Pöllö").startswith("Yes: PÖLLÖ is in 2 solutions.")
    player.tap("#verdict button")
    player.see("PÖLLÖ is placed", "#state")
    assert player.is_in_view("#board")
    assert ask(player) == "Yes: PÖLLÖ is right on these cells."


def test_the_check_judges_the_cells_that_a_word_lies_on(player, real_pages):
    solutions = Solver(shared_words(KOTUS)).solve(PELLE).solutions()
    right = {frozenset(placed.path) for found in solutions for placed in found if placed.word == "hyhmettyä"}
    player.open(real_pages[PELLE])
    paths = player.run("return [...pathsOf('hyhmettyä', tiles, board.sides)]")
    player.drag(next(path for path in paths if frozenset(path) not in right))
    assert ask(player).startswith("No: HYHMETTYÄ is in a solution, but not on these cells.")
    player.tap("#verdict button")
    assert frozenset(player.run("return quilt.record.paths.flat()")) in right
    assert ask(player) == "Yes: HYHMETTYÄ is right on these cells."


@pytest.mark.parametrize("letters", REAL[:-1])
def test_the_browsers_search_agrees_with_every_solution_of_the_solver(visitor, real_pages, letters):
    solved = Solver(shared_words(KOTUS)).solve(letters)
    solutions = [[placed.path for placed in found] for found in solved.solutions()]
    covers = [set(map(frozenset, paths)) for paths in solutions]
    visitor.open(real_pages[letters])
    paths = visitor.run("return Object.keys(board.words).flatMap((w) => [...pathsOf(w, tiles, board.sides)])")
    rng = random.Random(1)
    pairs = [[rng.choice(rng.choice(solutions)), rng.choice(rng.choice(solutions))] for _ in range(300)]
    positions = [[], *([path] for path in paths), *(pair for pair in pairs if not {*pair[0]} & {*pair[1]})]
    for position, left in zip(positions, words_left(visitor, positions), strict=True):
        placed = set(map(frozenset, position))
        assert left == min((len(cover - placed) for cover in covers if placed <= cover), default=None)


def test_help_is_exact_on_a_board_with_more_solutions_than_are_stored(player, real_pages):
    player.open(real_pages[RICH])
    assert "1,750,520 solutions" in player.texts("#rules")[0]
    unstored = next(islice(Solver(shared_words(KOTUS)).solve(RICH).solutions(), 150_000, None))
    paths = [placed.path for placed in unstored]
    assert words_left(player, [[], paths[:-1]]) == [5, 1]
    player.drag(*paths[:3])
    for _ in range(25):
        player.run("$('#next-hint').click()")
    player.drag(*player.run("return quilt.record.hinted.map((hint) => hint.path)"))
    player.see("You solved it!")


def test_a_hinted_word_on_the_wrong_cells_is_told_so_and_the_right_ones_are_lit(player, real_pages):
    player.open(real_pages[HAUTO])
    player.drag(*(others := [[7, 2, 3, 4], [27, 26, 25]]), [0, 1, 5, 11, 15])
    player.tap("#next-hint")
    player.see("HARVA: right word, other cells.", "#hints")
    lit = [
        cell
        for cell, button in enumerate(player.all("#board button"))
        if button in player.all("[data-hinted]")
    ]
    assert words_left(player, [[*others, lit]]) != [None]
    assert sorted(HAUTO[cell] for cell in lit) == sorted("harva")


FOLLOW_THE_HINTS = """
    let seed = arguments[0];
    const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
    const isFree = (path) => path.every((cell) => wordAt(cell) < 0);
    const free = (word) => [...pathsOf(word, tiles, board.sides)].filter(isFree);
    const takeBackNamed = (word) => takeBack(quilt.record.paths.map(shown).lastIndexOf(word));
    quilt.record = games.sanalouhos.resumed(board, games.sanalouhos.fresh());
    for (let count = any([0, 1, 2, 3]); count; count--) {
        const path = any(free(any(Object.keys(board.words))));
        if (path) place(path);
    }
    for (let step = 0; step < 150 && !isCovered(); step++) {
        if (!step || !$("#next-hint").disabled) giveHint();
        const hint = $("#hints li").textContent;
        const lit = tracer.cells.flatMap((tile, cell) => (tile.dataset.hinted === "latest" ? [cell] : []));
        const [, told] = hint.match(/It is (\\p{Lu}+),/u) ?? [];
        const [, misplaced] = hint.match(/^(\\p{Lu}+): right word/u) ?? [];
        if (told) place(any(free(told.toLowerCase())));
        else if (misplaced) {
            takeBackNamed(misplaced);
            place(free(misplaced.toLowerCase()).find((path) => path.every((cell) => lit.includes(cell))));
        } else if (hint.includes("Take back")) hint.match(/\\p{Lu}{3,}/gu).forEach(takeBackNamed);
    }
    return isCovered()"""


@pytest.mark.parametrize("letters", dict.fromkeys([*REAL[:-1], HAUTO]))
def test_following_the_hints_always_wins(visitor, real_pages, letters):
    """From random positions, with each hinted word traced in any way."""
    visitor.open(real_pages[letters])
    assert [seed for seed in range(1, 16) if not visitor.run(FOLLOW_THE_HINTS, seed * 7919)] == []


def test_a_double_tap_takes_back_one_word(player):
    player.open(DAY)
    player.drag(KISSA, BONGO, PÖLLÖ, HIRVI)
    player.tap_twice(player("#undo"))
    player.see("15 cells left", "#state")
    player.run("performance.now(); window.isClockHeld = true")
    player.run("$('#placed button').click(); $('#placed button').click()")
    player.see("20 cells left", "#state")


def test_the_check_judges_the_word_that_was_traced_last(player):
    player.open(DAY)
    player.drag(HIRVI)
    player("#word").send_keys("kettu")
    player.drag(BONGO[:3])
    player.tap("#ask .row button")
    player.see("No: BON is", "#verdict")
    player.tap_cells(*KISSA)
    player.tap("#ask .row button")
    player.see("Yes: KISSA is right on these cells.", "#verdict")


def test_a_word_can_be_typed(visitor):
    visitor.resize(*DESKTOP)
    visitor.open(DAY)
    visitor.press("bongo", Keys.ENTER)
    visitor.see("BONGO is placed", "#state")


TYPE_THE_HINTS = """
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    for (let step = 0; step < 40 && !isCovered(); step++) {
        giveHint();
        const [, told] = $("#hints li").textContent.match(/It is (\\p{Lu}+),/u) ?? [];
        if (told) [...told, "Enter"].forEach(press);
    }
    return [isCovered(), quilt.record.hints, quilt.record.paths.length]"""


def test_a_typed_word_lands_on_the_cells_that_the_hint_marks(visitor, real_pages):
    for page in real_pages.values():
        visitor.open(page)
        is_covered, hints, words = visitor.run(TYPE_THE_HINTS)
        assert is_covered
        assert hints == 1 + 3 * words


def test_the_board_stays_put_under_a_long_message_and_the_check_answers_on_the_screen(player):
    player.open("fi/sanalouhos/2024-05-11.html")
    place = player("#board").rect
    player.drag(KISSA, BONGO)
    player.run("place([0, 1, 6])")
    assert player("#state").text.count(".") >= 3
    assert player("#board").rect == place
    ask(player, "pöllö")
    assert player.is_in_view("#verdict")


def words_left(player, positions):
    return player.run("return arguments[0].map(wordsLeft).map((n) => (n < Infinity ? n : null))", positions)


def test_the_whole_game_fits_a_phone_held_sideways(player):
    player.resize(*SIDEWAYS)
    player.open("fi/sanalouhos/today.html")
    assert all(map(player.is_in_view, ("#board", "#state", "#undo", "#submit", "#next-hint")))


def test_the_solutions_show_when_asked_for_and_the_result_says_so(player):
    player.open(DAY)
    player.tap("#solutions summary")
    player.agree()
    player.see("bongo, hirvi")
    assert player("#solutions svg").is_displayed()
    player.drag(*ROWS)
    player.see("I looked at the answers.", "#result")
