"""Read boards: one a line, or a row to a line with blank lines between boards."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from pathlib import Path

from archive.boggle.rules import Rules, rules_for
from archive.errors import InputError
from archive.text import looks_like_a_file, read_lines
from archive.tracing.shape import Shape
from archive.words import Alphabet

LONGEST_LINE = 10_000

USUAL_SHAPES = {
    shape.cell_count: shape for shape in map(Shape, [(4, 4), (5, 5), (3, 3, 3), (4, 4, 4), (5, 5, 5)])
}
_LONGEST_ROW = 8
"""Without a shape, a longer line may as well be a whole board."""
_SIZE_LINE = re.compile(r"\W*(\d+(?:[\sxX×,;]+\d+){0,2})\W*")
_LINES_AHEAD = 60

Line = tuple[int, str]


@dataclass(frozen=True)
class Boards:
    shape: Shape
    rules: Rules
    letters: Iterator[str]
    """One letter for each cell. A bad line raises an error when its turn comes."""
    remarks: list[str] = field(default_factory=list)
    """What the user should know about how they were read. It grows as they are."""


def open_boards(
    source: str, alphabet: Alphabet, shape: Shape | None = None, rules: str | None = None
) -> Boards | None:
    """From a file, from standard input as `-`, or else from typed letters."""
    path = "/dev/stdin" if source == "-" else source
    if os.path.lexists(path):
        return read_boards(read_lines(Path(path), LONGEST_LINE), alphabet, shape, rules, path)
    if looks_like_a_file(source):
        raise InputError(f"There is no file {source}.")
    return read_boards([source], alphabet, shape, rules)


def read_boards(
    lines: Iterable[str],
    alphabet: Alphabet,
    shape: Shape | None = None,
    rules: str | None = None,
    name: str = "",
) -> Boards | None:
    """All boards have one shape, which the first gives unless it is named. None if there is no board.

    `name` is the file's, for messages.
    """
    return _Reader(alphabet, rules, name).read(lines, shape)


@dataclass
class _Reader:
    alphabet: Alphabet
    rules: str | None
    name: str
    remarks: list[str] = field(default_factory=list)
    number: int = 0
    """Of the line in hand."""

    def read(self, texts: Iterable[str], given: Shape | None) -> Boards | None:
        lines = ((number, text.strip(" \t\xa0,;")) for number, text in enumerate(texts, 1))
        first = next((line for line in lines if line[1]), None)
        if first is None:
            return None
        self.number, text = first
        try:
            shape = given or self._size(text) or self._shape_of_line(text)
            ahead = [first] if shape else [first, *islice(lines, _LINES_AHEAD)]
            shape = shape or self._shape_of_rows([text for _, text in ahead])
        except InputError as error:
            raise self._located(error) from None
        letters = self._boards(chain(ahead, lines), shape, is_inferred=not given)
        return Boards(shape, rules_for(shape, self.rules), letters, self.remarks)

    def _boards(self, lines: Iterable[Line], shape: Shape, *, is_inferred: bool) -> Iterator[str]:
        cell_count, layer, board = shape.cell_count, shape.sides[-2] * shape.sides[-1], ""
        was_in_rows, is_sized, last_number = False, False, 0
        try:
            for self.number, text in lines:
                if not board and len(text) == cell_count and self.alphabet.spells(text):
                    is_sized = False
                    yield text
                elif (size := self._size(text)) and (board or size != shape):
                    raise InputError(f"This size is {size}, where a {shape} board is being read.")
                elif not text and board and was_in_rows and len(board) % layer:
                    raise InputError(
                        f"A {shape} board has {cell_count} letters, and this one has {len(board)}."
                    )
                elif size:
                    is_sized = True
                elif text:
                    is_sized = False
                    was_in_rows = bool(board) and self.number == last_number + 1
                    last_number = self.number
                    board += self._part(text, shape, len(board), is_inferred)
                    if len(board) == cell_count:
                        yield board
                        board = ""
            if board or is_sized:
                raise InputError(f"A {shape} board has {cell_count} letters, and this one has {len(board)}.")
        except InputError as error:
            raise self._located(error) from None

    def _part(self, text: str, shape: Shape, done: int, is_inferred: bool) -> str:
        """A line's tiles: a whole board, or the next layer or row of one."""
        *_, height, width = shape.sides
        readings = self._readings(text, shape)
        for length in (length for length in (shape.cell_count, height * width, width) if done % length == 0):
            if length in readings:
                if length == shape.cell_count and is_inferred:
                    self._check_rows(text, shape)
                return readings[length]
        whole, count = f"A {shape} board has {shape.cell_count} letters", max(readings)
        raise InputError(f"{whole}, {width} to a row, and this one has {count}{' in a row' if done else ''}.")

    def _check_rows(self, text: str, shape: Shape) -> None:
        *_, height, width = shape.sides
        rows = self._rows_in(text)
        if rows and not {width, height * width} & set(widths := self._widths(rows)):
            typed = f"{len(rows)}x{widths[0]}"
            if shape not in USUAL_SHAPES.values():
                raise InputError(f"This board is {typed}, and the first is {shape}.")
            if not self.remarks:
                self.remarks.append(
                    f"Read as {shape}, although its rows are {typed}. For that, add --shape {typed}."
                )

    def _shape_of_line(self, text: str) -> Shape | None:
        usual = {shape for shape in USUAL_SHAPES.values() if shape.cell_count in self._readings(text, shape)}
        if len(usual) == 1:
            return usual.pop()
        rows = [] if usual else self._rows_in(text)
        return Shape.parse(f"{len(rows)}x{self._widths(rows)[0]}") if rows else None

    def _shape_of_rows(self, texts: list[str]) -> Shape:
        rows = list(takewhile(lambda text: text and not self._size(text), texts))
        if len(rows) == 1 and texts[1:2] == [""] and all(texts[::2]):
            rows = texts[::2]  # double spaced
        for width in self._widths(rows[:2]) if len(rows) > 1 else ():
            if len(rows) == width**2 and width**3 in USUAL_SHAPES:
                self.remarks.append(f"Read as a cube. For flat boards, add --shape {width}x{width}.")
                return Shape((width,) * 3)
            if max(width, len(rows)) <= _LONGEST_ROW:
                if width != len(rows):
                    self.remarks.append(
                        f"Read as {len(rows)} rows of {width}. For another shape, add --shape."
                    )
                return Shape((len(rows), width))
        count = len(self._letters(texts[0]))
        raise InputError(f"The shape of a board of {count} letters is not clear. Give it, as in --shape 3x4.")

    def _rows_in(self, text: str) -> list[str]:
        """The rows of a board that is typed on one line, if it is parted into equal ones."""
        for separator in (r"[/\n]", ";", r"\s", ","):
            rows = [row for row in re.split(separator, text) if self._letters(row)]
            if len(rows) > 1:
                return rows if self._widths(rows)[:1] > [1] else []
        return []

    def _widths(self, rows: list[str]) -> list[int]:
        """The numbers of tiles that all these rows may have, the likeliest first."""
        widths = set.intersection(*(set(self._readings(row, USUAL_SHAPES[16])) for row in rows))
        return sorted(widths, key=lambda width: (width != len(rows), width))

    def _readings(self, text: str, shape: Shape) -> dict[int, str]:
        """By length: with `qu` as two tiles, and as one if the rules have such a tile."""
        letters = self._letters(text)
        tiles = letters.replace("qu", "q") if rules_for(shape, self.rules).has_qu_tile else letters
        return {len(tiles): tiles, len(letters): letters}

    def _letters(self, text: str) -> str:
        """A spreadsheet may have put quotes and semicolons around them."""
        return self.alphabet.parse(text.replace('"', "").replace(";", ""))

    def _size(self, text: str) -> Shape | None:
        match = _SIZE_LINE.fullmatch(text) if len(text) < 12 else None
        sides = re.findall(r"\d+", match[1]) if match else []
        return Shape.parse("x".join(sides * 2 if len(sides) == 1 else sides)) if sides else None

    def _located(self, error: InputError) -> InputError:
        return InputError(f"{self.name}, line {self.number}: {error}") if self.name else error
