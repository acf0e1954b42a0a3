"""A publisher's logo: a picture that is stored as a `data:` URI."""

import base64
import re
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from archive import fonts
from archive.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS_A_SIDE = 800

_SIGNATURES = {"png": rb"\x89PNG\r\n", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8", "webp": rb"RIFF....WEBP"}
_ACTIVE_ELEMENTS = {"script", "handler", "iframe", "embed", "object", "meta", "form"}


@dataclass(frozen=True)
class Logo:
    suffix: str
    """Without the dot: png, jpeg, gif, webp or svg."""
    data: bytes

    @classmethod
    def of(cls, data: bytes) -> "Logo":
        """Its kind is told from its bytes, whatever its file was called."""
        kinds = (kind for kind, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL))
        if (suffix := next(kinds, "svg")) == "svg":
            _check_svg(data)
        return cls(suffix, data)

    @classmethod
    def from_uri(cls, uri: str) -> "Logo":
        try:
            return cls.of(base64.b64decode(uri.partition(",")[2], validate=True))
        except ValueError:
            raise InputError("The logo is not a data: URI in base 64.") from None

    def picture(self) -> "Image":
        """On white, as on paper."""
        from PIL import Image, ImageOps

        try:
            opened = Image.open(BytesIO(_rendered(self.data) if self.suffix == "svg" else self.data))
            drawn = ImageOps.exif_transpose(opened)
            if drawn.mode.startswith("I"):  # its greys have 16 bits, which `convert` would cut off
                drawn = drawn.convert("I").point(lambda grey: grey / 257).convert("L")
            drawn.thumbnail((_MOST_PIXELS_A_SIDE, _MOST_PIXELS_A_SIDE))
            paper = Image.new("RGBA", drawn.size, "white")
            return Image.alpha_composite(paper, drawn.convert("RGBA")).convert("RGB")
        except (OSError, ValueError, Image.DecompressionBombError) as error:
            raise InputError(
                f"The logo cannot be drawn: {error}. Set another with: puzzle-archive config set site.logo "
                f"FILE"
            ) from error

    @property
    def uri(self) -> str:
        kind = "svg+xml" if self.suffix == "svg" else self.suffix
        return f"data:image/{kind};base64,{base64.b64encode(self.data).decode()}"


def _rendered(svg: bytes) -> bytes:
    """Text in a font that this machine lacks is drawn in the sheets' own."""
    from xml.etree import ElementTree

    from resvg_py import svg_to_bytes

    text = ElementTree.tostring(ElementTree.fromstring(svg), "unicode")
    picture = svg_to_bytes(
        text,
        width=_MOST_PIXELS_A_SIDE,
        height=_MOST_PIXELS_A_SIDE,
        dpi=96,
        font_dirs=[str(fonts.FOLDER)],
        serif_family=fonts.FAMILY,
        sans_serif_family=fonts.FAMILY,
    )
    return bytes(picture)


def _check_svg(data: bytes) -> None:
    """An SVG file runs its scripts for a reader who opens it by its own address."""
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        root = None
    if root is None or root.tag != "{http://www.w3.org/2000/svg}svg":
        raise InputError("The logo is not a picture in PNG, JPEG, GIF, WebP or SVG.")
    for element in root.iter():
        if element.tag.rpartition("}")[2] in _ACTIVE_ELEMENTS or any(
            name.startswith("on") or "javascript:" in "".join(value.lower().split())
            for name, value in element.attrib.items()
        ):
            raise InputError("The logo has a script in it. Save it as plain SVG, or as PNG.")
