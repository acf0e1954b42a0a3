"""These calls read the stored Bee puzzles."""

from archive.bee.day_queries import daily_picks
from archive.bee.picking import Filter
from archive.bee.queries import (
    Build,
    PuzzleRow,
    WordPuzzles,
    builds,
    every_puzzle,
    find_build,
    names,
    show,
    top,
    word_puzzles,
)
from archive.bee.random_pick import pick

__all__ = [
    "Build",
    "Filter",
    "PuzzleRow",
    "WordPuzzles",
    "builds",
    "daily_picks",
    "every_puzzle",
    "find_build",
    "names",
    "pick",
    "show",
    "top",
    "word_puzzles",
]
