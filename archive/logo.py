"""A publisher's logo: a picture that a page can show, and that can do nothing else."""

import base64
import re
from dataclasses import dataclass

from archive.errors import InputError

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
        return cls(next(kinds, "svg"), data)

    @classmethod
    def from_uri(cls, uri: str) -> "Logo":
        try:
            return cls.of(base64.b64decode(uri.partition(",")[2], validate=True))
        except ValueError:
            raise InputError("The logo is not a data: URI in base 64.") from None

    @property
    def uri(self) -> str:
        kind = "svg+xml" if self.suffix == "svg" else self.suffix
        return f"data:image/{kind};base64,{base64.b64encode(self.data).decode()}"

    def checked(self) -> "Logo":
        """An SVG file runs its scripts for a reader who opens it by its own address."""
        if self.suffix == "svg" and _is_active_svg(self.data):
            raise InputError("The logo has a script in it. Save it as plain SVG, or as PNG.")
        return self


def _is_active_svg(data: bytes) -> bool:
    from xml.etree import ElementTree

    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(["pi"])
    try:
        root = ElementTree.fromstring(data)
        parser.feed(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        root = None
    if root is None or root.tag != "{http://www.w3.org/2000/svg}svg":
        raise InputError("The logo is not a picture in PNG, JPEG, GIF, WebP or SVG.")
    if any("xml-stylesheet" in str(getattr(event[-1], "text", "")) for event in parser.read_events()):
        return True
    return any(
        element.tag.rpartition("}")[2] in _ACTIVE_ELEMENTS
        or any(name.startswith("on") for name in element.attrib)
        or any("javascript:" in "".join(value.lower().split()) for value in element.attrib.values())
        for element in root.iter()
    )
