"""Put the style sheets together from ours, the owner's colour and the owner's own CSS."""

import re
from collections.abc import Iterable
from pathlib import Path

import tinycss2
from tinycss2.ast import AtRule, Declaration, Node, QualifiedRule
from tinycss2.color4 import Color, parse_color

from archive.config import Config
from archive.export.site import colours
from archive.export.site.colours import Colour, Palette

STATIC = Path(__file__).parent / "static"
_FOR_THE_DARK = re.compile(r"prefers-color-scheme\s*:\s*dark", re.IGNORECASE)


def style_sheets(config: Config, folders: Iterable[Path] = ()) -> dict[str, str]:
    """Give the sheets in the order of their loading, with those of the games' folders in the first.

    The dark sheet comes last and sets every colour, so no light value reaches the dark theme.
    """
    games = [path for folder in folders for path in sorted(folder.glob("*.css"))]
    light = "\n".join(map(_text_of, [STATIC / "style.css", STATIC / "shell.css", *games]))
    dark = _text_of(STATIC / "dark.css")
    usual_light, usual_dark = (
        _palette(_rules(_text_of(STATIC / name))) for name in ("style.css", "dark.css")
    )

    own_light, own_dark = _by_theme(config)
    brand = Colour.of(config.colour) if config.colour else None
    light += colours.as_css(colours.completed(_palette(own_light), usual_light, brand))
    dark_brand = brand or _palette(own_light).get("honey")
    dark_brand = dark_brand and colours.for_the_dark(dark_brand, usual_dark)
    dark += colours.as_css(colours.completed(_palette(own_dark), usual_dark, dark_brand))
    own = {"own.css": tinycss2.serialize(own_light)} if config.style else {}
    return {"site.css": light, **own, "dark.css": dark + tinycss2.serialize(own_dark)}


def _by_theme(config: Config) -> tuple[list[Node], list[Node]]:
    """Part the owner's rules. A site that is always dark has no others."""
    rules = _rules(config.style or "")
    light = [rule for rule in rules if not _is_for_the_dark(rule)]
    return light, rules if config.theme == "dark" else list(filter(_is_for_the_dark, rules))


def _is_for_the_dark(rule: Node) -> bool:
    return isinstance(rule, AtRule) and bool(_FOR_THE_DARK.search(tinycss2.serialize(rule.prelude)))


def _palette(rules: Iterable[Node]) -> Palette:
    """Give the opaque colours that these rules set as the page's variables."""
    palette: dict[str, Colour] = {}
    for rule in rules:
        if isinstance(rule, AtRule) and "prefers-color-scheme" in tinycss2.serialize(rule.prelude):
            palette |= _palette(_rules(tinycss2.serialize(rule.content or ())))
        elif isinstance(rule, QualifiedRule) and ":root" in tinycss2.serialize(rule.prelude):
            palette |= _variables(tinycss2.parse_blocks_contents(rule.content))
    return palette


def _variables(nodes: Iterable[Node]) -> Palette:
    values = {
        node.name.removeprefix("--"): parse_color(tinycss2.serialize(node.value))
        for node in nodes
        if isinstance(node, Declaration) and node.name.startswith("--")
    }
    return {name: _colour(value) for name, value in values.items() if _is_plain(value)}


def _is_plain(value: object) -> bool:
    return isinstance(value, Color) and value.alpha == 1 and value.space in ("srgb", "hsl", "hwb")


def _colour(value: Color) -> Colour:
    return Colour(*(round(255 * min(max(part, 0), 1)) for part in value.to("srgb").coordinates))


def _rules(css: str) -> list[Node]:
    """A browser passes over what it cannot read, and so does this."""
    return [rule for rule in tinycss2.parse_stylesheet(css) if rule.type != "error"]


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")
