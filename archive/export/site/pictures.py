"""The site's icon, and the picture that a link to it gets in a chat or a feed."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps

from archive import fonts
from archive.logo import Logo

_FONT = fonts.FOLDER / "DejaVuSans-Bold.ttf"
_PAPER = "#ffffff"
_INK = "#1f1e1b"
_TILES = ("#f5c518", "#a9e0cf", "#ffc2a8", "#b9d4ff")
_PREVIEW = (1200, 630)
_MARGIN = 70


def icon(side: int, logo: Logo | None) -> bytes:
    picture = Image.new("RGB", (side, side), _PAPER)
    _paste(picture, logo, (side // 8, side // 8), (side * 3 // 4, side * 3 // 4))
    return _png(picture)


def preview(title: str, games: Sequence[str], logo: Logo | None) -> bytes:
    picture, (width, height) = Image.new("RGB", _PREVIEW, _PAPER), _PREVIEW
    _paste(picture, logo, (width // 4, _MARGIN), (width // 2, 240))
    pen = ImageDraw.Draw(picture)
    for text, largest, middle in ((title, 84, 400), (" · ".join(games), 34, 505)):
        length = ImageFont.truetype(_FONT, largest).getlength(text) or 1
        size = max(1, min(largest, int(largest * (width - 2 * _MARGIN) / length)))
        pen.text((width / 2, middle), text, _INK, ImageFont.truetype(_FONT, size), anchor="mm")
    for place, colour in enumerate(_TILES):
        pen.rectangle((place * width / len(_TILES), height - 36, width, height), colour)
    return _png(picture)


def _paste(picture: Image.Image, logo: Logo | None, corner: tuple[int, int], room: tuple[int, int]) -> None:
    mark = ImageOps.pad(logo.picture() if logo else _four_tiles(), room, color=_PAPER)
    picture.paste(mark, corner)


def _four_tiles() -> Image.Image:
    picture = Image.new("RGB", (800, 800), _PAPER)
    for place, colour in enumerate(_TILES):
        left, top = (400 * step + 20 for step in divmod(place, 2))
        ImageDraw.Draw(picture).rounded_rectangle((left, top, left + 360, top + 360), 80, colour, _INK, 28)
    return picture


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "png")
    return file.getvalue()
