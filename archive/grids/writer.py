"""Write a crossword in a format, and tell what the format could not hold."""

import re
from collections.abc import Callable

from archive.errors import ArchiveError, InputError
from archive.grids.crossword import Crossword
from archive.grids.formats import across_lite, ipuz, typed, xd
from archive.grids.grid import BLACK
from archive.grids.reader import crosswords_in
from archive.markup import as_html

WRITERS: dict[str, Callable[[Crossword], str | bytes]] = {
    "text": typed.write,
    "xd": xd.write,
    "ipuz": ipuz.write,
    "puz": across_lite.write,
}


def written(crossword: Crossword, file_format: str) -> tuple[str | bytes, list[str]]:
    """The content of a file, and what is lost in it. That is found by reading the content back."""
    if file_format not in WRITERS:
        raise InputError(f"There is no format called {file_format!r}. Choose from {', '.join(WRITERS)}.")
    content = WRITERS[file_format](crossword)
    if file_format == "text":
        return content, losses(crossword)
    [kept] = crosswords_in(content, f"The new {file_format} file", typed.Signs(BLACK))
    if kept.grid != crossword.grid:
        raise ArchiveError(f"The {file_format} format cannot hold this grid. Try another.")
    return content, losses(crossword, kept)


def losses(crossword: Crossword, kept: Crossword | None = None) -> list[str]:
    """What a copy lacks. By default, the copy has only one character for each cell."""
    kept = kept or Crossword(tuple(map(tuple, crossword.rows)))
    pairs = {
        "the clues' spelling" if kept.clues else "the clues": [
            (clue, kept.clues.get(entry, "")) for entry, clue in crossword.clues.items()
        ],
        **{f"the {key}": [(text, kept.texts.get(key, ""))] for key, text in crossword.texts.items()},
    }
    same = [(text, copy) for some in pairs.values() for text, copy in some if _alike(text, copy)]
    differs = {
        "some cells' letters": crossword.cells != kept.cells,
        "the circles": crossword.circles != kept.circles,
        "shading": crossword.shaded != kept.shaded,
        "the links between clues": crossword.links != kept.links,
        **{what: not all(_alike(*pair) for pair in some) for what, some in pairs.items()},
        "italics and other markup": any(_tags(text) != _tags(copy) for text, copy in same),
    }
    return [*(what for what, is_lost in differs.items() if is_lost), *crossword.left_out]


def _alike(text: str, copy: str) -> bool:
    """Spaces do not count, and nor does the order of a date's parts in ipuz."""
    return text.split() == copy.split() or re.sub(r"^(\d\d)/(\d\d)/(\d{4})$", r"\3-\1-\2", text) == copy


def _tags(text: str) -> list[str]:
    return re.findall("<(?!br)[^>]*>", as_html(text))
