"""Write a crossword in a format, and tell what the format could not hold."""

from collections.abc import Callable

from archive.errors import ArchiveError, InputError
from archive.grids.crossword import Crossword
from archive.grids.formats import across_lite, ipuz, typed, xd
from archive.grids.grid import BLACK
from archive.grids.reader import crosswords_in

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
    differs = {
        "some cells' letters": crossword.cells != kept.cells,
        "the circles": crossword.circles != kept.circles,
        "some clues' spelling" if kept.clues else "the clues": crossword.clues != kept.clues,
        **{f"the {key}": kept.texts.get(key) != text for key, text in crossword.texts.items()},
    }
    return [*(what for what, is_lost in differs.items() if is_lost), *crossword.left_out]
