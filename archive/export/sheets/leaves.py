"""A *leaf* is one side of paper, with all that is on it. It is written as PDF or as SVG."""

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from bidi.algorithm import get_base_level
from PIL.Image import Image
from reportlab.lib.utils import ImageReader

from archive.export.sheets import ink
from archive.export.sheets.sheet import Picture, Shape, Text
from archive.logo import Logo

_SVG = "http://www.w3.org/2000/svg"
_SVG_STYLE = "font-family: 'DejaVu Sans', Verdana, sans-serif; text-anchor: middle; stroke-linejoin: round"


class PlacedLogo(NamedTuple):
    picture: Image
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def within(cls, logo: Logo, width: float, height: float) -> "PlacedLogo":
        """Give it as large as fits, at the top left."""
        picture = _in_grey(logo)
        scale = min(height / picture.height, width / picture.width)
        return cls(picture, 0, 0, picture.width * scale, picture.height * scale)


class Leaf(NamedTuple):
    width: float
    height: float
    marks: Sequence[Text | Shape]
    logo: PlacedLogo | None = None


def as_pdf(leaves: Sequence[Leaf], title: str, language: str) -> bytes:
    """The leaves are all of one size."""
    file = io.BytesIO()
    canvas = ink.new_canvas(file, (leaves[0].width, leaves[0].height), title, language)
    for leaf in leaves:
        ink.draw(canvas, leaf.marks, leaf.height)
        if logo := leaf.logo:
            bottom = leaf.height - logo.top - logo.height
            canvas.drawImage(ImageReader(logo.picture), logo.left, bottom, logo.width, logo.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def as_svg(leaf: Leaf, title: str, language: str) -> bytes:
    width, height = f"{leaf.width:.2f}", f"{leaf.height:.2f}"
    frame = {"width": f"{width}pt", "height": f"{height}pt", "viewBox": f"0 0 {width} {height}"}
    svg = ElementTree.Element("svg", frame | {"xml:lang": language}, xmlns=_SVG, style=_SVG_STYLE)
    ElementTree.SubElement(svg, "title").text = title
    ElementTree.SubElement(svg, "rect", width=width, height=height, fill="white")
    svg.extend(map(_element, leaf.marks))
    if logo := leaf.logo:
        file = io.BytesIO()
        logo.picture.save(file, "png")
        place = {"x": logo.left, "y": logo.top, "width": logo.width, "height": logo.height}
        lengths = {name: f"{length:.2f}" for name, length in place.items()}
        ElementTree.SubElement(svg, "image", lengths, href=Logo("png", file.getvalue()).uri)
    return bytes(ElementTree.tostring(svg, "utf-8"))


def picture_as_svg(picture: Picture) -> bytes:
    """Draw only a puzzle's picture, with no page around it."""
    box = f"-2 -2 {picture.width + 4:.2f} {picture.height + 4:.2f}"
    svg = ElementTree.Element("svg", viewBox=box, xmlns=_SVG, style=_SVG_STYLE)
    svg.extend(map(_element, picture.marks))
    return bytes(ElementTree.tostring(svg, "utf-8"))


@lru_cache(1)
def _in_grey(logo: Logo) -> Image:
    return logo.picture().convert("L")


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
