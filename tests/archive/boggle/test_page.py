import math

import pytest
from selenium.webdriver import Keys

from archive.boggle.daily import Board
from tests.support.plain_boards import word_paths
from tests.support.program import Program
from tests.support.visitor import DESKTOP

pytestmark = pytest.mark.slow


def day_of(published, when):
    """With all paths of each word, by the plain twin."""
    [day] = published.json("boggle", "days", "--from", when, "--days", 1)
    paths = {}
    for word, path in word_paths(
        day["letters"], Board.of(day["puzzle"]).shape.sides, {*day["words"], *day["bonus_words"]}
    ):
        paths.setdefault(word, []).append(path)
    return day | {"paths": paths}


def hint(visitor, kind):
    visitor.tap("#hint")
    visitor.tap(f"#{kind}")


def test_a_board_is_played_by_drags_taps_and_keys(player, published):
    day = day_of(published, "2024-05-11")
    first, second, third, *_ = day["words"]
    bonus = next(word for word in day["bonus_words"] if word not in day["flagged_words"])
    player.open("en/boggle/2024-05-11.html")
    player.drag(day["paths"][first][0])
    player.see(f"{first.upper()} is right!", "#state")
    player.tap_cells(*(path := day["paths"][second][0]), path[-1])
    player.press(third, Keys.ENTER, bonus, Keys.ENTER)
    player.see("is a bonus word!", "#state")
    player.press(first, Keys.ENTER)
    player.see("is found already.", "#state")
    player.reload()
    found = sorted([bonus, third, second, first], key=lambda word: (len(word), word))
    assert player.texts("#found a") == found
    assert player("#found a").get_attribute("href") == f"https://en.wiktionary.org/wiki/{found[0]}"
    lengths = [len(word) for word in day["words"][3:]]
    assert player.texts("#left strong") == [str(lengths.count(length)) for length in sorted({*lengths})]
    assert player.shared()[2:5] == [f"3 of {len(day['words'])} words found.", "1 bonus word", "No hints."]
    player.open("en/index.html")
    player.see(f"3/{len(day['words'])}", ".boggle-card")


@pytest.mark.parametrize("when", ["2024-05-11", "2024-05-12"])
def test_tiles_fade_and_count_their_words_until_the_game_is_won(visitor, published, when):
    day = day_of(published, when)
    *found, last_but_one, last = day["words"]
    visitor.resize(*DESKTOP)
    visitor.open(f"en/boggle/{when}.html")
    assert visitor.all(".spent") == []
    visitor.press(*(key for word in found for key in (word, Keys.ENTER)))
    hint(visitor, "count-starts")
    cells, left = visitor.all("#board button"), [day["paths"][word] for word in (last_but_one, last)]
    for cell, button in enumerate(cells):
        starts = sum(any(path[0] == cell for path in paths) for paths in left)
        assert button.get_attribute("data-starts") == str(starts or "")
        assert (button.get_attribute("class") != "spent") == any(
            cell in path for paths in left for path in paths
        )
    for paths in left:
        visitor.tap_cells(*paths[0], paths[0][-1])
    visitor.see("You found every word!")


def test_a_cube_marks_the_cells_that_may_come_next(player):
    player.open("en/boggle/today.html")
    player.tap_cells(0)
    marked = player.all("[data-next]")
    assert [cell for cell, button in enumerate(player.all("#board button")) if button in marked] == [
        1,
        3,
        4,
        9,
        10,
        12,
        13,
    ]
    player.drag([1, 2])
    assert len(player.all("#board [aria-pressed=true]")) == 3


def test_a_cube_is_tapped_and_a_slip_keeps_the_trace(player, published):
    word, [path, *_] = min(day_of(published, "2024-05-12")["paths"].items())
    player.open("en/boggle/today.html")
    assert "drag" not in " ".join(player.texts("#how")).lower()
    player.tap_cells(*path[:2])
    script = """return [...tiles.keys()]
        .find((cell) => !tracer.path.includes(cell) && !tracer.canFollow(tracer.path, cell))"""
    player.tap_cells(player.run(script))
    player.see("does not touch", "#state")
    player.tap_cells(*path[2:], path[-1])
    player.see(f"{word.upper()} is", "#state")
    assert player.texts("#found a") == [word]


def test_a_typed_miss_spoils_no_later_word_and_qu_can_be_typed(visitor, host):
    program = Program(host.root / "typed.db")
    program.run("boggle", "set", "2024-05-11", "trax/xlin/sxqt/xxei", "--words", "scowl")
    program.run("export", "site", host.root / "typed")
    visitor.resize(*DESKTOP)
    visitor.open("typed/boggle/today.html")
    visitor.press("trains", Keys.ENTER)
    visitor.see("TRAINS cannot be traced here.", "#state")
    visitor.press("trail", Keys.ENTER, "quiet", Keys.ENTER)
    assert visitor.texts("#found a") == ["quiet", "trail"]


def test_hints_give_a_letter_or_a_word_and_only_own_words_reach_a_milestone(visitor, published):
    words = sorted(day_of(published, "2024-05-11")["words"], key=len)
    visitor.resize(*DESKTOP)
    visitor.open("en/boggle/2024-05-11.html")
    hint(visitor, "give-letter")
    visitor.see(f"A word of {len(words[0])} letters starts with {words[0][0].upper()}.", "#state")
    hint(visitor, "give-word")
    visitor.see(f"The word is {words[0].upper()}.", "#state")
    quarter = math.ceil(len(words) / 4)
    visitor.press(*(key for word in words[1:quarter] for key in (word, Keys.ENTER)))
    assert "goal" not in visitor("#state").text
    visitor.press(words[quarter], Keys.ENTER)
    visitor.see("A quarter: you have reached the goal!", "#state")
    assert visitor.shared()[3:5] == ["1 first letter given.", "1 word given."]


def test_a_turned_board_is_played_as_it_is_seen(player, published):
    day = day_of(published, "2024-05-11")
    word = day["words"][0]
    player.open("en/boggle/2024-05-11.html")
    cells = player.all("#board button")
    player.tap("#turn")
    assert player.all("#board button")[:4] == [cells[12], cells[8], cells[4], cells[0]]
    player.stroke([cells[cell] for cell in day["paths"][word][0]])
    player.see(f"{word.upper()} is right!", "#state")
