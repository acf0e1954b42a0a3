"""The one table of puzzles.

A puzzle has a module of its own in each layer that it needs, such as `archive.query.bee`. What that module
defines is what the puzzle offers to the layer. `docs/architecture.md` lists the names.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

PUZZLES = {
    "sanalouhos": "Sanalouhos boards, solutions and hints.",
    "bee": "Spelling Bee puzzles, hints and records.",
    "grids": "Count, draw, fill and check crossword grids.",
    "boggle": "Solve, store, roll and search for Boggle boards.",
}
"""Each with its line in `--help`. A scheduled round takes them in this order, so the scrape comes first."""


def modules(path: str) -> dict[str, ModuleType]:
    """By puzzle, its module at a path such as `archive.query.{}`. Never ask of a higher layer."""
    paths = {puzzle: path.format(puzzle) for puzzle in PUZZLES}
    return {puzzle: import_module(found) for puzzle, found in paths.items() if find_spec(found)}


def offered(path: str, name: str) -> dict[str, Any]:
    """By puzzle, what is called `name` in that module."""
    return {puzzle: getattr(found, name) for puzzle, found in modules(path).items() if hasattr(found, name)}
