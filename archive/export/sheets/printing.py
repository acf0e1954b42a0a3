"""Lay a sheet out in black and white, and write it as PDF or SVG.

A page is as wide as half an A4 page, and as tall as it needs to be. Its lines are centred, which suits both
directions of writing.
"""

import io
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from bidi.algorithm import get_base_level
from PIL.Image import Image
from reportlab.lib.utils import ImageReader

from archive.config import Config
from archive.export.sheets import ink
from archive.export.sheets.sheet import Picture, Shape, Text
from archive.logo import Logo

_WIDTH = 105 / 25.4 * 72
_MARGIN = 14
_LOGO_HEIGHT = 20
_ROOM = _WIDTH - 2 * _MARGIN
_SVG = "http://www.w3.org/2000/svg"
_SVG_STYLE = "font-family: 'DejaVu Sans', Verdana, sans-serif; text-anchor: middle; stroke-linejoin: round"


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
        self,
        title: str,
        subtitle: str,
        picture: Picture | None,
        paragraphs: Sequence[str],
        owner: Config,
        lists: Mapping[str, Sequence[tuple[str, str]]] | None = None,
    ) -> None:
        self._title = f"{title}, {subtitle}"
        self._marks: list[Text | Shape] = []
        self._height: float = _MARGIN - 4
        self._add_text(title, 20 if len(title) <= 20 else 13, is_bold=True)
        self._add_text(subtitle, 9.5)
        self._add_rule(1.2)
        if picture:
            self._marks += picture.at((_WIDTH - picture.width) / 2, self._height + 4)
            self._height += picture.height + 14
        for heading, items in (lists or {}).items():
            self._add_list(heading, items)
        for paragraph in filter(None, paragraphs):
            self._add_text(paragraph, 8.5)
        self._logo: _PlacedLogo | None = None
        self._add_foot(owner)
        self._height += _MARGIN - 6

    def pdf(self, language: str) -> bytes:
        file = io.BytesIO()
        canvas = ink.new_canvas(file, (_WIDTH, self._height), self._title, language)
        ink.draw(canvas, self._marks, self._height)
        if logo := self._logo:
            bottom = self._height - logo.top - logo.height
            canvas.drawImage(ImageReader(logo.picture), logo.left, bottom, logo.width, logo.height)
        canvas.save()
        return file.getvalue()

    def svg(self, language: str) -> bytes:
        width, height = f"{_WIDTH:.2f}", f"{self._height:.2f}"
        frame = {"width": f"{width}pt", "height": f"{height}pt", "viewBox": f"0 0 {width} {height}"}
        svg = ElementTree.Element("svg", frame | {"xml:lang": language}, xmlns=_SVG, style=_SVG_STYLE)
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
        lines, size = ink.wrapped(text, size, _ROOM, is_bold=is_bold)
        for line in lines:
            self._marks.append(Text([(_WIDTH / 2, self._height + size)], line, size, is_bold))
            self._height += ink.LINE_HEIGHT * size
        self._height += 4

    def _add_list(self, heading: str, items: Sequence[tuple[str, str]]) -> None:
        self._marks.append(Text([(_MARGIN, self._height + 9)], heading, 9, is_bold=True, anchor="start"))
        self._height += 13
        for number, text in items:
            item = ink.numbered(number, text, 8.5, _ROOM)
            self._marks += item.at(_MARGIN, self._height)
            self._height += item.height
        self._height += 5

    def _add_rule(self, line_width: float) -> None:
        self._marks.append(
            Shape([(_MARGIN, self._height + 2), (_WIDTH - _MARGIN, self._height + 2)], line_width)
        )
        self._height += 8


def picture_as_svg(picture: Picture) -> bytes:
    """Draw only a puzzle's picture, with no page around it."""
    box = f"-2 -2 {picture.width + 4:.2f} {picture.height + 4:.2f}"
    svg = ElementTree.Element("svg", viewBox=box, xmlns=_SVG, style=_SVG_STYLE)
    svg.extend(map(_element, picture.marks))
    return bytes(ElementTree.tostring(svg, "utf-8"))


def _element(mark: Text | Shape) -> ElementTree.Element:
    if isinstance(mark, Shape):
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in mark.points)
        look = {"fill": mark.fill or "none", "stroke": "black", "stroke-width": str(mark.line_width)}
        return ElementTree.Element("polygon" if mark.fill else "polyline", look, points=points)
    [(x, y)] = mark.points
    look = {"font-size": f"{mark.size:.2f}", "font-weight": "bold" if mark.is_bold else "normal"}
    look |= {"font-style": "italic"} if mark.is_italic else {}
    direction = "rtl" if get_base_level(mark.text) and mark.anchor == "middle" else "ltr"
    if mark.anchor != "middle":
        look["style"] = f"text-anchor: {mark.anchor}"
    element = ElementTree.Element(
        "text", look, x=f"{x:.2f}", y=f"{y:.2f}", fill=mark.fill, direction=direction
    )
    element.text = mark.text
    return element
