"""A clue or a title may have italics and the like. It is plain text everywhere, and remembers its markup."""

import html
import re
from html.parser import HTMLParser
from typing import NamedTuple

_STYLES = {"em": "i", "cite": "i", "strong": "b", "strike": "s", "del": "s"} | {
    tag: tag for tag in ("i", "b", "u", "s", "sub", "sup")
}
_BREAKS = ("br", "p", "div", "li")
_OTHER_TAGS = ("a", "span", "big", "small", "img", "font", "ul", "ol", "code")
_XD_SIGNS = {"i": "/", "b": "*", "u": "_", "s": "-", "sub": "~", "sup": "^"}
_RAISED_AND_LOWERED = {
    "sup": ("^", dict(zip("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋", strict=True))),
}


class Marked(str):
    __slots__ = ("has_lost_tags", "html")
    html: str
    """With no other tags than <br> and those of the styles."""
    has_lost_tags: bool
    """Such as a link or a picture."""


def tidy(text: str) -> str:
    return text if isinstance(text, Marked) else "\n".join(text.strip().splitlines())


def from_html(text: str) -> Marked:
    parser = _Parser()
    parser.feed(text)
    parser.close()
    kept = re.sub(r"^(\s|<br>)+|(\s|<br>)+$", "", "".join(parser.parts))
    spelled = re.sub(r"<(su[bp])>(.*?)</\1>", _off_the_line, kept).replace("<br>", "\n")
    marked = Marked(html.unescape(re.sub("<[^>]*>", "", spelled)))
    marked.html = kept
    marked.has_lost_tags = parser.has_lost_tags
    return marked


def as_html(text: str) -> str:
    return text.html if isinstance(text, Marked) else _escaped(text)


class Run(NamedTuple):
    """It is a stretch of text in one style."""

    text: str
    styles: frozenset[str]


def runs_of(text: str) -> list[Run]:
    """Their texts together are the plain text. A tag that is never closed ends with it."""
    spelled = re.sub(r"<(su[bp])>(.*?)</\1>", _off_the_line, as_html(text)).replace("<br>", "\n")
    runs = []
    styles: set[str] = set()
    for closing, tag, plain in re.findall(r"<(/?)(\w+)>|([^<]+)", spelled):
        if plain:
            runs.append(Run(html.unescape(plain), frozenset(styles)))
        elif closing:
            styles.discard(tag)
        else:
            styles.add(tag)
    return runs


def only_in_italics(text: str) -> Marked:
    """Give the text as paper has it, with no other style."""
    parts = (
        f"<i>{_escaped(part)}</i>" if "i" in styles else _escaped(part) for part, styles in runs_of(text)
    )
    return from_html("".join(parts))


def from_xd(text: str) -> Marked:
    """A backslash is a line break."""
    text = _escaped(text.replace("\\", "\n"))
    for tag, sign in _XD_SIGNS.items():
        text = re.sub(rf"\{{{re.escape(sign)}(.+?){re.escape(sign)}\}}", rf"<{tag}>\1</{tag}>", text)
    return from_html(re.sub(r"\{@(.+?)\|.*?@\}", r"<a>\1</a>", text))


def as_xd(text: str) -> str:
    marked = as_html(text).replace("<br>", "\\")
    for tag, sign in _XD_SIGNS.items():
        marked = marked.replace(f"<{tag}>", f"{{{sign}").replace(f"</{tag}>", f"{sign}}}")
    return html.unescape(marked)


def _escaped(text: str) -> str:
    return re.sub("\r\n?|[\n\u2028]", "<br>", html.escape(text, quote=False))


def _off_the_line(found: re.Match[str]) -> str:
    """So that 10<sup>3</sup> does not become 103. An ordinal reads rightly on the line."""
    (mark, signs), text = _RAISED_AND_LOWERED[found[1]], found[2]
    if set(text) <= signs.keys():
        return "".join(signs[sign] for sign in text)
    return text if text in ("st", "nd", "rd", "th") else mark + text


class _Parser(HTMLParser):
    """What only looks like a tag, as in a <word> or two, stays text."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.has_lost_tags = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _STYLES:
            self.parts.append(f"<{_STYLES[tag]}>")
        elif tag in _BREAKS:
            self.parts.append("<br>")
        elif tag in _OTHER_TAGS:
            self.has_lost_tags |= tag != "span" or bool(attrs)
        else:
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _STYLES:
            self.parts.append(f"</{_STYLES[tag]}>")

    def handle_data(self, data: str) -> None:
        self.parts.append(_escaped(data))
