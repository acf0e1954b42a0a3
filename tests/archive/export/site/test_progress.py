import json
from contextlib import contextmanager

import pytest

from tests.support.program import wait_until
from tests.support.site import BOARD

pytestmark = pytest.mark.slow

BEE, SANALOUHOS = "bee/2024-05-11.html", "sanalouhos/2024-05-11.html"
KISSA, BONGO, PÖLLÖ = ([*range(start, start + 5)] for start in (0, 5, 10))


@pytest.fixture
def day(published):
    shown = published.json("bee", "daily", "2024-05-11")
    return shown["name"], [answer["word"] for answer in shown["answers"]]


def found(player):
    return player.texts("#found li > :first-child, #placed span")


@contextmanager
def another_tab(player):
    first = player.driver.current_window_handle
    player.driver.switch_to.new_window("tab")
    try:
        yield
    finally:
        player.driver.close()
        player.driver.switch_to.window(first)


def test_two_sites_on_one_origin_keep_their_own_progress_and_what_releases_stored(player, day):
    name, words = day
    player.open("en/index.html")
    player.store(f"bee/{name}", words[:1])
    player.store(f"bee/an/old list/online/{name}", words[1:2])
    player.store("sanalouhos/2024-05-11", {"letters": BOARD, "hints": 6, "paths": [KISSA], "isSolved": False})
    player.store("sanalouhos/2024-05-10", {"letters": BOARD, "hints": 0, "paths": [], "isSolved": True})
    player.open(f"en/{BEE}")
    player.guess(words[2])
    player.open(f"en/{SANALOUHOS}")
    assert "It has 5 letters." in player("#hints").text
    player.drag(PÖLLÖ)
    expected = {"en": (words[:3], ["kissa", "pöllö"]), "fi": (words[:2], ["kissa"])}
    for site, by_game in expected.items():
        for page, kept in zip((BEE, SANALOUHOS), by_game, strict=True):
            player.open(f"{site}/{page}")
            assert found(player) == kept
    player.open("en/sanalouhos/index.html")
    player.see("Begun")
    assert player.texts(".month small") == ["", "Begun"]  # the 10th was another site's board


def test_what_the_first_sites_stored_is_copied_once(player, day):
    name, words = day
    player.open("en/credits.html")
    player.store(f"bee/{name}", words[:1])
    player.open(f"en/{BEE}")
    player.store(f"bee/{name}", words[:2])
    player.reload()
    assert found(player) == words[:1]


def test_progress_as_the_last_release_stored_it_is_kept_and_counts_in_the_streak(player, published, day):
    player.open("en/credits.html")
    for when in ("2024-05-11", "2024-05-12"):
        shown = published.json("bee", "daily", when)
        words = [answer["word"] for answer in shown["answers"]][: 1 if when.endswith("12") else None]
        player.store(f"/en/#bee/{shown['name']}", {"words": words, "sawHints": True, "sawAnswers": False})
    record = {
        "paths": [KISSA],
        "hints": 2,
        "checks": 1,
        "hinted": [{"path": BONGO, "given": 1}],
        "askedAt": 31,
    }
    player.store(f"/en/#sanalouhos/2024-05-11/{BOARD}", record)
    player.open(f"en/{SANALOUHOS}")
    assert found(player) == ["kissa"]
    player.see("A word starts at the B", "#hints")
    player.open("en/bee/calendar.html")
    player.wait_for(lambda: player.texts(".statistics dd") == ["2", "1", "2", "2"])
    player.open("en/index.html")
    player.see("Streak: 2", ".bee-card")


def test_two_tabs_show_the_same_words(player, day):
    _, words = day
    player.open(f"en/{BEE}")
    player.guess(words[0])
    with another_tab(player):
        player.open("en/bee/index.html#" + day[0])
        player.see("words found")
        player.guess(words[1])
    player.wait_for(lambda: found(player) == words[:2])
    player.open(f"en/{SANALOUHOS}")
    player.drag(KISSA)
    with another_tab(player):
        player.open("en/sanalouhos/today.html")
        player.run("place(arguments[0])", BONGO)
    player.wait_for(lambda: found(player) == ["kissa", "bongo"])


def test_the_calendar_sees_progress_on_the_way_back(player):
    player.open("en/sanalouhos/index.html")
    player.follow("[data-day='2024-05-11']")
    player.drag(KISSA)
    player.driver.back()
    player.see("Begun")


def test_a_game_goes_on_with_damaged_or_full_storage(player, day):
    name, words = day
    player.open("en/index.html")
    player.store(f"/en/#bee/{name}", {"words": 7})
    player.store(f"/en/#sanalouhos/2024-05-11/{BOARD}", {"hints": 0, "paths": [[99]]})
    player.open(f"en/{SANALOUHOS}")
    player.see("30 cells left")
    player.open(f"en/{BEE}")
    player.run("Storage.prototype.setItem = () => { throw new Error('full') }")
    player.guess(*words[:2])
    assert found(player) == words[:2]
    player.see("does not let the page keep your progress")


def open_file(visitor, path):
    visitor.open("fi/progress.html")
    visitor("#file").send_keys(str(path))
    return visitor.wait_for(lambda: visitor("#notice").text)


def test_a_file_moves_progress_and_merges_it(visitor, day, tmp_path):
    _, words = day
    for site, word, path in (("en", words[0], KISSA), ("fi", words[1], BONGO)):
        visitor.open(f"{site}/{BEE}")
        visitor.guess(word)
        visitor.open(f"{site}/{SANALOUHOS}")
        visitor.drag(path)
    visitor.open("en/progress.html")
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    visitor.driver.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    visitor.tap("#save")
    wait_until((tmp_path / "progress.json").exists)
    for _ in range(2):
        assert open_file(visitor, tmp_path / "progress.json") == "Tiedostosta luettiin 2 peliä."
    visitor.open(f"fi/{BEE}")
    assert found(visitor) == words[:2]
    visitor.open(f"fi/{SANALOUHOS}")
    assert found(visitor) == ["bongo", "kissa"]


def test_a_damaged_file_changes_nothing(visitor, day, write):
    name, words = day
    visitor.open(f"fi/{BEE}")
    visitor.guess(words[0])
    before = visitor.run("return JSON.stringify(localStorage)")
    sound = {"format": 1, "games": {"bee": {name: {"words": words}}}}
    overlapping = {"sanalouhos": {f"2024-05-11/{BOARD}": {"hints": 0, "paths": [KISSA, KISSA]}}}
    half_sound = sound | {"games": sound["games"] | overlapping}
    texts = ["", "null", b"\xff\xfe\x00", json.dumps(sound)[:-9], json.dumps(half_sound), " " * 10_000_001]
    for number, text in enumerate(texts):
        assert open_file(visitor, write(f"{number}.json", text)).endswith("Mitään ei muutettu.")
        assert visitor.run("return JSON.stringify(localStorage)") == before
    assert open_file(visitor, write("marked.json", "\ufeff" + json.dumps(sound))).endswith("1 peli.")
