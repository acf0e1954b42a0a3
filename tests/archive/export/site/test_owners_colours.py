"""An owner's logo and colours, in both themes."""

import pytest

from tests.support.axe import contrast_faults, open_in_play
from tests.support.program import Program

pytestmark = pytest.mark.slow

ALL_ELEVEN = """--page: #fff1e5; --card: #fff9f5; --tile: #f2dfce; --line: #ccc1b7; --ink: #33302e;
    --quiet: #5c5651; --link: #0a5e66; --honey: #990f3d; --on-honey: #fff; --pale: #fce2d2; --bar: #990f3d"""
DARK_PAGE = "@media (prefers-color-scheme: dark) { :root { --page: #000; } }"
PALETTES = {
    "ink": ("site.style", f":root {{ --honey: #c8102e; --on-honey: #fff; --ink: navy }} {DARK_PAGE}"),
    "eleven": ("site.style", f":root {{ {ALL_ELEVEN} }} {DARK_PAGE}"),
    "dark-by-day": ("site.style", ":root { --page: #102a43 }"),
    "navy": ("site.colour", "#001f5b"),
}
PAGES = ["index.html", *(f"{game}/today.html" for game in ("bee", "sanalouhos", "boggle", "crossword"))]


@pytest.mark.parametrize("name", PALETTES)
def test_all_text_is_readable_in_both_themes(visitor, published, host, write, tmp_path, name):
    published.run("backup", "own.db")
    owner = Program(tmp_path / "own.db")
    key, value = PALETTES[name]
    owner.run("config", "set", key, write("own.css", value) if key == "site.style" else value)
    owner.run("export", "site", host.root / name)
    for page in [*PAGES, "index.html"]:  # by now Home has progress to show
        open_in_play(visitor, f"{name}/{page}")
        assert [contrast_faults(visitor, theme) for theme in ("dark", "light")] == [[], []], page


def test_an_owner_who_saw_only_the_light_theme_cannot_break_the_dark_one(visitor, paper, write):
    logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20"><rect width="90" height="20"/></svg>'
    paper.run("config", "set", "site.logo", write("logo.svg", logo))
    paper.run("config", "set", "site.title", "Kylälehden pulmat")
    paper.run("config", "set", "site.home", "https://www.example.org/")

    def colours(style, theme):
        paper.run("config", "set", "site.style", write("own.css", style))
        paper.export()
        visitor.prefer(theme)
        visitor.open("credits.html")
        visitor.reload()
        return [visitor("body").value_of_css_property(name) for name in ("background-color", "color")]

    light = ":root { --page: #fff1e5; --ink: #003580 }"
    assert colours(light + DARK_PAGE, "dark") == ["rgba(0, 0, 0, 1)", "rgba(238, 236, 228, 1)"]
    assert visitor(".brand img").value_of_css_property("background-color") == "rgba(255, 255, 255, 1)"
    for theme in ("dark", "light"):
        assert colours(light, theme) == ["rgba(255, 241, 229, 1)", "rgba(0, 53, 128, 1)"]
    name = visitor(".brand span")
    assert name.get_property("scrollWidth") <= name.get_property("clientWidth")
    assert visitor("header .back").get_attribute("href") == "https://www.example.org/"
