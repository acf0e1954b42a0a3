"""The list of games says where each one's code is. It imports nothing of ours, so `--help` starts fast."""

from collections.abc import Sequence
from typing import NamedTuple


class OwnersFile(NamedTuple):
    """A game may have a setting that is given as a file."""

    key: str
    label: str
    meaning: str
    reader: str
    """This module's `read_setting` turns the file into the text that is stored."""


class Listing(NamedTuple):
    summary: str
    """This is its line in `--help`."""
    game: str
    """This module has its `GAME`."""
    jobs: str | None = None
    """This package has its own jobs, commands and `Editor` methods, if it has any."""
    files: Sequence[OwnersFile] = ()


class Names(NamedTuple):
    """Readers are told these things of a game."""

    title: str
    in_menu: str
    description: str
    credit: str = ""
    """It says whose idea the game is. `{game}` stands for its title."""


def _in_own_folders(name: str, summary: str, *files: OwnersFile) -> Listing:
    return Listing(summary, f"archive.{name}.game", f"jobs.{name}", files)


LISTINGS = {
    "bee": _in_own_folders("bee", "Spelling Bee puzzles, hints and records."),
    "sanalouhos": _in_own_folders("sanalouhos", "Sanalouhos boards, solutions and hints."),
    "boggle": _in_own_folders("boggle", "Daily Boggle boards; solve, roll and search for others."),
    "crossword": _in_own_folders(
        "crossword",
        "A daily crossword with its clues.",
        OwnersFile(
            "clues",
            "Your own table of clues",
            "FILE: your own words and clues.",
            "archive.crossword.clue_files",
        ),
        OwnersFile(
            "kept-clues",
            "The clues that you have kept",
            "FILE: the clues kept at the desk.",
            "archive.crossword.clue_files",
        ),
    ),
    "grids": _in_own_folders("grids", "Count, draw, fill and check crossword grids."),
}
"""They stand in the order of the site's menu."""
