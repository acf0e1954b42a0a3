"""Lay puzzles out as a book: a title page, the rules and the credits, the puzzles, and then the answers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from archive.errors import LimitError
from archive.export.sheets.boxes import GAP, TEXT_SIZES, Boxed, Fit, best_fit
from archive.export.sheets.leaves import Leaf, PlacedLogo
from archive.export.sheets.papers import MARGIN, PAPERS
from archive.export.sheets.sheet import MILLIMETRE, Picture, Sheet, Text
from archive.export.sheets.typesetting import lines, space, stacked
from archive.logo import Logo
from archive.translation import Language

_INNER_MARGIN = 19.5 * MILLIMETRE
_FOLIO = 20
"""The page's number takes this much of its height."""
_REFERENCE = 16
"""The line that says where a puzzle's answer is takes this much of its box."""
_NARROWEST_FOR_TWO = 480
_ANSWER_COLUMN = 160
_SMALLEST_SCALE_FOR_TWO = 0.95


class Chapter(NamedTuple):
    """It has one game's puzzles."""

    title: str
    rules: Sequence[str]
    puzzles: Sequence[tuple[str, Sheet]]
    """Each sheet comes with the line that tells its theme, which may be empty."""


class Cover(NamedTuple):
    title: str
    publisher: str
    logo: Logo | None
    credits: Sequence[str]


class TooSmallError(LimitError):
    """A puzzle does not fit on a page of the book."""


class Book:
    def __init__(self, paper: str, language: Language) -> None:
        self._width, self._height = PAPERS[paper]
        self._room = self._width - MARGIN - _INNER_MARGIN
        self._depth = self._height - 2 * MARGIN - _FOLIO
        self._language = language

    def leaves(self, cover: Cover, chapters: Sequence[Chapter]) -> list[Leaf]:
        """A page of its own comes before the answers, so that none of them faces a puzzle."""
        puzzles = list(_numbered(chapters))
        title_page, logo = self._title_page(cover, chapters)
        front = [
            title_page,
            *self._flowed([self._credits(cover)], 1)[0],
            *self._flowed(self._rules(chapters), 1)[0],
        ]
        fits = list(self._puzzle_pages(puzzles))
        divider = self._centred(
            lines(self._language.gettext("Answers"), 26, self._room, is_bold=True, anchor="middle")
        )
        column_count = max(2, int(self._room // _ANSWER_COLUMN))
        column = (self._room + GAP) / column_count - GAP
        back, places = self._flowed([self._answer(puzzle, column) for puzzle in puzzles], column_count)
        answer_pages = iter(len(front) + len(fits) + 2 + place for place in places)
        middle = [self._puzzle_page(some, answer_pages) for some in fits]
        pages = [*front, *middle, divider, *back]
        first, *others = (self._leaf(page, number) for number, page in enumerate(pages, 1))
        return [first._replace(logo=logo), *others]

    def _leaf(self, page: Picture, number: int) -> Leaf:
        is_on_the_right = number % 2 == 1
        left = _INNER_MARGIN if is_on_the_right else MARGIN
        corner = (left + self._room * is_on_the_right, self._height - MARGIN - 3)
        folio = Text([corner], str(number), 9, anchor="end" if is_on_the_right else "start")
        return Leaf(self._width, self._height, [*page.at(left, MARGIN), *([folio] if number > 1 else [])])

    def _title_page(self, cover: Cover, chapters: Sequence[Chapter]) -> tuple[Picture, PlacedLogo | None]:
        count = sum(len(chapter.puzzles) for chapter in chapters)
        subtitles = [
            self._language.ngettext("{count} puzzle", "{count} puzzles", count),
            " · ".join(chapter.title for chapter in chapters),
            cover.publisher,
        ]
        blocks = [*lines(cover.title, 28, self._room, is_bold=True, anchor="middle"), space(GAP)]
        blocks += [
            line for text in filter(None, subtitles) for line in lines(text, 13, self._room, anchor="middle")
        ]
        logo = cover.logo and PlacedLogo.within(cover.logo, self._room / 2, self._depth / 6)
        placed = (
            logo._replace(left=_INNER_MARGIN + (self._room - logo.width) / 2, top=MARGIN + GAP)
            if logo
            else None
        )
        return self._centred(blocks), placed

    def _centred(self, blocks: Iterable[Picture]) -> Picture:
        return stacked([space(self._depth * 0.3), *blocks])

    def _credits(self, cover: Cover) -> list[Picture]:
        heading = lines(self._language.gettext("Credits"), 11, self._room, is_bold=True)
        return [*heading, *(line for text in cover.credits for line in lines(text, 8.5, self._room))]

    def _rules(self, chapters: Sequence[Chapter]) -> Iterator[list[Picture]]:
        yield lines(self._language.gettext("How to play"), 20, self._room, is_bold=True)
        for chapter in chapters:
            rules = [line for text in chapter.rules for line in lines(text, 10, self._room)]
            yield [*lines(chapter.title, 13, self._room, is_bold=True), *rules, space(GAP)]

    def _puzzle_pages(self, puzzles: Sequence[Boxed]) -> Iterator[list[Fit]]:
        """On large paper, two puzzles share a page if both keep their size."""
        waiting: list[tuple[Boxed, Fit]] = []
        for puzzle in puzzles:
            half = self._on_half_a_page(puzzle)
            if half and waiting:
                yield [waiting.pop()[1], half]
            elif half:
                waiting.append((puzzle, half))
            else:
                yield from ([self._on_a_whole_page(one)] for one in (*(one for one, _ in waiting), puzzle))
                waiting.clear()
        yield from ([self._on_a_whole_page(one)] for one, _ in waiting)

    def _on_half_a_page(self, puzzle: Boxed) -> Fit | None:
        if self._room < _NARROWEST_FOR_TWO:
            return None
        fit = best_fit(puzzle, self._room, (self._depth - GAP) / 2 - _REFERENCE, TEXT_SIZES[2:])
        return fit if fit and fit.scale >= _SMALLEST_SCALE_FOR_TWO else None

    def _on_a_whole_page(self, puzzle: Boxed) -> Fit:
        if fit := best_fit(puzzle, self._room, self._depth - _REFERENCE, TEXT_SIZES[1:]):
            return fit
        raise TooSmallError(f"Puzzle {puzzle.heading} does not fit on a page of that size.")

    def _puzzle_page(self, fits: Sequence[Fit], answer_pages: Iterator[int]) -> Picture:
        blocks = []
        for fit in fits:
            where = self._language.gettext("The answer is on page {page}.", page=str(next(answer_pages)))
            reference = Text([(self._room, _REFERENCE - 4)], where, 8, anchor="end")
            blocks += [fit.drawn(), Picture(self._room, _REFERENCE + GAP, [reference])]
        return stacked(blocks)

    def _answer(self, puzzle: Boxed, room: float) -> list[Picture]:
        """A solved picture that is too wide for a column leaves only the words."""
        sheet = puzzle.sheet
        blocks = lines(puzzle.heading, 9, room, is_bold=True)
        solved = sheet.answer_picture
        if solved and solved.width * solved.least_scale > room:
            solved = None
        if solved:
            small = solved.scaled(max(solved.least_scale, min(0.6, room / solved.width)))
            blocks.append(small._replace(height=small.height + 4))
        if not (solved and sheet.lists):
            blocks += lines(", ".join(sheet.answers), 8, room)
        return [*blocks, space(GAP)]

    def _flowed(self, groups: Iterable[list[Picture]], column_count: int) -> tuple[list[Picture], list[int]]:
        """Give the pages, and the place among them of each group's start. A group stays whole if it can."""
        step = (self._room + GAP) / column_count
        columns: list[list[Picture]] = [[]]
        places = []
        for group in groups:
            whole = stacked(group)
            for number, block in enumerate([whole] if whole.height <= self._depth else group):
                if sum(one.height for one in columns[-1]) + block.height > self._depth:
                    columns.append([])
                if not number:
                    places.append((len(columns) - 1) // column_count)
                columns[-1].append(block)
        pages = []
        for first in range(0, len(columns), column_count):
            own = enumerate(columns[first : first + column_count])
            marks = [mark for place, blocks in own for mark in stacked(blocks).at(place * step, 0)]
            pages.append(Picture(self._room, self._depth, marks))
        return pages, places


def _numbered(chapters: Sequence[Chapter]) -> Iterator[Boxed]:
    titled = [(chapter.title, theme, sheet) for chapter in chapters for theme, sheet in chapter.puzzles]
    for number, (title, theme, sheet) in enumerate(titled, 1):
        yield Boxed(f"{number}. {title}", theme, sheet, sheet.notes)
