"""The list of games, and what a game must say for itself. All else is written once, and names no game.

This module imports little, so that `--help` starts fast. A game's own code is loaded when it is needed.
"""

from __future__ import annotations

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from datetime import date, datetime
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from archive.errors import InputError

if TYPE_CHECKING:
    from sqlalchemy import Connection, Table

    from archive.days.editions import Edition, Review
    from archive.days.setter import Material, Setter
    from archive.days.values import Calendar, Change, Day
    from archive.export.sheets.sheet import Sheet
    from archive.export.site.pages import MenuEntry, Pages, Source, Values
    from archive.state.kept import Kept
    from archive.translation import Language


class OwnersFile(NamedTuple):
    """A setting of one game's, which is given as a file."""

    key: str
    meaning: str
    reader: str
    """The module whose `read_setting` turns the file into the text that is stored."""


class Listing(NamedTuple):
    summary: str
    """Its line in `--help`."""
    game: str
    """The module that has its `GAME`."""
    job: str | None = None
    """The module that has its `JOB`, if it has work of its own in a round or after a change to a list."""
    commands: str | None = None
    """The module that has its group of commands, if it has more than those for days."""
    files: Sequence[OwnersFile] = ()


def _in_own_folders(name: str, summary: str) -> Listing:
    return Listing(summary, f"archive.{name}.game", f"jobs.{name}.job", f"jobs.cli.{name}")


LISTINGS = {
    "bee": _in_own_folders("bee", "Spelling Bee puzzles, hints and records."),
    "sanalouhos": _in_own_folders("sanalouhos", "Sanalouhos boards, solutions and hints."),
    "boggle": _in_own_folders("boggle", "Daily Boggle boards; solve, roll and search for others."),
    "crossword": Listing(
        "A daily crossword with its clues.",
        "archive.crossword.game",
        commands="jobs.cli.crossword",
        files=[OwnersFile("clues", "FILE: your own words and clues.", "archive.crossword.clue_files")],
    ),
    "grids": _in_own_folders("grids", "Count, draw, fill and check crossword grids."),
}
"""In the order of the site's menu."""


class Names(NamedTuple):
    """What readers are told of a game."""

    title: str
    in_menu: str
    description: str
    credit: str = ""
    """Whose idea it is. `{game}` stands for its title."""


class Wish(NamedTuple):
    """Something besides the level that a game's days can be planned under."""

    name: str
    kind: type[int] | type[str]
    meaning: str


class Game(ABC):
    """Its templates, scripts and styles are in the folder `site`, beside its module."""

    name: str
    names: Names
    kept: Sequence[Kept] = ()
    """Its own tables that cannot be made again."""
    computed: Sequence[Table] = ()
    """Its other tables."""

    def names_in(self, connection: Connection) -> Names:
        return self.names

    def add_pages(self, pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
        """Its pages that are for no day. `entry` is what its days have given to the menu."""
        return entry

    def problems(self, connection: Connection, now: datetime) -> Iterable[str]:
        """What makes `status` fail."""
        return ()

    def remarks(self, connection: Connection, now: datetime) -> Iterable[str]:
        """What `status` tells, although it needs no haste."""
        return ()

    def make_public(self, connection: Connection) -> None:
        """Clear its own tables of what `backup --public` must not hold."""
        return


class DailyGame(Game):
    noun: str
    """What notices call a day's puzzle."""
    example = "PUZZLE"
    """Of what an editor may type as one, for the help."""
    wishes: Sequence[Wish] = ()
    rule_sets: Sequence[str] = ("",)
    """The first is the default."""
    has_a_calendar_for_each_list = False
    usual_zone: str | None = None
    """Where its days begin unless the archive has a time zone. None is the machine's."""
    calendar_page = "calendar.html"

    @abstractmethod
    def setter(self, material: Material) -> Setter:
        """What picks its puzzles, reads typed ones, and checks them."""

    @abstractmethod
    def level(self, day: Day, rules: str, frequencies: Mapping[str, float]) -> str:
        """The level that a puzzle meets."""

    def amended(self, day: Day, rules: str, struck: Set[str], given: Set[str]) -> Day:
        """Without the struck words that it can spare, and with the given ones that fit."""
        words, bonus_words = (tuple(sorted({*some} - struck)) for some in (day.words, day.bonus_words))
        return replace(day, words=words, bonus_words=bonus_words)

    def likeness(self, puzzle: str) -> str:
        """The same for puzzles that a player would take for one. A veto holds for them all."""
        return puzzle

    def save(
        self, connection: Connection, calendar: Calendar, changes: Sequence[Change], now: datetime
    ) -> None:
        """Bring its own tables in line with days that have changed."""
        return

    def review(self, connection: Connection, edition: Edition, common: Review) -> Review:
        """What an editor wants to see of a day."""
        return common

    @abstractmethod
    def report(self, connection: Connection, edition: Edition) -> Mapping[str, object]:
        """A day with its answers, as JSON."""

    def answer_lines(self, connection: Connection, edition: Edition) -> Sequence[str]:
        """A day's answers as a text file."""
        return edition.day.words

    @abstractmethod
    def sheet(self, connection: Connection, edition: Edition, language: Language) -> Sheet: ...

    @abstractmethod
    def page(self, connection: Connection, edition: Edition) -> Values:
        """What its templates `day.html` and `card.html` get as `shown`."""

    def record_id(self, edition: Edition) -> str:
        """What a browser keeps a player's progress under. It may never change for a published day."""
        return f"{edition.when}/{zlib.crc32(edition.stored.puzzle.encode()):08x}"

    def downloads(self, edition: Edition) -> Mapping[str, Callable[[], bytes]]:
        """By their ending, what makes the files that a day has on the site besides its answers."""
        return {}

    def marks(self, connection: Connection) -> Mapping[date, Values]:
        """What its own tables know of each day, for the links to it. A day's files depend on this too."""
        return {}

    @abstractmethod
    def play(self, connection: Connection, edition: Edition) -> object:
        """What `archive.query.today` gives to a bot."""


def load(name: str) -> Game:
    game: Game = import_module(LISTINGS[name].game).GAME
    return game


def every_game() -> list[Game]:
    return list(map(load, LISTINGS))


def daily_games() -> Iterator[DailyGame]:
    return (game for game in every_game() if isinstance(game, DailyGame))


def daily(name: str) -> DailyGame:
    if name in LISTINGS and isinstance(game := load(name), DailyGame):
        return game
    names = ", ".join(game.name for game in daily_games())
    raise InputError(f"There is no daily game called {str(name)[:40]!r}. Choose from {names}.")
