"""Sanalouhos: cover a board with words.

A *placement* is a word with its set of cells; two paths over the same cells are one placement. A *solution*
is a set of placements that covers every cell once. `solver` holds the compiled part, and is imported by name.
"""

from archive.sanalouhos.board import COLUMNS, ROWS, parse_board
from archive.sanalouhos.results import MOST_STORED_SOLUTIONS, Counts, Placement, Solution

__all__ = ["COLUMNS", "MOST_STORED_SOLUTIONS", "ROWS", "Counts", "Placement", "Solution", "parse_board"]
