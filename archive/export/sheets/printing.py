"""Lay one day's sheet out in black and white.

A sheet is a slip as wide as half an A4 page, and as tall as it needs to be. Its lines are centred, which
suits both directions of writing. A puzzle that is too large for a slip gets a whole page.
"""

import re
from collections.abc import Mapping, Sequence

from archive.config import Config
from archive.export.sheets import ink, typesetting
from archive.export.sheets.boxes import Boxed
from archive.export.sheets.leaves import Leaf, PlacedLogo
from archive.export.sheets.papers import PAPERS
from archive.export.sheets.puzzle_page import Masthead, puzzle_page
from archive.export.sheets.sheet import Picture, Shape, Sheet, Text

_WIDTH = 105 / 25.4 * 72
_MARGIN = 14
_LOGO_HEIGHT = 20
_ROOM = _WIDTH - 2 * _MARGIN


class Slip:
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
        self._marks: list[Text | Shape] = []
        self._height: float = _MARGIN - 4
        self._add_text(title, 20 if len(title) <= 20 else 13, is_bold=True)
        self._add_text(subtitle, 9.5)
        self._add_rule(1.2)
        if picture:
            self._marks += picture.at((_WIDTH - picture.width) / 2, self._height + 4)
            self._height += picture.height + 14
        for paragraph in filter(None, paragraphs):
            self._add_text(paragraph, 8.5)
        clues = typesetting.stacked(typesetting.list_blocks(lists or {}, 8.5, _ROOM))
        self._marks += clues.at(_MARGIN, self._height)
        self._height += clues.height + 5 * bool(lists)
        self._logo: PlacedLogo | None = None
        self._add_foot(owner)
        self._height += _MARGIN - 6

    @property
    def leaf(self) -> Leaf:
        return Leaf(_WIDTH, self._height, self._marks, self._logo)

    def _add_foot(self, owner: Config) -> None:
        address = re.sub("^https?://|/$", "", owner.url or owner.home or "")
        line = " · ".join(filter(None, [owner.title, address]))
        if line or owner.logo:
            self._add_rule(0.4)
        if owner.logo:
            logo = PlacedLogo.within(owner.logo, _ROOM, _LOGO_HEIGHT)
            self._logo = logo._replace(left=(_WIDTH - logo.width) / 2, top=self._height)
            self._height += logo.height + 3
        if line:
            self._add_text(line, 7)

    def _add_text(self, text: str, size: float, *, is_bold: bool = False) -> None:
        lines, size = ink.wrapped(text, size, _ROOM, is_bold=is_bold)
        for line in lines:
            self._marks.append(Text([(_WIDTH / 2, self._height + size)], line, size, is_bold))
            self._height += ink.LINE_HEIGHT * size
        self._height += 4

    def _add_rule(self, line_width: float) -> None:
        self._marks.append(
            Shape([(_MARGIN, self._height + 2), (_WIDTH - _MARGIN, self._height + 2)], line_width)
        )
        self._height += 8


def puzzle_leaf(title: str, when: str, theme: str, sheet: Sheet, owner: Config) -> Leaf:
    slip = Slip(
        title, " · ".join(filter(None, [when, theme])), sheet.picture, sheet.instructions, owner, sheet.lists
    ).leaf
    if sheet.picture.least_scale <= 1 and slip.height <= PAPERS["a4"][1]:
        return slip
    boxed = Boxed(title, theme, sheet, sheet.instructions)
    pages = (
        puzzle_page([boxed], Masthead(owner.title or "", when, owner.logo), None, paper)
        for paper in ("a4", "a3")
    )
    return next(filter(None, pages), slip)
