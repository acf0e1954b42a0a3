"""A crossword is a grid with what is written in it and around it. Rows and columns count from 1."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from archive.errors import InputError
from archive.grids.check import Cell, clue_numbers, words_of
from archive.grids.grid import WHITE, Grid, blocks_of, check_rectangle
from archive.markup import Marked, tidy
from archive.translation import capitals

ACROSS, DOWN = DIRECTIONS = ("across", "down")
_MOST_UNREAD_NAMED = 30


class Entry(NamedTuple):
    number: int
    direction: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.number} {self.direction.title()}"


@dataclass(frozen=True)
class Crossword:
    cells: tuple[tuple[str, ...], ...]
    """Each is BLACK, WHITE if it is empty, or else its letter. A *rebus* cell has several letters."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Such as the `title`, `author`, `copyright` and `notes`."""
    circles: frozenset[Cell] = frozenset()
    clues: Mapping[Entry, str] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    """What else its file had."""
    remark: str = ""
    """What was guessed in reading it."""
    is_typed: bool = False
    shaded: frozenset[Cell] = frozenset()
    links: Mapping[Entry, tuple[Entry, ...]] = field(default_factory=dict)
    """One clue is for each of these entries and for those that it goes on in."""

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], name: str = "the grid") -> "Crossword":
        if isinstance(rows, str):
            raise InputError(f"{name} must be a list of rows, and not one string.")
        check_rectangle(rows, name)
        return cls(tuple(tuple(capitals(cell.strip()) or WHITE for cell in row) for row in rows))

    @cached_property
    def grid(self) -> Grid:
        return blocks_of(self.cells)

    @property
    def rows(self) -> Grid:
        """With the letters. A rebus cell shows its first."""
        return tuple("".join(cell[0] for cell in row) for row in self.cells)

    @cached_property
    def places(self) -> dict[Cell, str]:
        return {(r, c): cell for r, row in enumerate(self.cells, 1) for c, cell in enumerate(row, 1)}

    @cached_property
    def entries(self) -> list[Entry]:
        """The runs of two cells or more, by number."""
        return list(_entries_of(self.grid))

    def answer(self, entry: Entry) -> str:
        return "".join(self.places[cell] for cell in entry.cells)

    def with_cells(self, changed: Mapping[Cell, str]) -> "Crossword":
        cells = tuple(
            tuple(changed.get((r, c), cell) for c, cell in enumerate(row, 1))
            for r, row in enumerate(self.cells, 1)
        )
        return replace(self, cells=cells)

    def filled_in(self, changed: Mapping[Cell, str]) -> "Crossword":
        """As `with_cells`, but a clue stays only on an entry that has none of those cells."""
        filled = self.with_cells(changed)
        kept = {entry.cells: clue for entry, clue in self.clues.items() if not changed.keys() & entry.cells}
        entries = filled.entries if kept else []
        clues = {entry: kept[entry.cells] for entry in entries if entry.cells in kept}
        links = {head: rest for head, rest in self.links.items() if clues.keys() >= {head, *rest}}
        return replace(filled, clues=clues, links=links)

    def with_texts(self, texts: Mapping[str, str | None]) -> "Crossword":
        given = {key: tidy(text) for key, text in texts.items() if text and text.strip()}
        return replace(self, texts={**self.texts, **given})._leaving_out_tags(texts.values())

    def with_clues(
        self, clues: Iterable[tuple[object, str, str]], labels: Mapping[Cell, object] | None = None
    ) -> "Crossword":
        """Each clue is a label, a direction and a text. The labels are the usual numbers, unless those that
        the file gives to its cells fit as many clues."""
        clues = list(clues)
        given = [(str(label).strip(), way, tidy(text)) for label, way, text in clues if text.strip()]
        by_number = self._placed(given, {entry.cells[0]: entry.number for entry in self.entries})
        by_label = self._placed(given, labels or {})
        placed = by_label if len(by_label) >= len(by_number) else by_number
        return (
            replace(self, clues=placed)
            .leaving_out("clues of no single entry", len(placed) < len(given))
            .leaving_out("the file's own clue numbers", placed != by_number)
            ._leaving_out_tags(text for *_, text in clues)
        )

    def with_links(self, groups: Iterable[Iterable[Entry | None]]) -> "Crossword":
        """Each group has the clue of its first entry. Those without a clue get one that refers to it."""
        found = filter(None, (list(dict.fromkeys(filter(None, group))) for group in groups))
        links = {head: tuple(rest) for head, *rest in found if rest and head in self.clues}
        referring = {entry: f"See {head}" for head, rest in links.items() for entry in rest}
        return replace(self, links=links, clues=referring | dict(self.clues))

    def entry_called(self, label: object, direction: str, labels: Mapping[Cell, object]) -> Entry | None:
        """Go by the file's own labels, if it has any. The direction decides only between two entries."""
        fitting = [
            entry for entry in self.entries if str(labels.get(entry.cells[0], entry.number)) == str(label)
        ]
        return min(fitting, key=lambda entry: entry.direction != direction, default=None)

    def label_of(self, entry: Entry) -> str:
        """Give what stands before its clue, such as `1,3` or `1,3↓`."""
        arrows = {ACROSS: "→", DOWN: "↓"} | {entry.direction: ""}
        return ",".join(f"{one.number}{arrows[one.direction]}" for one in (entry, *self.links.get(entry, ())))

    def leaving_out(self, what: str, has_it: object = True) -> "Crossword":
        return (
            replace(self, left_out=(*self.left_out, what)) if has_it and what not in self.left_out else self
        )

    def leaving_out_unread(self, names: Iterable[str]) -> "Crossword":
        """Whatever a file has that its reader does not know."""
        unread = sorted({str(name)[:30] for name in names})
        return self.leaving_out(f"its {', '.join(unread[:_MOST_UNREAD_NAMED])}", unread)

    def _leaving_out_tags(self, texts: Iterable[str | None]) -> "Crossword":
        has_some = any(isinstance(text, Marked) and text.has_lost_tags for text in texts)
        return self.leaving_out("links, pictures or fonts", has_some)

    def _placed(
        self, clues: Iterable[tuple[str, str, str]], labels: Mapping[Cell, object]
    ) -> dict[Entry, str]:
        entries = {(str(labels.get(entry.cells[0])), entry.direction): entry for entry in self.entries}
        placed: dict[Entry, str] = {}
        for label, way, text in clues:
            if entry := entries.get((label, way)):
                placed.setdefault(entry, text)
        return placed


@lru_cache(maxsize=256)
def _entries_of(grid: Grid) -> tuple[Entry, ...]:
    numbers = clue_numbers(grid)
    entries = []
    for (row, column), direction, length in words_of(grid):
        cells = ((row + i, column) if direction == DOWN else (row, column + i) for i in range(length))
        if length > 1:
            entries.append(Entry(numbers[row, column], direction, tuple(cells)))
    return tuple(entries)
