"""American-style crossword grids: check one, count them all, or draw from them.

A grid is *legal* when it looks the same after a half turn, every run of white cells across and down is at
least 3 long, and the white cells are connected. `counting` and `drawing` are compiled, and imported by name.
"""

from archive.grids.check import Fault, Report, check
from archive.grids.grid import ALL, FULL_SIZE, KINDS, MIRROR, NO_CHEATERS, ROTATIONAL, SYMMETRIES, Grid, Size
from archive.grids.reader import parse_grid, read_grid

__all__ = [
    "ALL",
    "FULL_SIZE",
    "KINDS",
    "MIRROR",
    "NO_CHEATERS",
    "ROTATIONAL",
    "SYMMETRIES",
    "Fault",
    "Grid",
    "Report",
    "Size",
    "check",
    "parse_grid",
    "read_grid",
]
