"""A game fills in this interface. All else is written once, and names no game.

This module imports little, so that commands start fast. A game's own code is loaded when it is needed.
"""

from __future__ import annotations

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from datetime import date, datetime
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from archive.errors import InputError
from archive.listings import LISTINGS, Names

if TYPE_CHECKING:
    from sqlalchemy import Connection, Table

    from archive.days.setter import Material, Setter
    from archive.days.values import Change, Clue, Day, Edition, Review
    from archive.days.vocabulary import Finder
    from archive.export.sheets.sheet import Sheet
    from archive.export.site.pages import MenuEntry, Pages, Source, Values
    from archive.state.kept import Kept
    from archive.translation import Language
    from archive.words import WordList

_LONGEST_LABEL = 36


class Wish(NamedTuple):
    """A game's days can be planned under this, besides the level."""

    name: str
    kind: type[int] | type[str]
    meaning: str
    flag: str = ""
    """By default its option is named after it."""
    is_repeated: bool = False


class Holdings(NamedTuple):
    """`status` tells this of what a game has stored besides its days."""

    facts: Mapping[str, object] = {}
    """These are keys of its JSON."""
    lines: Sequence[str] = ()


class Game(ABC):
    """A game's templates, scripts and styles are in the folder `site`, beside its module."""

    name: str
    names: Names
    kept: Sequence[Kept] = ()
    """These are its own tables that cannot be made again."""
    computed: Sequence[Table] = ()
    """These are its other tables."""
    may_work_for_hours = False
    """While such a job runs, a late round is no sign that the scheduler has stopped."""

    def names_in(self, connection: Connection) -> Names:
        return self.names

    def add_pages(self, pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
        """Add its pages that are for no day. `entry` is what its days have given to the menu."""
        return entry

    def holdings(self, connection: Connection, now: datetime) -> Holdings:
        return Holdings()

    def problems(self, connection: Connection, now: datetime) -> Iterable[str]:
        """Say what makes `status` fail."""
        return ()

    def remarks(self, connection: Connection, now: datetime) -> Iterable[str]:
        """Say what `status` should tell, although it needs no haste."""
        return ()

    def make_public(self, connection: Connection) -> None:
        """Clear its own tables of what `backup --public` must not hold."""
        return


class DailyGame(Game):
    noun: str
    """Notices call a day's puzzle this."""
    example = "PUZZLE"
    """The help shows this as what an editor may type for a puzzle."""
    reads_files = True
    """A puzzle that is set by hand may then be given as a file."""
    wishes: Sequence[Wish] = ()
    rule_sets: Sequence[str] = ("",)
    """The first is the default."""
    publishers_zone = ""
    """The days that it takes from another publisher begin there."""
    calendar_page = "calendar.html"
    bonus_finder: Callable[[WordList], Finder] | None = None
    """A game that accepts bonus words from outside a day's list makes a finder of them with this."""

    @abstractmethod
    def setter(self, material: Material) -> Setter:
        """Give what picks its puzzles, reads typed ones, and checks them."""

    @abstractmethod
    def level(self, day: Day, frequencies: Mapping[str, float], language: str) -> str:
        """Give the level that a puzzle meets."""

    def picks_its_days(self, connection: Connection) -> bool:
        """If it does not, its days are another publisher's, and keep their own zone and words."""
        return True

    def command_for(self, connection: Connection, when: date) -> str:
        """Name the command that gives an empty day its puzzle."""
        return f"{self.name} plan --from {when}"

    def label(self, puzzle: str) -> str:
        """Name a puzzle in a message, briefly and without giving it away."""
        return shortened(puzzle)

    def amended(self, day: Day, struck: Set[str], given: Set[str]) -> Day:
        """Take out the struck words that it can spare, and put in the given ones that fit."""
        words = tuple(sorted({*day.words} - struck))
        bonus_words = tuple(sorted({*day.bonus_words} - struck))
        theme_words = tuple(sorted({*day.theme_words} - struck))
        return replace(day, words=words, bonus_words=bonus_words, theme_words=theme_words)

    def without_hidden(self, edition: Edition) -> Day:
        """Take out the hidden words that the edition's day can spare."""
        return self.amended(edition.stored, {*edition.hidden}, set())

    def answers(self, connection: Connection, edition: Edition) -> Collection[str]:
        """Give the words that a reader needs to finish the day."""
        return {*edition.day.words} - {*edition.day.bonus_words}

    def clues(self, day: Day) -> Sequence[Clue]:
        return ()

    def misfit(self, day: Day, word: str) -> str | None:
        """Give the key in `standing.EXPLANATIONS` of why no list could make the word fit the puzzle."""
        return None

    def likeness(self, puzzle: str) -> str:
        """Give the same for puzzles that a player would take for one. A veto holds for them all."""
        return puzzle

    def save(self, connection: Connection, changes: Sequence[Change], now: datetime) -> None:
        """Bring its own tables in line with days that have changed."""
        return

    def review(self, connection: Connection, edition: Edition, common: Review) -> Review:
        """Add what an editor wants to see of a day."""
        return common

    @abstractmethod
    def report(self, connection: Connection, edition: Edition) -> Mapping[str, object]:
        """Give a day with its answers, for JSON."""

    def answer_lines(self, connection: Connection, edition: Edition) -> Sequence[str]:
        """Give a day's answers as the lines of a text file."""
        return edition.day.words

    def abridged(self, edition: Edition) -> Edition:
        """Give the edition of the site's answer files, which may leave out what would make a site large."""
        return edition

    @abstractmethod
    def sheet(self, connection: Connection, edition: Edition, language: Language) -> Sheet: ...

    @abstractmethod
    def page(self, connection: Connection, edition: Edition) -> Values:
        """Give what its templates `day.html` and `card.html` get as `shown`."""

    def record_id(self, edition: Edition) -> str:
        """A browser keeps a player's progress under this. It may never change for a published day."""
        return f"{edition.when}/{zlib.crc32(edition.stored.puzzle.encode()):08x}"

    def downloads(self, edition: Edition) -> Mapping[str, Callable[[], bytes]]:
        """Give, by their ending, what makes the files that a day has on the site besides its answers."""
        return {}

    def marks(self, connection: Connection, first: date, last: date) -> Mapping[date, Values]:
        """Give what its own tables know of each day. A day's links and files depend on this too."""
        return {}

    @abstractmethod
    def play(self, connection: Connection, edition: Edition, text: str) -> object:
        """Give what a bot gets from `archive.query.today`, with `text` as its attribute of that name."""


def shortened(puzzle: str) -> str:
    """Cut a large grid, for which a message or a table has no room."""
    return puzzle if len(puzzle) <= _LONGEST_LABEL else f"{puzzle[: _LONGEST_LABEL - 3]}..."


def load(name: str) -> Game:
    game: Game = import_module(LISTINGS[name].game).GAME
    return game


def every_game() -> list[Game]:
    return list(map(load, LISTINGS))


def daily_games() -> Iterator[DailyGame]:
    return (game for game in every_game() if isinstance(game, DailyGame))


def daily(name: str | None) -> DailyGame:
    """None is the first in the list."""
    name = next(iter(LISTINGS)) if name is None else name
    if name in LISTINGS and isinstance(game := load(name), DailyGame):
        return game
    names = ", ".join(game.name for game in daily_games())
    raise InputError(f"There is no daily game called {str(name)[:40]!r}. Choose from {names}.")
