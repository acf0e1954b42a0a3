"""Check one grid against the rules, in the obvious way. Rows and columns count from 1."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from archive.errors import InputError
from archive.grids.grid import (
    ALL,
    BLACK,
    FULL_SIZE,
    NO_CHEATERS,
    NO_SYMMETRY,
    ROTATIONAL,
    SHORTEST_WORD,
    SYMMETRIES,
    WHITE,
    Grid,
    Size,
    blocks_of,
    check_rectangle,
    check_symmetry,
    opposite,
)

Cell = tuple[int, int]


class Word(NamedTuple):
    """A run of white cells."""

    start: Cell
    direction: str
    length: int


@dataclass(frozen=True)
class Fault:
    rule: str
    """`symmetry`, `word-length` or `connectivity`."""
    row: int
    column: int
    message: str


@dataclass(frozen=True)
class Report:
    height: int
    width: int
    is_legal: bool
    kinds: list[str]
    """The kinds that count this grid."""
    faults: list[Fault]
    cheaters: list[Cell]
    word_count: int
    block_count: int
    entry_lengths: dict[int, int] = field(default_factory=dict)
    """How many entries have each length."""
    symmetry: str = ROTATIONAL
    legal_under: list[str] = field(default_factory=list)
    """The symmetries under which it is legal."""
    nested_answers: list[tuple[str, str]] = field(default_factory=list)
    """The command names each answer that stands inside another, with that other. That breaks no rule."""


def check(grid: Grid, symmetry: str = ROTATIONAL) -> Report:
    """A letter counts as a white cell."""
    check_symmetry(symmetry, (*SYMMETRIES, NO_SYMMETRY))
    if isinstance(grid, str) or not all(
        cell in BLACK + WHITE or cell.isalpha() for row in grid for cell in row
    ):
        raise InputError(f"A grid is a list of rows, made of {BLACK}, {WHITE} and letters. Try parse_grid.")
    check_rectangle(grid, "The grid")
    grid = blocks_of(grid)
    height, width = len(grid), len(grid[0])
    white = cells(grid, WHITE)
    black = cells(grid, BLACK)
    words = words_of(grid)
    asymmetries = {name: list(_asymmetries(black, Size(height, width), name)) for name in SYMMETRIES}
    others = [*_short_words(words), *_cut_off(white)]
    faults = asymmetries.get(symmetry, []) + others
    legal_under = [name for name in SYMMETRIES if not asymmetries[name] + others]
    cheaters = sorted(cell for cell in black if _is_cheater(cell, white))
    is_full_size = {1, height} <= {row for row, _ in white} and {1, width} <= {column for _, column in white}
    holds = {ALL: True, FULL_SIZE: is_full_size, NO_CHEATERS: not cheaters}
    kinds = [kind for kind, is_so in holds.items() if is_so and not faults]
    lengths = Counter(sorted(word.length for word in words if word.length > 1))
    totals = lengths.total(), len(black), dict(lengths)
    return Report(height, width, not faults, kinds, faults, cheaters, *totals, symmetry, legal_under)


def cells(grid: Grid, colour: str) -> set[Cell]:
    return {
        (row, column) for row, line in enumerate(grid, 1) for column, at in enumerate(line, 1) if at == colour
    }


def words_of(grid: Grid) -> list[Word]:
    across = [
        Word((row, start), "across", length)
        for row, line in enumerate(grid, 1)
        for start, length in _runs(line)
    ]
    down = [
        Word((start, column), "down", length)
        for column, line in enumerate(zip(*grid, strict=True), 1)
        for start, length in _runs("".join(line))
    ]
    return sorted(across + down)


def clue_numbers(grid: Grid) -> dict[Cell, int]:
    starts = dict.fromkeys(word.start for word in words_of(grid) if word.length > 1)
    return {cell: number for number, cell in enumerate(starts, 1)}


def _runs(line: str) -> Iterator[tuple[int, int]]:
    return ((run.start() + 1, len(run[0])) for run in re.finditer(f"[{WHITE}]+", line))


def _asymmetries(black: set[Cell], size: Size, symmetry: str) -> Iterator[Fault]:
    for row, column in sorted(black):
        if (other := opposite(row, column, size, symmetry)) not in black:
            message = "this cell is black, but its opposite at row {}, column {} is white".format(*other)
            yield Fault("symmetry", row, column, message)


def _short_words(words: list[Word]) -> Iterator[Fault]:
    for start, direction, length in words:
        if length < SHORTEST_WORD:
            yield Fault(
                "word-length",
                *start,
                f"the {direction} word has {length} of the {SHORTEST_WORD} letters needed",
            )


def region_of(cell: Cell, white: set[Cell]) -> set[Cell]:
    region = [cell]
    seen = {cell}
    for row, column in region:
        touching = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)} & white
        region += touching - seen
        seen |= touching
    return seen


def _cut_off(white: set[Cell]) -> Iterator[Fault]:
    regions = []
    unseen = set(white)
    while unseen:
        regions.append(sorted(region_of(min(unseen), white)))
        unseen.difference_update(regions[-1])
    if not regions:
        yield Fault("connectivity", 1, 1, "there is no white cell")
    for region in sorted(regions, key=len, reverse=True)[1:]:
        yield Fault(
            "connectivity", *region[0], f"this region of {len(region)} is cut off from the other white cells"
        )


def _is_cheater(cell: Cell, white: set[Cell]) -> bool:
    """Such a block parts no two words in either direction."""
    row, column = cell
    parts_across = {(row, column - 1), (row, column + 1)} <= white
    parts_down = {(row - 1, column), (row + 1, column)} <= white
    return not parts_across and not parts_down
