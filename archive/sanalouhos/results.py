"""What solving a board gives."""

from dataclasses import dataclass

MOST_STORED_SOLUTIONS = 100_000


@dataclass(frozen=True)
class Placement:
    word: str
    path: tuple[int, ...]
    """Cell numbers. Of several paths over the same cells, this is the first in their order."""


Solution = tuple[Placement, ...]
"""In order of word, then of path."""


@dataclass(frozen=True)
class Counts:
    word_count: int
    """Distinct words that can be traced."""
    path_count: int
    placement_count: int
    solution_count: int
    fewest_words: int
    """0 if there is no solution, like `most_words`."""
    most_words: int
    fewest_words_solution_count: int
    useful_word_count: int
    """Words that are in some solution."""


@dataclass(frozen=True)
class Findings:
    """What is stored of a solved board."""

    counts: Counts
    words: dict[str, int]
    rows: list[tuple[int, str, str]]
    """The first solutions: the number of words, the words, and their paths as JSON."""


@dataclass(frozen=True)
class WaysLeft:
    """The solutions that hold some words."""

    count: int
    shortest: Solution | None
