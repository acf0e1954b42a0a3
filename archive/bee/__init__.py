"""Spelling Bee.

A *puzzle* is a set of distinct letters, one of them the *centre*. An *answer* uses only those letters and
holds the centre. A *pangram* uses them all. A puzzle's *name* is its sorted letters, rotated to start at
the centre.
"""

from archive.bee.hints import Hints, hints_for
from archive.bee.puzzle import Answer, Puzzle, Verdict, puzzle_name, solve
from archive.bee.rules import RULES, SIZES, STANDARD_SIZE, Rules, rules_named

__all__ = [
    "RULES",
    "SIZES",
    "STANDARD_SIZE",
    "Answer",
    "Hints",
    "Puzzle",
    "Rules",
    "Verdict",
    "hints_for",
    "puzzle_name",
    "rules_named",
    "solve",
]
