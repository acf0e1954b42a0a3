"""Setting text in the sheets' font, and drawing marks on a PDF."""

import unicodedata
from collections.abc import Iterable
from io import BytesIO

from bidi.algorithm import get_display  # this one also mirrors brackets
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from archive import fonts
from archive.errors import ArchiveError
from archive.export.sheets.sheet import Picture, Shape, Text

LINE_HEIGHT = 1.3
_FONTS = {False: "DejaVuSans", True: "DejaVuSans-Bold"}
"""By whether it is bold."""
_INDENT = 2.4

for _name in _FONTS.values():
    pdfmetrics.registerFont(TTFont(_name, fonts.FOLDER / f"{_name}.ttf"))


def wrapped(text: str, size: float, room: float, *, is_bold: bool = False) -> tuple[list[str], float]:
    """Its lines, and their size. That is smaller than asked if a word would not fit."""
    font = pdfmetrics.getFont(_FONTS[is_bold])
    if missing := {letter for letter in text if not letter.isspace() and not _can_show(font, letter)}:
        raise ArchiveError(
            f"The sheets' font cannot show {' '.join(sorted(missing))}, as in {text[:40]!r}. "
            "It has Latin, Greek, Cyrillic and Hebrew. For other letters, use another --format."
        )
    size = min(size, room / max([font.stringWidth(word, 1) or 1 for word in text.split()], default=1))
    return simpleSplit(text, font.fontName, size, room) or [""], size


def numbered(number: int, text: str, size: float, room: float) -> Picture:
    """A clue, which hangs beside its number."""
    indent = _INDENT * size
    lines, own_size = wrapped(text, size, room - indent)
    marks = [Text([(indent - size / 2, size)], str(number), size, is_bold=True, anchor="end")]
    for place, line in enumerate(lines):
        marks.append(Text([(indent, size * (1 + place * LINE_HEIGHT))], line, own_size, anchor="start"))
    return Picture(room, size * (len(lines) * LINE_HEIGHT + 0.2), marks)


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
        canvas.setFillGray(int(mark.fill == "white"))
        if isinstance(mark, Text):
            canvas.setFont(_FONTS[mark.is_bold], mark.size)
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


def _can_show(font: TTFont, letter: str) -> bool:
    """The font has Arabic letters and marks of direction, but nothing here joins or obeys them."""
    is_plain = unicodedata.bidirectional(letter) not in ("AL", "LRI", "RLI", "FSI", "PDI")
    return is_plain and ord(letter) in font.face.charToGlyph
