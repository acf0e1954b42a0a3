"""The crossword as a daily game."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial

from sqlalchemy import Connection
from typing_extensions import override

from archive import stored_words
from archive.crossword import tables
from archive.crossword.aims import LEAST_FREQUENCIES
from archive.crossword.daily import Clued, as_word, clued_entries, crossword_of, titled
from archive.crossword.page import page_of
from archive.crossword.playable import DOWNLOADS
from archive.crossword.setter import CrosswordSetter
from archive.crossword.sheet import sheet_of
from archive.days.setter import Material, Setter
from archive.days.values import Change, Clue, Day, Edition, Review
from archive.db import settings
from archive.errors import InputError
from archive.export.sheets.sheet import Sheet
from archive.export.site.pages import Values
from archive.files import fingerprint_of
from archive.games import DailyGame
from archive.grids.clues import CLUES_SETTING, KEPT_CLUES_SETTING, shipped_phrases
from archive.grids.crossword import Crossword
from archive.grids.grid import WHITE, Grid
from archive.grids.writer import WRITERS
from archive.levels import ANY, EASY, HARD, MEDIUM
from archive.listings import Names
from archive.translation import Language, translatable
from archive.verdict import Verdict
from archive.words import Recipe

_ARROWS = {"across": "→", "down": "↓"}


@dataclass(frozen=True)
class CrosswordReview(Review):
    rows: Grid
    entries: list[dict[str, object]]

    @override
    def cells(self) -> dict[str, object]:
        return {"entries": len(self.entries)}


@dataclass(frozen=True)
class CrosswordHint:
    number: int
    direction: str
    clue: str
    pattern: str
    """The letters that the found words give, and a dot for each other cell."""


@dataclass(frozen=True)
class CrosswordDay:
    """For a bot. `found` are the answers that the player has already."""

    day: date
    crossword: Crossword
    words: list[str]
    recipe: Recipe
    text: str

    @property
    def rows(self) -> Grid:
        return self.crossword.rows

    @property
    def entries(self) -> list[Clued]:
        return clued_entries(self.crossword)

    def judge(
        self, guess: str, found: Iterable[str] = (), number: int | None = None, direction: str | None = None
    ) -> Verdict:
        """With a number and a direction, only that entry's answer is right."""
        word = as_word(guess, self.recipe)
        is_for_an_entry = number is not None or direction is not None
        if is_for_an_entry and word != self._answer_of(number, direction):
            return Verdict(word, "wrong_answer")
        if word not in self.words:
            return Verdict(word, "not_in_grid")
        is_new = word not in self.recipe.fold_each(found)
        return Verdict(word, "right" if is_new else "already_found", int(is_new))

    def hints(self, found: Iterable[str] = ()) -> list[CrosswordHint]:
        """For each entry that is left."""
        crossword = self.crossword
        have = self.recipe.fold_each(found)
        done = [entry for entry in crossword.entries if as_word(crossword.answer(entry), self.recipe) in have]
        known = {cell: crossword.places[cell] for entry in done for cell in entry.cells}
        return [
            CrosswordHint(
                entry.number,
                entry.direction,
                crossword.clues[entry],
                "".join(known.get(cell, WHITE) for cell in entry.cells),
            )
            for entry in sorted(crossword.entries, key=lambda entry: entry.direction)
            if entry not in done
        ]

    def _answer_of(self, number: int | None, direction: str | None) -> str:
        for entry in self.entries:
            if (entry.number, entry.direction) == (number, str(direction).lower()):
                return as_word(entry.answer, self.recipe)
        raise InputError(
            f"The crossword has no entry {number} {direction}. Give its number, and across or down."
        )


class DailyCrossword(DailyGame):
    name = "crossword"
    noun = "crossword"
    example = "mine.ipuz"
    names = Names(
        translatable("Crossword"),
        translatable("Crossword"),
        translatable("Fill the grid from the clues, across and down."),
        translatable(
            "The clues that come with {game} were written by a language model. If one is wrong or "
            "unkind, please tell this site's publisher."
        ),
    )

    computed = (tables.crossword_clues,)

    @override
    def setter(self, material: Material) -> Setter:
        return CrosswordSetter(material)

    @override
    def level(self, day: Day, frequencies: Mapping[str, float], language: str) -> str:
        words = {*day.words} - {*day.theme_words} - shipped_phrases(language).keys()
        rarest = min((frequencies.get(word, 0) for word in words), default=LEAST_FREQUENCIES[MEDIUM])
        met = (level for level in (EASY, MEDIUM) if rarest >= LEAST_FREQUENCIES[level])
        return next(met, HARD) if frequencies else ANY

    @override
    def amended(self, day: Day, struck: Set[str], given: Set[str]) -> Day:
        """A grid can spare no word."""
        return day

    @override
    def clues(self, day: Day) -> list[Clue]:
        return [
            Clue(
                f"{one.number} {one.direction}", f"{one.number}{_ARROWS[one.direction]}", one.answer, one.clue
            )
            for one in clued_entries(crossword_of(day))
        ]

    @override
    def misfit(self, day: Day, word: str) -> str | None:
        return "not_on_board"

    @override
    def label(self, puzzle: str) -> str:
        """The puzzle's text is its solution."""
        rows = puzzle.split("/")
        return f"grid {len(rows)}x{len(rows[0])}-{fingerprint_of(puzzle)[:4]}"

    @override
    def save(self, connection: Connection, changes: Sequence[Change], now: datetime) -> None:
        tables.save_clues(connection, {change.when: change.after for change in changes})

    @override
    def make_public(self, connection: Connection) -> None:
        for key in (CLUES_SETTING, KEPT_CLUES_SETTING):
            settings.put(connection, key, None)

    @override
    def review(self, connection: Connection, edition: Edition, common: Review) -> Review:
        crossword = crossword_of(edition.day)
        return CrosswordReview(**vars(common), rows=crossword.rows, entries=_described(crossword))

    @override
    def report(self, connection: Connection, edition: Edition) -> Mapping[str, object]:
        crossword = crossword_of(edition.day)
        return {**crossword.texts, "rows": crossword.rows, "entries": _described(crossword)}

    @override
    def answer_lines(self, connection: Connection, edition: Edition) -> list[str]:
        crossword = crossword_of(edition.day)
        entries = [f"{one.number} {one.direction} {one.answer}" for one in clued_entries(crossword)]
        return [*crossword.rows, "", *entries]

    @override
    def sheet(self, connection: Connection, edition: Edition, language: Language) -> Sheet:
        return sheet_of(crossword_of(edition.day), language)

    @override
    def page(self, connection: Connection, edition: Edition) -> Values:
        return page_of(crossword_of(edition.day), edition.language)

    @override
    def downloads(self, edition: Edition) -> Mapping[str, Callable[[], bytes]]:
        return {file_format: partial(_as_file, edition, file_format) for file_format in DOWNLOADS}

    @override
    def play(self, connection: Connection, edition: Edition, text: str) -> CrosswordDay:
        recipe = stored_words.recipe_of(connection, edition.list_name)
        return CrosswordDay(edition.when, crossword_of(edition.day), list(edition.day.words), recipe, text)


def _described(crossword: Crossword) -> list[dict[str, object]]:
    return [entry._asdict() for entry in clued_entries(crossword)]


def _as_file(edition: Edition, file_format: str) -> bytes:
    crossword = titled(crossword_of(edition.day), edition.when)
    if file_format == "puz":  # it has no shading, and circles stand for that
        crossword = replace(crossword, circles=crossword.circles or crossword.shaded)
    content = WRITERS[file_format](crossword)
    return content.encode() if isinstance(content, str) else content


GAME = DailyCrossword()
