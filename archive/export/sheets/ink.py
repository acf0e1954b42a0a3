"""Setting text in the sheets' font, and drawing marks on a PDF."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import BytesIO
from itertools import groupby

from bidi.algorithm import get_display  # this one also mirrors brackets
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from archive import fonts
from archive.errors import ArchiveError
from archive.export.sheets.sheet import Picture, Shape, Text
from archive.markup import runs_of

LINE_HEIGHT = 1.3
_FONTS = {False: "DejaVuSans", True: "DejaVuSans-Bold"}
"""By whether it is bold."""
_INDENT = 2.4
_SLANT = 0.2
_GREYS = {"white": 1, "lightgrey": 0.83}

for _name in _FONTS.values():
    pdfmetrics.registerFont(TTFont(_name, fonts.FOLDER / f"{_name}.ttf"))


@lru_cache(4096)
def wrapped(text: str, size: float, room: float, *, is_bold: bool = False) -> tuple[list[str], float]:
    """Its lines, and their size. That is smaller than asked if a word would not fit."""
    font = pdfmetrics.getFont(_FONTS[is_bold])
    if missing := {letter for letter in text if not letter.isspace() and not _can_show(font, letter)}:
        raise ArchiveError(
            f"The sheets' font cannot show {' '.join(sorted(missing))}, as in {text[:40]!r}. "
            "It has Latin, Greek, Cyrillic and Hebrew. Change that text. For sheets, --format text takes any."
        )
    size = min(size, room / max([font.stringWidth(word, 1) or 1 for word in text.split()], default=1))
    return simpleSplit(text, font.fontName, size, room) or [""], size


def numbered(label: str, text: str, size: float, room: float) -> Picture:
    """A clue hangs beside its label."""
    indent = max(_INDENT * size, pdfmetrics.stringWidth(label, _FONTS[True], size) + size / 2)
    lines, own_size = wrapped(text, size, room - indent)
    marks = [Text([(indent - size / 2, size)], label, size, is_bold=True, anchor="end")]
    slants = iter(["i" in styles for part, styles in runs_of(text) for sign in part if not sign.isspace()])
    for place, line in enumerate(lines):
        left = indent
        for is_italic, part in _in_one_slant(line, slants):
            baseline = size * (1 + place * LINE_HEIGHT)
            marks.append(
                Text([(left, baseline)], part.rstrip(), own_size, anchor="start", is_italic=is_italic)
            )
            left += pdfmetrics.stringWidth(part, _FONTS[False], own_size)
    return Picture(room, size * (len(lines) * LINE_HEIGHT + 0.2), marks)


def _in_one_slant(line: str, slants: Iterator[bool]) -> Iterator[tuple[bool, str]]:
    """Cut a line where italics begin or end. `slants` tells of each sign that is no space."""
    for is_italic, signs in groupby(re.findall(r"\S\s*", line), lambda _: next(slants)):
        yield is_italic, "".join(signs)


def unprintable(text: str) -> list[str]:
    font = pdfmetrics.getFont(_FONTS[False])
    return sorted(sign for sign in set(text) if not sign.isspace() and not _can_show(font, sign))


def new_canvas(file: BytesIO, page_size: tuple[float, float], title: str, language: str) -> Canvas:
    canvas = Canvas(file, page_size, invariant=True, initialFontName=_FONTS[False], lang=language)
    canvas.setTitle(title)
    return canvas


def draw(canvas: Canvas, marks: Iterable[Text | Shape], page_height: float) -> None:
    """Its black is a grey and not a colour, so that a press prints it with the black ink alone."""
    canvas.setLineJoin(1)
    canvas.setStrokeGray(0)
    writers = {"start": canvas.drawString, "middle": canvas.drawCentredString, "end": canvas.drawRightString}
    for mark in marks:
        first, *others = [(x, page_height - y) for x, y in mark.points]
        canvas.setFillGray(_GREYS.get(mark.fill or "", 0))
        if isinstance(mark, Text):
            canvas.setFont(_FONTS[mark.is_bold], mark.size)
            if mark.is_italic:
                _draw_slanted(canvas, first, get_display(mark.text))
            else:
                writers[mark.anchor](*first, get_display(mark.text))
            continue
        path = canvas.beginPath()
        path.moveTo(*first)
        for point in others:
            path.lineTo(*point)
        if mark.fill:
            path.close()
        canvas.setLineWidth(mark.line_width)
        canvas.drawPath(path, fill=bool(mark.fill))


def _draw_slanted(canvas: Canvas, start: tuple[float, float], text: str) -> None:
    """The font has no italics of its own."""
    canvas.saveState()
    canvas.transform(1, 0, _SLANT, 1, *start)
    canvas.drawString(0, 0, text)
    canvas.restoreState()


def _can_show(font: TTFont, letter: str) -> bool:
    """The font has Arabic letters and marks of direction, but nothing here joins or obeys them."""
    is_plain = unicodedata.bidirectional(letter) not in ("AL", "LRI", "RLI", "FSI", "PDI")
    return is_plain and ord(letter) in font.face.charToGlyph
