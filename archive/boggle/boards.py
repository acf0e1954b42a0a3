"""Read boards: one a line, or a row to a line with blank lines between boards."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from unicodedata import normalize

from archive.boggle.rules import Rules, rules_for
from archive.boggle.tiles import BLANK, LONGEST_BARE_TILE, letters_of, parse_tiles, split, tiles_of
from archive.errors import InputError
from archive.text import file_named, read_lines
from archive.tracing.shape import Shape
from archive.words import Alphabet

_SHAPE_OPTION = "add --shape {}"
LONGEST_LINE = 10_000

USUAL_SHAPES = {
    shape.cell_count: shape for shape in map(Shape, [(4, 4), (5, 5), (3, 3, 3), (4, 4, 4), (5, 5, 5)])
}
_LONGEST_ROW = 8
"""Without a shape, a longer line may as well be a whole board."""
_SIZE_LINE = re.compile(r"\W*(\d+(?:[\sxX×,;]+\d+){0,2})\W*")
_SIZE_BEFORE = re.compile(r"(\d+(?:x\d+){1,2}):(.*)")
_COMMENT = re.compile(r"#\s.*\w{4}")
_LINES_AHEAD = 60

Line = tuple[int, str]


@dataclass(frozen=True)
class Boards:
    shape: Shape
    rules: Rules
    letters: Iterator[str]
    """Each board as `tiles.letters_of` writes it. A bad line raises an error when its turn comes."""
    remarks: list[str] = field(default_factory=list)
    """What the user should know about how they were read. It grows as they are."""


def open_boards(
    source: str,
    alphabet: Alphabet,
    shape: Shape | None = None,
    rules: str | None = None,
    *,
    plain_q: bool = False,
    way_to_shape: str = _SHAPE_OPTION,
) -> Boards | None:
    """Read a file, standard input as `-`, or else typed letters. Messages advise `way_to_shape`."""
    path = file_named(source)
    lines = read_lines(path, LONGEST_LINE) if path else [source]
    return read_boards(
        lines, alphabet, shape, rules, str(path or ""), plain_q=plain_q, way_to_shape=way_to_shape
    )


def read_boards(
    lines: Iterable[str],
    alphabet: Alphabet,
    shape: Shape | None = None,
    rules: str | None = None,
    name: str = "",
    *,
    plain_q: bool = False,
    way_to_shape: str = _SHAPE_OPTION,
) -> Boards | None:
    """All boards have one shape, which the first gives unless it is named. None if there is no board.

    `name` is the file's, for messages.
    """
    return _Reader(alphabet, rules, plain_q, name, way_to_shape.format).read(lines, shape)


def parse_board(typed: str, alphabet: Alphabet, shape: Shape, rules: Rules) -> str:
    """The `letters` of one board of a known shape, typed in any way that the commands take."""
    if not isinstance(typed, str):
        raise InputError(
            f"A board is one string, such as 'pers/late/sind', and not a {type(typed).__name__}."
        )
    if len(typed) == shape.cell_count and alphabet.spells(typed):
        return typed
    boards = read_boards(typed.splitlines(), alphabet, shape, rules.name, plain_q=not rules.has_qu_tile)
    found = list(boards.letters) if boards else []
    if not boards or boards.remarks or len(found) != 1:
        raise InputError(f"{typed[:64]!r} is not one {shape} board.")
    return found[0]


def written(letters: str, shape: Shape) -> str:
    """A board on one line, which reads back in this shape."""
    tiles = split(letters)
    width = shape.sides[-1]
    rows = "/".join("".join(tiles[start : start + width]) for start in range(0, len(tiles), width))
    is_plain = len(shape.sides) == 2 and min(shape.sides) > 1 and shape.cell_count not in USUAL_SHAPES
    return rows if (is_plain and "qu" not in letters) or shape in USUAL_SHAPES.values() else f"{shape}:{rows}"


def _numbered(texts: Iterable[str]) -> Iterator[Line]:
    """A size before a board is as a line of its own."""
    for number, text in enumerate(texts, 1):
        text = text.strip(" \t\xa0,;")
        if ":" in text and (match := _SIZE_BEFORE.fullmatch(text)):
            yield number, match[1]
            text = match[2]
        yield number, text


def _spaced_tiles(row: str) -> str:
    """Put brackets around the longer tiles of a row such as `Th E A`. Its single letters show that the spaces
    part tiles, and not rows as in `ab cd`."""
    parts = re.findall(r'[^\s,;"]+', normalize("NFC", row))
    bare = [part for part in parts if "[" not in part and "]" not in part]
    has_a_tile = any(len(split(part)) == 1 or part.lower() == "qu" for part in parts)
    if len(parts) < 2 or not has_a_tile or max(map(len, bare), default=0) > LONGEST_BARE_TILE:
        return row
    return " ".join(
        f"[{part}]" if part in bare and part.isalpha() and len(part) > 1 else part for part in parts
    )


@dataclass
class _Reader:
    alphabet: Alphabet
    rules: str | None
    plain_q: bool
    name: str
    advice: Callable[[str], str]
    """It says how to give a shape."""
    remarks: list[str] = field(default_factory=list)
    number: int = 0
    """Of the line in hand."""

    def read(self, texts: Iterable[str], given: Shape | None) -> Boards | None:
        lines = _numbered(texts)
        first = next((line for line in lines if line[1]), None)
        if first is None:
            return None
        self.number, text = first
        try:
            if text == "2" and not given:  # before rows of four, it would pass as the size of each
                raise InputError(
                    "A line of 2 may be a size or a number of boards. Write 2x2, or leave it out."
                )
            shape = given or self._size(text) or self._shape_of_line(text)
            ahead = [first] if shape else [first, *islice(lines, _LINES_AHEAD)]
            shape = shape or self._shape_of_rows([text for _, text in ahead])
        except InputError as error:
            raise self._located(error) from None
        letters = self._boards(chain(ahead, lines), shape, is_inferred=not given)
        if not given and not self._size(text) and shape.sides in ((3, 3), (4, 4), (5, 5)):
            letters = self._unless_layers(letters, shape)
        return Boards(shape, self._rules(shape), letters, self.remarks)

    def _rules(self, shape: Shape) -> Rules:
        return rules_for(shape, self.rules, plain_q=self.plain_q)

    def _unless_layers(self, boards: Iterator[str], shape: Shape) -> Iterator[str]:
        side = shape.sides[0]
        count = 0
        for board in boards:
            count += 1
            yield board
        if count == side:
            self.remarks.append(
                f"Read as {side} boards. For the layers of a cube, {self.advice(f'{shape}x{side}')}."
            )

    def _boards(self, lines: Iterable[Line], shape: Shape, *, is_inferred: bool) -> Iterator[str]:
        cell_count = shape.cell_count
        layer = math.prod(shape.sides[-2:])
        rules = self._rules(shape)
        board: list[str] = []
        was_in_rows = False
        is_sized = False
        last_number = 0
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
                        yield letters_of(board, rules)
                        board = []
            if board or is_sized:
                raise InputError(f"A {shape} board has {cell_count} letters, and this one has {len(board)}.")
        except InputError as error:
            raise self._located(error) from None

    def _part(self, text: str, shape: Shape, done: int, is_inferred: bool) -> list[str]:
        """A line's tiles: a whole board, or the next layer or row of one."""
        *_, height, width = shape.sides
        readings = self._readings(text, shape)
        for length in (length for length in (shape.cell_count, height * width, width) if done % length == 0):
            if length in readings:
                if length == shape.cell_count:
                    self._check_rows(text, shape, is_inferred)
                return readings[length]
        whole = f"A {shape} board has {shape.cell_count} letters"
        count = max(readings)
        raise InputError(f"{whole}, {width} to a row, and this one has {count}{' in a row' if done else ''}.")

    def _check_rows(self, text: str, shape: Shape, is_inferred: bool) -> None:
        *_, height, width = shape.sides
        rows = self._rows_in(text)
        if rows and not {width, height * width} & set(widths := self._widths(rows)):
            typed = f"{len(rows)}x{widths[0]}"
            if is_inferred and shape not in USUAL_SHAPES.values():
                raise InputError(f"This board is {typed}, and the first is {shape}.")
            if not self.remarks:
                self.remarks.append(
                    f"Read as {shape}, although its rows are {typed}. For that, {self.advice(typed)}."
                )

    def _shape_of_line(self, text: str) -> Shape | None:
        usual = {shape for shape in USUAL_SHAPES.values() if shape.cell_count in self._readings(text, shape)}
        if len(usual) == 1:
            return usual.pop()
        rows = [] if usual else self._rows_in(text)
        if not rows or ("/" not in text and self._widths(rows)[0] > _LONGEST_ROW):
            return None
        return self._flat(len(rows), self._widths(rows)[0])

    def _flat(self, height: int, width: int) -> Shape:
        if height != width:
            self.remarks.append(
                f"Read as {height} rows of {width}. For another shape, {self.advice('3x4')} or the like."
            )
        return Shape.parse(f"{height}x{width}")

    def _shape_of_rows(self, texts: list[str]) -> Shape:
        rows = list(takewhile(lambda text: text and not self._size(text), texts))
        if len(rows) == 1 and texts[1:2] == [""] and all(texts[::2]):
            rows = texts[::2]  # double spaced
        if len(rows) > 1:
            for width in self._widths(rows[:2]):
                if len(rows) == width**2 and width**3 in USUAL_SHAPES:
                    self.remarks.append(
                        f"Read as a cube. For flat boards, {self.advice(f'{width}x{width}')}."
                    )
                    return Shape((width,) * 3)
                if max(width, len(rows)) <= _LONGEST_ROW:
                    return self._flat(len(rows), width)
        widths = [len(self._tiles(row)) for row in texts[0].split("/")]
        if len(set(widths) - {0}) > 1:
            raise InputError(f"The rows differ: they have {', '.join(map(str, widths[:30]))} letters.")
        raise InputError(
            f"The shape of a board of {sum(widths)} letters is not clear. "
            f"To give it, {self.advice('3x4')} or the like."
        )

    def _rows_in(self, text: str) -> list[str]:
        """The rows of a board that is typed on one line, if it is parted into equal ones."""
        for separator in (r"[/\n]", ";", r"\s", ","):
            rows = [row for row in re.split(separator, text) if self._tiles(row)]
            if len(rows) > 1:
                return rows if self._widths(rows)[:1] > [1] else []
        return []

    def _widths(self, rows: list[str]) -> list[int]:
        """The numbers of tiles that all these rows may have, the likeliest first."""
        widths = set.intersection(*(set(self._readings(row, USUAL_SHAPES[16])) for row in rows))
        return sorted(widths, key=lambda width: (width != len(rows), width))

    def _readings(self, text: str, shape: Shape) -> dict[int, list[str]]:
        """A line's tiles, by their number. Where the rules have a Qu tile, a bare `qu` may be one or two."""
        letters = "".join(self._tiles(text))
        rules = self._rules(shape)
        joined = [re.sub(r"(\[.*?\])|(q)u", r"\1\2", letters)] if rules.has_qu_tile else []
        return {len(tiles): tiles for tiles in (tiles_of(reading, rules) for reading in (*joined, letters))}

    def _tiles(self, text: str) -> list[str]:
        """A spreadsheet may have put quotes and semicolons around them."""
        if _COMMENT.match(text):
            raise InputError(f"{BLANK} is a blank tile, so a file of boards can have no comments.")
        rows = " ".join(map(_spaced_tiles, text.split("/")))
        return parse_tiles(rows.replace('"', "").replace(";", ""), self.alphabet)

    def _size(self, text: str) -> Shape | None:
        match = _SIZE_LINE.fullmatch(text) if len(text) < 12 else None
        sides = re.findall(r"\d+", match[1]) if match else []
        return Shape.parse("x".join(sides * 2 if len(sides) == 1 else sides)) if sides else None

    def _located(self, error: InputError) -> InputError:
        return InputError(f"{self.name}, line {self.number}: {error}") if self.name else error
