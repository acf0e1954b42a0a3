"""Lay a sheet out in black and white, and write it as PDF or SVG.

A page is as wide as half an A4 page, and as tall as it needs to be. Its lines are centred, which suits both
directions of writing.
"""

import io
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from bidi.algorithm import get_base_level, get_display  # this one also mirrors brackets
from PIL.Image import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from archive.config import Config
from archive.errors import ArchiveError
from archive.export.sheets.sheet import Picture, Shape, Text
from archive.logo import Logo

_WIDTH, _MARGIN = 105 / 25.4 * 72, 14
_LOGO_HEIGHT = 20
_ROOM = _WIDTH - 2 * _MARGIN
_FONTS = {False: "DejaVuSans", True: "DejaVuSans-Bold"}
"""By whether it is bold."""

for _name in _FONTS.values():
    pdfmetrics.registerFont(TTFont(_name, Path(__file__).parent / "fonts" / f"{_name}.ttf"))


class _PlacedLogo(NamedTuple):
    picture: Image
    left: float
    top: float
    width: float
    height: float


@lru_cache(1)
def _in_grey(logo: Logo) -> Image:
    return logo.picture().convert("L")


class Page:
    """It is filled from the top."""

    def __init__(
        self, title: str, subtitle: str, picture: Picture | None, paragraphs: Sequence[str], owner: Config
    ) -> None:
        self._title = f"{title}, {subtitle}"
        self._marks: list[Text | Shape] = []
        self._height: float = _MARGIN - 4
        self._add_text(title, 20 if len(title) <= 20 else 13, is_bold=True)
        self._add_text(subtitle, 9.5)
        self._add_rule(1.2)
        if picture:
            left, top = (_WIDTH - picture.width) / 2, self._height + 4
            self._marks += [
                m._replace(points=[(left + x, top + y) for x, y in m.points]) for m in picture.marks
            ]
            self._height += picture.height + 14
        for paragraph in filter(None, paragraphs):
            self._add_text(paragraph, 8.5)
        self._logo: _PlacedLogo | None = None
        self._add_foot(owner)
        self._height += _MARGIN - 6

    def pdf(self, language: str) -> bytes:
        """Its black is a grey and not a colour, so that a press prints it with the black ink alone."""
        file = io.BytesIO()
        canvas = Canvas(
            file, (_WIDTH, self._height), invariant=True, initialFontName=_FONTS[False], lang=language
        )
        canvas.setTitle(self._title)
        canvas.setLineJoin(1)
        canvas.setStrokeGray(0)
        for mark in self._marks:
            first, *others = [(x, self._height - y) for x, y in mark.points]
            canvas.setFillGray(int(mark.fill == "white"))
            if isinstance(mark, Text):
                canvas.setFont(_FONTS[mark.is_bold], mark.size)
                canvas.drawCentredString(*first, get_display(mark.text))
                continue
            path = canvas.beginPath()
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
            if mark.fill:
                path.close()
            canvas.setLineWidth(mark.line_width)
            canvas.drawPath(path, fill=bool(mark.fill))
        if logo := self._logo:
            bottom = self._height - logo.top - logo.height
            canvas.drawImage(ImageReader(logo.picture), logo.left, bottom, logo.width, logo.height)
        canvas.save()
        return file.getvalue()

    def svg(self, language: str) -> bytes:
        width, height = f"{_WIDTH:.2f}", f"{self._height:.2f}"
        frame = {"width": f"{width}pt", "height": f"{height}pt", "viewBox": f"0 0 {width} {height}"}
        style = "font-family: 'DejaVu Sans', Verdana, sans-serif; text-anchor: middle; stroke-linejoin: round"
        svg = ElementTree.Element(
            "svg", frame | {"xml:lang": language}, xmlns="http://www.w3.org/2000/svg", style=style
        )
        ElementTree.SubElement(svg, "title").text = self._title
        ElementTree.SubElement(svg, "rect", width=width, height=height, fill="white")
        svg.extend(map(_element, self._marks))
        if logo := self._logo:
            file = io.BytesIO()
            logo.picture.save(file, "png")
            place = {"x": logo.left, "y": logo.top, "width": logo.width, "height": logo.height}
            lengths = {name: f"{length:.2f}" for name, length in place.items()}
            ElementTree.SubElement(svg, "image", lengths, href=Logo("png", file.getvalue()).uri)
        return bytes(ElementTree.tostring(svg, "utf-8"))

    def _add_foot(self, owner: Config) -> None:
        address = re.sub("^https?://|/$", "", owner.url or owner.home or "")
        line = " · ".join(filter(None, [owner.title, address]))
        if line or owner.logo:
            self._add_rule(0.4)
        if owner.logo:
            picture = _in_grey(owner.logo)
            scale = min(_LOGO_HEIGHT / picture.height, _ROOM / picture.width)
            width, height = picture.width * scale, picture.height * scale
            self._logo = _PlacedLogo(picture, (_WIDTH - width) / 2, self._height, width, height)
            self._height += height + 3
        if line:
            self._add_text(line, 7)

    def _add_text(self, text: str, size: float, *, is_bold: bool = False) -> None:
        font = pdfmetrics.getFont(_FONTS[is_bold])
        if missing := {letter for letter in text if not letter.isspace() and not _can_show(font, letter)}:
            raise ArchiveError(
                f"The sheets' font cannot show {' '.join(sorted(missing))}, as in {text[:40]!r}. "
                "It has Latin, Greek, Cyrillic and Hebrew. For other letters, use --format json or text."
            )
        size = min(size, _ROOM / max(font.stringWidth(word, 1) or 1 for word in text.split()))
        for line in simpleSplit(text, font.fontName, size, _ROOM):
            self._marks.append(Text([(_WIDTH / 2, self._height + size)], line, size, is_bold))
            self._height += 1.3 * size
        self._height += 4

    def _add_rule(self, line_width: float) -> None:
        self._marks.append(
            Shape([(_MARGIN, self._height + 2), (_WIDTH - _MARGIN, self._height + 2)], line_width)
        )
        self._height += 8


def _can_show(font: TTFont, letter: str) -> bool:
    """The font has Arabic letters and marks of direction, but nothing here joins or obeys them."""
    is_plain = unicodedata.bidirectional(letter) not in ("AL", "LRI", "RLI", "FSI", "PDI")
    return is_plain and ord(letter) in font.face.charToGlyph


def _element(mark: Text | Shape) -> ElementTree.Element:
    if isinstance(mark, Shape):
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in mark.points)
        look = {"fill": mark.fill or "none", "stroke": "black", "stroke-width": str(mark.line_width)}
        return ElementTree.Element("polygon" if mark.fill else "polyline", look, points=points)
    [(x, y)] = mark.points
    look = {"font-size": f"{mark.size:.2f}", "font-weight": "bold" if mark.is_bold else "normal"}
    direction = "rtl" if get_base_level(mark.text) else "ltr"
    element = ElementTree.Element(
        "text", look, x=f"{x:.2f}", y=f"{y:.2f}", fill=mark.fill, direction=direction
    )
    element.text = mark.text
    return element
