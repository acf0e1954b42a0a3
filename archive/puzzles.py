"""The one table of puzzles.

A puzzle has a module of its own in each layer that it needs, such as `archive.query.bee`. What that module
defines is what the puzzle offers to the layer. `docs/architecture.md` lists the names.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

PUZZLES = {
    "sanalouhos": "Sanalouhos boards, solutions and hints.",
    "bee": "Spelling Bee puzzles, hints and records.",
    "grids": "Count, draw, fill and check crossword grids.",
    "boggle": "Solve, store, roll and search for Boggle boards.",
}
"""Each with its line in `--help`. A scheduled round takes them in this order, so the scrape comes first."""


def offered(module: str, name: str) -> dict[str, Any]:
    """By puzzle, what is called `name` in a module such as `archive.query.{}`. Ask only of your own layer
    or a lower one."""
    paths = {puzzle: module.format(puzzle) for puzzle in PUZZLES}
    modules = {puzzle: import_module(path) for puzzle, path in paths.items() if find_spec(path)}
    return {puzzle: getattr(found, name) for puzzle, found in modules.items() if hasattr(found, name)}
