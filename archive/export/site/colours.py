"""Work out both themes from the owner's one colour, so that all text stays readable."""

from typing import NamedTuple, Self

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

    def readable_on(self, ground: "Colour", least: float) -> "Colour":
        """Give the nearest shade that has this much contrast with the ground."""
        shades = (self.towards(_ink_on(ground), step / _STEPS) for step in range(_STEPS + 1))
        return next(shade for shade in shades if shade.contrast(ground) >= least)


_BLACK = Colour(0, 0, 0)
_WHITE = Colour(255, 255, 255)
_DARKEST_LIGHT_GROUND = Colour.of("#ece9df")
_LIGHTEST_DARK_GROUND = Colour.of("#3a3934")
_DARK_PAGE = Colour.of("#171715")


def light_theme(owners: str) -> str:
    colour = Colour.of(owners)
    return _rule(colour, _DARKEST_LIGHT_GROUND, pale=colour.towards(_WHITE, 0.84))


def dark_theme(owners: str) -> str:
    colour = Colour.of(owners).readable_on(_DARK_PAGE, _LEAST_FOR_SHAPES)
    return _rule(colour, _LIGHTEST_DARK_GROUND, pale=colour.towards(_DARK_PAGE, 0.8))


def _rule(colour: Colour, ground: Colour, pale: Colour) -> str:
    variables = {
        "honey": colour,
        "on-honey": _ink_on(colour),
        "link": colour.readable_on(ground, _LEAST_FOR_TEXT),
        "bar": colour.readable_on(ground, _LEAST_FOR_SHAPES),
        "pale": pale,
    }
    return ":root {\n" + "".join(f"  --{name}: {value};\n" for name, value in variables.items()) + "}\n"


def _ink_on(ground: Colour) -> Colour:
    return max(_WHITE, _BLACK, key=ground.contrast)


def _linear(part: int) -> float:
    share = part / 255
    return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)
