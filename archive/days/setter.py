"""A *setter* chooses a game's puzzles from one word list, and tells what is wrong with one."""

import random
import shlex
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection

from archive import config, stored_words
from archive.days import queries, themes
from archive.days.values import MADE, MANUAL, Calendar, Day, Theme, Wishes, Words
from archive.days.vocabulary import Vocabulary
from archive.db import settings
from archive.errors import InputError
from archive.levels import ANY, WEEKLY, checked_level, level_on
from archive.words import WordList

_LONGEST_TITLE = 80


class AskedTheme(NamedTuple):
    name: str
    """It is the name of a theme that ships, or of a file."""
    title: str | None = None


@dataclass(frozen=True)
class Material:
    """What a setter works from."""

    connection: Connection
    calendar: Calendar
    list_name: str
    rules: str
    tell: Callable[[str], None]
    given_seed: str | None = None
    freed: Collection[date] = ()
    """The puzzles of these days are being picked again, and so count as unused."""

    @cached_property
    def seed(self) -> str:
        """It is the archive's secret, unless the editor gave one."""
        return self.given_seed or settings.secret(self.connection)

    @cached_property
    def word_list(self) -> WordList:
        return stored_words.load(self.connection, stored_words.require(self.connection, self.list_name))

    @cached_property
    def frequencies(self) -> dict[str, float]:
        return stored_words.frequencies(
            self.connection, stored_words.require(self.connection, self.list_name)
        )

    @cached_property
    def taken(self) -> dict[date, str]:
        """The calendar's puzzles, as they were before the first pick."""
        puzzles = queries.puzzles(self.connection, self.calendar)
        return {when: puzzle for when, puzzle in puzzles.items() if when not in self.freed}

    @cached_property
    def themes(self) -> dict[date, tuple[str, Words]]:
        """These are the themed days' titles and theme words, as they were before the first pick."""
        found = queries.themes(self.connection, self.calendar)
        return {when: theme for when, theme in found.items() if when not in self.freed}

    @cached_property
    def theme_uses(self) -> Counter[str]:
        """It counts the days that hold each theme word. A setter adds its own picks."""
        return Counter(word for _, words in self.themes.values() for word in words)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.connection, self.list_name)

    def rng(self, when: date) -> random.Random:
        """Give a day's own chance, which each veto changes."""
        return random.Random(f"{self.seed}/{self.calendar.game}/{when}/{len(self.vetoed)}")

    @cached_property
    def vetoed(self) -> set[str]:
        """The likenesses of the puzzles that must never be picked again."""
        return queries.vetoed(self.connection, self.calendar)


class Setter(ABC):
    def __init__(self, material: Material) -> None:
        self.material = material

    @abstractmethod
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        """A puzzle that no day has, nor had in a veto. None if none is left."""

    @abstractmethod
    def read(self, typed: str) -> Day:
        """A puzzle that the editor gave, as text or as the name of a file. Refuses one that is unplayable."""

    @abstractmethod
    def followed(self, day: Day) -> Day:
        """The same puzzle, with the words that the list gives it now."""

    @abstractmethod
    def faults(self, before: Day, after: Day) -> Sequence[str]:
        """What other words have made wrong with a puzzle. Each reads on from "the puzzle"."""

    def pick_themed(self, when: date, level: str, wishes: Mapping[str, Any], theme: Theme) -> Day | None:
        """Do as `pick` does, around a theme. Refuse a theme that no puzzle could be built around."""
        raise InputError(f"A {self.material.calendar.game} puzzle cannot have a theme.")

    def read_theme(self, asked: AskedTheme) -> Theme:
        material = self.material
        vocabulary = material.vocabulary
        hidden = vocabulary.hidden
        recipe = material.word_list.recipe
        if theme := themes.shipped_theme(asked.name, recipe.language):
            left_out = hidden | vocabulary.dropped
            words = [word for word in map(recipe.fold, theme.words) if recipe.alphabet.spells(word)]
            theme = replace(theme, words=[word for word in words if word not in left_out])
        else:
            theme = themes.read_theme(Path(asked.name), recipe, material.tell)
        title = config.checked_text(asked.title or theme.title, _LONGEST_TITLE)
        texts = " ".join([title, *theme.clues.values()])
        blocked = vocabulary.blocked.intersection(recipe.words_in(texts))
        if unwanted := sorted(hidden.intersection(theme.words) | blocked):
            remedy = f"words edit {shlex.quote(material.list_name)} --add {','.join(unwanted)}"
            raise InputError(
                f"The theme has {', '.join(unwanted)}, which is blocked or quiet. "
                f"Take that out, or first run: puzzle-archive {remedy}"
            )
        return replace(
            theme, title=title, already_dropped=sorted(vocabulary.dropped.intersection(theme.words))
        )

    def read_wishes(self, typed: Mapping[str, Any]) -> Mapping[str, Any]:
        """Check the game's own wishes as the editor gave them, and give them as a day stores them."""
        return typed

    def reworded(self, day: Day, entry: str, text: str) -> Day:
        """Give the day with another clue for one entry."""
        raise InputError(f"A {self.material.calendar.game} puzzle has no clues.")

    def keep_clue(self, day: Day, entry: str) -> None:
        """Put one of the day's clues among the owner's, for later days."""
        return

    def remedy(self) -> str:
        """Say what an editor can do when no puzzle is left."""
        return "Use a larger list, fewer days or looser filters."

    def picked(self, when: date, wishes: Wishes) -> Day | None:
        level = wishes.level or self._usual_level
        wanted = level_on(level, when) if level != ANY and self._has_frequencies else ANY
        if wishes.theme:
            theme = wishes.theme.without(self.material.vocabulary.dropped)
            wishes = replace(wishes, theme=theme)
            day = self.pick_themed(when, wanted, wishes.own, theme)
            day = day and replace(day, theme=theme.title)
        else:
            day = self.pick(when, wanted, wishes.own)
        return day and replace(self._stamped(day), source=MADE, wishes=replace(wishes, level=level))

    def set_by_hand(self, typed: str) -> Day:
        return replace(self._stamped(self.read(typed)), source=MANUAL)

    def with_its_words(self, day: Day) -> Day:
        return replace(self.followed(day), word_list=self.material.list_name)

    def _stamped(self, day: Day) -> Day:
        return replace(day, word_list=self.material.list_name, rules=self.material.rules)

    @cached_property
    def _usual_level(self) -> str:
        return chosen_level(self.material.connection, None) or WEEKLY

    @cached_property
    def _has_frequencies(self) -> bool:
        return has_frequencies(self.material.list_name, self.material.frequencies, self.material.tell)


def chosen_level(connection: Connection | None, level: str | None) -> str | None:
    """The level that was asked for, or else the archive's."""
    level = level or (config.values(connection)["level"] if connection else None)
    return level and checked_level(level)


def has_frequencies(word_list: str, frequencies: Mapping[str, float], tell: Callable[[str], None]) -> bool:
    if not frequencies:
        tell(f"No word frequencies are known for the language of {word_list}, so the level is {ANY}.")
    return bool(frequencies)
