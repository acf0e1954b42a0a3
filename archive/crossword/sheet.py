"""A day's crossword as a sheet."""

from archive.crossword.daily import clued_entries
from archive.export.sheets.sheet import Sheet
from archive.grids.crossword import ACROSS, DOWN, Crossword
from archive.grids.printing import clue_lists, grid_picture
from archive.translation import Language

_WIDEST = 264
_LARGEST_CELL = 34


def sheet_of(crossword: Crossword, language: Language) -> Sheet:
    entries = clued_entries(crossword)
    texts = crossword.texts
    room = min(_WIDEST, _LARGEST_CELL * max(len(crossword.cells), len(crossword.cells[0])))
    headings = {ACROSS: language.gettext("Across"), DOWN: language.gettext("Down")}
    byline = " · ".join(filter(None, map(texts.get, ("title", "author", "editor", "copyright"))))
    return Sheet(
        picture=grid_picture(crossword, room, is_solved=False),
        rows=[" ".join(row) for row in crossword.grid],
        rules=[],
        notes=list(filter(None, [byline, texts.get("intro", ""), texts.get("notes", "")])),
        answers=[entry.answer for entry in entries],
        answer_notes=[],
        answer_picture=grid_picture(crossword, room, is_solved=True),
        lists=clue_lists(crossword, headings),
    )
