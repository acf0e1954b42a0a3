"""These are the sizes of paper, in points."""

from archive.export.sheets.sheet import MILLIMETRE

_INCH = 72

PAPERS = {
    "a4": (210 * MILLIMETRE, 297 * MILLIMETRE),
    "letter": (8.5 * _INCH, 11 * _INCH),
    "a3": (297 * MILLIMETRE, 420 * MILLIMETRE),
    "tabloid": (11 * _INCH, 17 * _INCH),
    "a5": (148 * MILLIMETRE, 210 * MILLIMETRE),
    "6x9": (6 * _INCH, 9 * _INCH),
}
FOR_A_PAGE = ("a4", "letter", "a3", "tabloid")
FOR_A_BOOK = ("a4", "letter", "a5", "6x9")
MARGIN = 13.5 * MILLIMETRE
