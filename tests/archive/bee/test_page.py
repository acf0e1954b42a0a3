import random

import pytest
from selenium.webdriver import Keys

from archive.bee.hints import hints_for
from archive.bee.puzzle import solve
from archive.db import open_archive
from archive.query import bee
from archive.words.blocklist import quiet_words
from tests.support.visitor import DESKTOP, SIDEWAYS, SMALL_PHONE

pytestmark = pytest.mark.slow

DAY = "en/bee/2024-05-11.html"
RANKS = ["Seed", "Sprout", "Shoot", "Leaf", "Stem", "Bud", "Flower", "Bunch", "Garden", "Eden"]
ANIMATIONS = "return document.getAnimations().map((animation) => animation.id)"


@pytest.fixture
def day(published):
    shown = published.json("bee", "daily", "2024-05-11")
    return shown | {"words": [answer["word"] for answer in shown["answers"]]}


def rank_at(shown, points):
    return RANKS[sum(needed <= points for needed in shown["ranks"].values()) - 1]


def test_a_day_is_played_by_taps_and_keys_and_home_and_the_calendar_show_its_rank(player, day):
    first, second, *_ = sorted(day["answers"], key=lambda answer: -answer["points"])
    player.open(DAY)
    assert all(map(player.is_in_view, ("#guess", "#hive", "#enter")))
    player.press(first["word"], Keys.ENTER)
    buttons = {button.text.lower(): button for button in player.all("#hive button")}
    for letter in second["word"] + day["name"][0]:
        player.tap(buttons[letter])
    player.tap("#delete")
    player.tap("#enter")
    points = first["points"] + second["points"]
    player.reload()
    player.see(f"{points} of {day['points']} points", "#score")
    assert player("#rank").text == rank_at(day, points) != "Seed"
    for page in ("index", "bee/calendar"):
        player.open(f"en/{page}.html")
        player.see(rank_at(day, points))
        assert player.texts("[data-game=bee] small") == ["", rank_at(day, points), ""]


def test_a_looked_up_puzzle_judges_words_and_gives_the_commands_hints_for_those_left(player, published):
    with open_archive(published.db).reading() as connection:
        puzzle = without_quiet_words(bee.show(connection, "taerind"))
    shown = vars(puzzle)
    player.open("en/bee/index.html")
    player("#letters").send_keys("T, dniera", Keys.ENTER)
    player.see(f"0 of {shown['points']:,} points")
    assert player.driver.current_url.endswith(f"#{shown['name']}")
    assert player.driver.title == f"Spelling Bee: {shown['name'].upper()} · Puzzle archive"
    assert "trained" not in player.driver.page_source
    verdicts = [
        ("trained", "Pangram! +14 points"),
        ("Trained ", "Already found."),
        ("rain", "The centre letter is missing."),
        ("tar", "Too short."),
        ("stair", "Use only the puzzle's letters."),
        ("tttt", "Not in the word list."),
    ]
    for word, verdict in verdicts:
        player.guess(word)
        assert player("#verdict").text.startswith(verdict)
    player.resize(*SMALL_PHONE)
    player.tap("#hints summary")
    left = {answer.word for answer in puzzle.answers} - {"trained"}
    hints = vars(hints_for(solve(puzzle.name, left, puzzle.rules)))
    assert player.texts("#hints tr > td:last-child")[:-1] == list(map(str, hints["by_length"].values()))
    assert [text.lower().split()[0] for text in player.texts("#hints li")] == list(hints["by_two_letters"])
    assert player.run("return document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def test_the_lookup_takes_letters_as_the_commands_print_them(player):
    for typed in ("[T] A D E I N R", "a d e [t] i n r"):
        player.open("en/bee/index.html")
        player("#letters").send_keys(typed, Keys.ENTER)
        player.see("TADEINR", "h1")


def test_a_verdict_goes_when_the_next_word_begins(player):
    player.open(DAY)
    for begin in (lambda: player.press("a"), lambda: player.tap("#hive button")):
        player.guess("a")
        assert player("#verdict").text
        begin()
        assert not player("#verdict").text


def test_a_result_that_must_be_copied_by_hand_has_its_link(player):
    player.open(DAY)
    player.run("navigator.share = undefined; navigator.clipboard.writeText = () => Promise.reject()")
    player.tap("#open-result")
    player.tap("#share")
    player.see("Copy the text above", "#shared")
    assert player.run("return getSelection().toString()").strip().endswith(player.base + DAY)


def test_bad_letters_get_a_message_and_no_game(player):
    messages = {"abc": "7 different letters", "%E4": "names no puzzle", "zxqwvkj": "make no word"}
    for letters, message in messages.items():
        player.open(f"en/bee/index.html#{letters}")
        player.see(message)
        assert not player("#hive").is_displayed()
    player.open("en/bee/index.html#gaemxyz")
    player.see("no valid puzzle")
    assert player("#rank").text == "Beginner"
    player("#letters").send_keys("x", Keys.ENTER)
    player.see("7 different letters")
    assert player.is_in_view("#mistake")


def test_the_lookup_agrees_with_bee_show(visitor, published):
    rng = random.Random(1)
    names = rng.sample(published.column("SELECT name FROM bee_puzzles ORDER BY name"), 60)
    names += ["".join(rng.sample("abdegilmnorst", 7)) for _ in range(20)]
    visitor.open("en/bee/index.html")
    with open_archive(published.db).reading() as connection:
        for name in names:
            shown = without_quiet_words(bee.show(connection, name))
            loaded = visitor.run("return loadPuzzle(puzzleName(arguments[0]))", name)
            assert [loaded[key] for key in ("name", "points")] == [shown.name, shown.points]
            assert loaded["isValid"] == shown.is_valid
            assert [(a["word"], a["points"], a["isPangram"]) for a in loaded["answers"]] == [
                (a.word, a.points, a.is_pangram) for a in shown.answers
            ]
            assert {rank["rank"]: rank["needed"] for rank in loaded["ranks"]} == shown.ranks


def test_the_menu_opens_today_and_a_link_shows_what_was_missed_yesterday(player, day):
    player.open(DAY)
    player.guess(day["words"][0])
    player.follow("header nav a")
    assert player.driver.title == "Letter Posy, May 12, 2024 · Puzzle archive"
    assert player.texts("#earlier") == ["Yesterday's answers"]
    player.follow("#earlier")
    player.agree()
    player.wait_for(lambda: player.all("#answers li"))
    assert player.texts("#answers .missed > :first-child") == day["words"][1:]
    assert player.texts("#answers .found > :first-child") == day["words"][:1]
    missed, found = player("#answers .missed"), player("#answers .found")
    assert missed.value_of_css_property("box-shadow") != found.value_of_css_property("box-shadow")


def test_the_last_word_ends_the_game_with_a_result_that_spoils_nothing(player, day):
    player.open("en/bee/2024-05-11.html?embed")
    player.tap("#hints summary")
    player.guess(*day["words"])
    player.see("You found every word!")
    assert not any(player(part).is_displayed() for part in ("#hive", "#enter", "#hints", "#answers"))
    assert player.shared() == [
        "Letter Posy · May 11, 2024",
        "🟨" * 10,
        f"Eden: {day['points']} of {day['points']} points",
        f"{len(day['words'])} of {len(day['words'])} words found.",
        "I used the hints.",
        player.base + DAY,
    ]


def test_the_whole_game_fits_a_phone_held_sideways(player):
    player.resize(*SIDEWAYS)
    player.open("fi/bee/today.html")
    assert all(map(player.is_in_view, ("#points", "#guess", "#verdict", "#hive", "#delete", "#enter")))


def test_the_whole_centre_hexagon_takes_a_click(visitor, day):
    visitor.resize(*DESKTOP)
    visitor.open(DAY)
    script = """const { x, y, width, height } = $("#hive button").getBoundingClientRect();
        const at = ([across, down]) => document.elementFromPoint(x + across * width, y + down * height);
        return arguments[0].map((point) => at(point).textContent).join("")"""
    corners = [(0.96, 0.5), (0.04, 0.5), (0.72, 0.95), (0.28, 0.05), (0.83, 0.74), (0.17, 0.74)]
    assert visitor.run(script, corners) == day["name"][0].upper() * 6


def test_the_finnish_game_speaks_finnish(player, day):
    player.open("fi/bee/2024-05-11.html")
    assert player.driver.title == "Kirjainruusu 11.5.2024 · Kylän Sanomat"
    assert player("#rank").text == "Siemen"
    player.guess(next(word for word in day["words"] if len(word) == 4))
    assert "+1 piste" in player("#verdict").text
    player.guess(next(word for word in day["words"] if len(word) == 5))
    assert "+5 pistettä" in player("#verdict").text
    assert player.run("return inPoints(12345)") == "12\xa0345 pistettä"


def test_capitals_are_letter_for_letter(player):
    player.open(DAY)
    assert player.run("return [inCapitals('maße', 'amße'), inCapitals('iı', 'iı')]") == ["MAßE", "İI"]


def test_the_newest_word_is_in_view_and_all_open_as_a_list(player, day):
    words = day["words"][:12]
    player.open(DAY)
    player.guess(*words[:-1])
    player.run("$('#latest').scrollLeft = 999")
    player.guess(words[-1])
    assert player.texts("#latest li > :first-child")[0] == words[-1]
    assert player.is_in_view("#latest li")
    player.tap("#open-found")
    assert player.texts("#words li > :first-child") == sorted(words)
    assert player.is_in_view("#words li:last-child")


def test_a_cheer_grows_with_the_word_a_miss_shakes_and_a_rank_is_greeted(visitor):
    visitor.open("en/bee/index.html#taerind")
    visitor.see("words found")
    cheers = {"tide": "Yes. +1", "train": "Neat! +5", "rained": "The centre", "tinder": "Well spotted! +6"}
    for word, cheer in cheers.items():
        visitor.guess(word)
        assert visitor("#verdict").text.startswith(cheer)
    assert "shake" in visitor.run(f"$('#guess').value = 'x'; $('#enter').click(); {ANIMATIONS}")

    visitor.open(DAY)
    script = """return bee.puzzle.answers.map(({ word }) => {
        $("#guess").value = word;
        $("#enter").click();
        return [$("#rank").textContent, $("#verdict mark")?.textContent];
    })"""
    before = RANKS[0]
    for rank, greeting in visitor.run(script):
        assert bool(greeting) == (rank != before)
        assert rank in (greeting or rank)
        before = rank


def test_typed_letters_look_like_the_hives_and_space_shuffles(visitor, day):
    centre, outer, *_ = day["name"]
    visitor.resize(*DESKTOP)
    visitor.open(DAY)
    visitor.press(centre, outer, "z")
    assert visitor("#typed").text == f"{centre}{outer}z".upper()
    typed_centre, typed_outer, stray = visitor.all("#typed span")
    colours = [part.value_of_css_property("color") for part in (typed_outer, stray)]
    assert colours[0] != colours[1]
    assert typed_centre.value_of_css_property("background-color") == "rgba(245, 197, 24, 1)"
    hives = set()
    for _ in range(4):
        visitor.press(" ")
        hives.add("".join(visitor.texts("#hive button")))
    assert len(hives) > 1
    assert {hive[0] for hive in hives} == {centre.upper()}
    assert visitor("#guess").get_property("value") == f"{centre}{outer}z"


def without_quiet_words(puzzle):
    return solve(puzzle.name, {answer.word for answer in puzzle.answers} - quiet_words("en"), puzzle.rules)
