import pytest
from selenium.webdriver import Keys

from archive.boggle.daily import Board
from tests.support.plain_boards import word_paths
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
    assert player.texts("#found a") == [bonus, third, second, first]
    assert player("#found a").get_attribute("href") == f"https://en.wiktionary.org/wiki/{bonus}"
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
    visitor.tap("#hint")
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
