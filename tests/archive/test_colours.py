import re

from hypothesis import example, given
from hypothesis import strategies as st

from archive.config import Config
from archive.export.site.colours import Colour
from archive.export.site.styles import style_sheets


def test_contrast_has_the_published_values():
    assert Colour.of("#000000").contrast(Colour.of("#ffffff")) == 21
    assert round(Colour.of("#767676").contrast(Colour.of("#ffffff")), 2) == 4.54


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\0\0\0")
@example(b"\xff\xff\0")
def test_any_colour_leaves_both_themes_readable(parts):
    sheets = style_sheets(Config(colour=f"#{parts.hex()}"))
    colours = {}
    for sheet in (sheets["site.css"], sheets["dark.css"]):
        colours |= {name: Colour.of(text) for name, text in re.findall(r"--([\w-]+): (#\w{6});", sheet)}
        pairs = [("on-honey", "honey"), ("ink", "pale"), ("link", "page"), ("link", "tile")]
        assert [pair for pair in pairs if colours[pair[0]].contrast(colours[pair[1]]) < 4.5] == []
        assert colours["bar"].contrast(colours["page"]) >= 3
