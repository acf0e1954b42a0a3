"""An *edition* is a stored day as someone is to see it. Readers get it without its blocked words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property, partial

from sqlalchemy import Connection

from archive import config, games
from archive.days import queries
from archive.days.values import MADE, Calendar, Day
from archive.levels import ANY
from archive.query import words
from archive.words.blocklist import blocked_words


@dataclass(frozen=True)
class Edition:
    """Its `repr` changes with all that its files depend on."""

    calendar: Calendar = field(repr=False)
    when: date
    stored: Day
    language: str
    """Of its words."""
    hidden: tuple[str, ...] = ()
    mark: Mapping[str, object] = field(default_factory=dict)
    """What the game's own tables know of it."""

    @cached_property
    def day(self) -> Day:
        """Without the hidden words, but for those that it cannot be solved without."""
        if not self.hidden:
            return self.stored
        return games.daily(self.calendar.game).amended(
            self.stored, self.calendar.rules, {*self.hidden}, set()
        )


@dataclass(frozen=True)
class Review:
    """A day as an editor reads it. A game may add to it."""

    day: date
    weekday: int
    """1 is Monday."""
    puzzle: str
    level: str
    is_set_by_hand: bool
    flagged_words: list[str]
    """Those that it accepts, but that are never laid."""

    def cells(self) -> dict[str, object]:
        """By heading, what a table of days shows besides the day, its level and the flagged words."""
        return {}


def exact(
    connection: Connection, calendar: Calendar, first: date = date.min, last: date = date.max
) -> list[Edition]:
    """Oldest first."""
    language_of = cache(partial(words.language_of, connection))
    marks = games.daily(calendar.game).marks(connection)
    return [
        Edition(
            calendar, when, day, language_of(day.word_list or calendar.word_list), mark=marks.get(when, {})
        )
        for when, day in queries.days(connection, calendar, first, last).items()
    ]


def for_readers(
    connection: Connection, calendar: Calendar, first: date = date.min, last: date = date.max
) -> list[Edition]:
    @cache
    def hidden_in(word_list: str) -> frozenset[str]:
        return hidden_words(connection, word_list or calendar.word_list, also_named_in=calendar.word_list)

    return [
        replace(edition, hidden=_among(edition.stored, hidden_in(edition.stored.word_list)))
        for edition in exact(connection, calendar, first, last)
    ]


def hidden_words(connection: Connection, word_list: str, also_named_in: str = "") -> frozenset[str]:
    """What no export of a list's words may show: the blocked ones that the owner did not add by name."""
    if config.values(connection)["blocked-words"] == "show":
        return frozenset()
    named = words.named_words(connection, word_list) | words.named_words(connection, also_named_in)
    return blocked_words(words.language_of(connection, word_list)) - named


def lists_of(editions: Iterable[Edition]) -> set[str]:
    return {edition.stored.word_list for edition in editions} - {""}


def reviews(connection: Connection, editions: Iterable[Edition]) -> list[Review]:
    never_laid, found = cache(partial(words.never_laid, connection)), []
    for edition in editions:
        when, day = edition.when, edition.day
        flagged = list(_among(day, never_laid(day.word_list)))
        is_set_by_hand = day.source != MADE and not edition.calendar.is_scraped
        common = Review(when, when.isoweekday(), day.puzzle, day.level or ANY, is_set_by_hand, flagged)
        found.append(games.daily(edition.calendar.game).review(connection, edition, common))
    return found


def _among(day: Day, some: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(some.intersection(day.words)))
