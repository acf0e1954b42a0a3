import re
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from archive.config import Config
from archive.export.site.colours import Colour
from archive.export.site.styles import style_sheets


def variables(*sheets):
    found = (pair for sheet in sheets for pair in re.findall(r"--([\w-]+): *(#\w+)", sheet))
    return {name: Colour.of(text) for name, text in found if len(text) == 7}


def test_contrast_has_the_published_values():
    assert Colour.of("#000000").contrast(Colour.of("#ffffff")) == 21
    assert round(Colour.of("#767676").contrast(Colour.of("#ffffff")), 2) == 4.54


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\0\0\0")
@example(b"\xff\xff\0")
def test_any_colour_leaves_both_themes_readable(parts):
    sheets = style_sheets(Config(colour=f"#{parts.hex()}"))
    for colours in (variables(sheets["site.css"]), variables(*sheets.values())):
        pairs = [("on-honey", "honey"), ("ink", "pale"), ("link", "page"), ("link", "tile")]
        assert [pair for pair in pairs if colours[pair[0]].contrast(colours[pair[1]]) < 4.5] == []
        assert colours["bar"].contrast(colours["page"]) >= 3


@given(st.dictionaries(st.sampled_from(["page", "honey"]), st.binary(min_size=3, max_size=3), min_size=1))
@example({"page": b"\xcc\x1f\0"})
def test_the_colours_that_an_owner_leaves_out_are_readable(given):
    own = "".join(f"--{name}: #{parts.hex()};" for name, parts in given.items())
    sheets = style_sheets(Config(style=f":root {{ {own} }}"))
    colours = variables(sheets["site.css"], sheets["own.css"])
    pairs = [("on-honey", "honey"), ("ink", "pale"), *product(("ink", "quiet", "link"), ("page", "tile"))]
    assert [pair for pair in pairs if colours[pair[0]].contrast(colours[pair[1]]) < 4.5] == []


def test_no_light_value_reaches_the_dark_theme():
    usual = variables(style_sheets(Config())["dark.css"])
    own = "".join(f"--{name}: #fedcba;" for name in usual if name != "honey")
    sheets = style_sheets(Config(style=f":root {{ {own} }}"))
    assert variables(*sheets.values()).items() >= usual.items()


@pytest.mark.parametrize("written", ["rgb(102 51 153)", "rebeccapurple", "hsl(270 50% 40%)", "#639"])
def test_a_colour_may_be_written_in_any_usual_way(written):
    sheets = [style_sheets(Config(style=f":root {{ --page: {page} }}")) for page in (written, "#663399")]
    assert sheets[0]["site.css"] == sheets[1]["site.css"] != style_sheets(Config())["site.css"]
