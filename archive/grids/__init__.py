"""American-style crossword grids: check one, count them all, draw from them, or fill one.

A grid is *legal* when it looks the same after a half turn, every run of white cells across and down is at
least 3 long, and the white cells are connected. `counting`, `drawing` and `fill` are compiled, and
are imported by name.
"""

from archive.grids.check import Fault, Report, check
from archive.grids.crossword import Crossword
from archive.grids.grid import ALL, FULL_SIZE, KINDS, MIRROR, NO_CHEATERS, ROTATIONAL, SYMMETRIES, Grid, Size
from archive.grids.reader import parse_grid, read_crossword, read_grid

__all__ = [
    "ALL",
    "FULL_SIZE",
    "KINDS",
    "MIRROR",
    "NO_CHEATERS",
    "ROTATIONAL",
    "SYMMETRIES",
    "Crossword",
    "Fault",
    "Grid",
    "Report",
    "Size",
    "check",
    "parse_grid",
    "read_crossword",
    "read_grid",
]
