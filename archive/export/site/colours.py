"""Work out a theme from the few colours that the owner gives, so that all text stays readable."""

from collections.abc import Mapping
from typing import NamedTuple, Self

_LEAST_FOR_INK = 9
_LEAST_FOR_TEXT = 4.5
_LEAST_FOR_SHAPES = 3
_STEPS = 50


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def of(cls, text: str) -> Self:
        return cls(*bytes.fromhex(text.removeprefix("#")))

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"

    @property
    def luminance(self) -> float:
        """This is the relative luminance of WCAG 2."""
        red, green, blue = map(_linear, self)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def contrast(self, other: "Colour") -> float:
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def towards(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(round(own + (its - own) * share) for own, its in zip(self, other, strict=True)))

    def readable_on(self, *grounds: "Colour", least: float) -> "Colour":
        """Give the nearest shade that has this much contrast with each ground, or else the most."""
        ink = _ink_on(grounds[0])
        shades = (self.towards(ink, step / _STEPS) for step in range(_STEPS + 1))
        return next((shade for shade in shades if min(map(shade.contrast, grounds)) >= least), ink)


_BLACK = Colour(0, 0, 0)
_WHITE = Colour(255, 255, 255)

Palette = Mapping[str, Colour]
"""These are colours by the names of their CSS variables, without the dashes."""


def completed(given: Palette, usual: Palette, brand: Colour | None) -> Palette:
    """Give the colours that must change to go with the given ones, with `brand` for buttons and links."""
    if not (given or brand):
        return {}
    grounds = _grounds({**usual, **given}, given) if given.keys() & {"page", "ink"} else {}
    known = {**usual, **grounds, **given}
    honey = given.get("honey") or brand or known["honey"]
    worked_out = {
        **grounds,
        "quiet": _readable(known["quiet"], known, _LEAST_FOR_TEXT),
        "link": _readable(brand or known["link"], known, _LEAST_FOR_TEXT),
        "honey": honey,
        "on-honey": _ink_on(honey),
        "bar": _readable(honey, known, _LEAST_FOR_SHAPES),
        "pale": _tint(known["page"], honey, known["ink"], 0.18),
    }
    return {name: colour for name, colour in worked_out.items() if name not in given}


def for_the_dark(brand: Colour, usual: Palette) -> Colour:
    return brand.readable_on(usual["page"], least=_LEAST_FOR_SHAPES)


def as_css(palette: Palette) -> str:
    lines = "".join(f"  --{name}: {colour};\n" for name, colour in palette.items())
    return lines and f":root {{\n{lines}}}\n"


def _grounds(known: Palette, given: Palette) -> Palette:
    """Give the ink and all that it stands on. If only the ink is given, the page gives way to it."""
    page = given.get("page") or known["page"].readable_on(known["ink"], least=_LEAST_FOR_TEXT)
    ink = given.get("ink") or known["ink"].readable_on(page, least=_LEAST_FOR_INK)
    is_dark = _ink_on(page) == _WHITE
    return {
        "page": page,
        "ink": ink,
        "card": _tint(page, _WHITE, ink, 0.05 if is_dark else 0.6),
        "tile": _tint(page, ink, ink, 0.15 if is_dark else 0.08),
        "line": page.towards(ink, 0.18),
        "quiet": ink.towards(page, 0.28),
    }


def _tint(page: Colour, hue: Colour, ink: Colour, share: float) -> Colour:
    """Give a ground that differs from the page by this share at most, and on which the ink stays readable."""
    tints = (page.towards(hue, share * step / _STEPS) for step in range(_STEPS, 0, -1))
    return next((tint for tint in tints if tint.contrast(ink) >= _LEAST_FOR_TEXT), page)


def _readable(colour: Colour, known: Palette, least: float) -> Colour:
    return colour.readable_on(known["page"], known["card"], known["tile"], least=least)


def _ink_on(ground: Colour) -> Colour:
    return max(_WHITE, _BLACK, key=ground.contrast)


def _linear(part: int) -> float:
    share = part / 255
    return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)
