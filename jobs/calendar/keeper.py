"""One stored calendar, inside one transaction. Nothing else writes a day of ours."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cached_property
from typing import ClassVar, TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from archive import config
from archive.calendar import decisions
from archive.calendar.days import Calendar, Change, Decision, Entry, Game
from archive.calendar.decisions import Amendment
from archive.db import Archive, calendars
from archive.db.calendars import DayChange, Key
from archive.errors import LimitError, MissingError
from archive.levels import ANY, WEEKLY, checked_level
from archive.query import calendars as query
from archive.query import words
from archive.words import WordList
from jobs.calendar.notices import listed, notices
from jobs.runtime import clock
from jobs.runtime.runs import Run

MOST_DAYS = 3660


class Keeper(Game):
    """A puzzle's subclass says how its days are stored, picked and checked."""

    noun: ClassVar[str]
    """What notices call a day's puzzle."""
    usual_zone: ClassVar[ZoneInfo | None] = None
    """Where its days begin unless the archive has a time zone. None is the machine's."""

    def __init__(self, connection: Connection, run: Run, key: Key) -> None:
        self.connection, self.run, self.key = connection, run, key
        self.stored_list = words.find(connection, key.word_list)
        self.digest = self.stored_list.digest if self.stored_list else ""
        self.today = query.today(connection, key.puzzle, clock.now(), self.usual_zone)
        self._followed = query.followed_digests(connection).get(key)
        if self._followed is None:
            zone = self.usual_zone.key if self.usual_zone else clock.machine_zone()
            calendars.begin(connection, key, zone, self.today)
        calendars.advance(connection, key.puzzle, self.today)

    @staticmethod
    @abstractmethod
    def keys(connection: Connection) -> list[Key]:
        """The puzzle's calendars that have days."""

    @abstractmethod
    def entries(self, first: date, last: date) -> dict[date, Entry]: ...

    @abstractmethod
    def write(self, changes: Sequence[Change]) -> None: ...

    @cached_property
    def word_list(self) -> WordList:
        return words.load(self.connection, words.require(self.connection, self.key.word_list))

    @cached_property
    def frequencies(self) -> dict[str, float]:
        return words.frequencies(self.connection, words.require(self.connection, self.key.word_list))

    @cached_property
    def usual_level(self) -> str:
        return chosen_level(self.connection, None) or WEEKLY

    def calendar(self, first: date = date.min, last: date = date.max) -> Calendar:
        return Calendar(self.today, self.entries(first, last))

    def span(self, first: date | None, day_count: int) -> list[date]:
        check_day_count(day_count)
        return [(first or self.today) + timedelta(days) for days in range(day_count)]

    def apply(self, decision: Decision) -> Decision:
        self.write(decision.changes)
        calendars.record(self.connection, self.key, decision.changes, clock.now())
        self.run.changed_days += [DayChange.of(self.key, change) for change in decision.changes]
        for notice in notices(self.key, self.noun, decision):
            self.run.note(notice)
        return decision

    def whole(self, decision: Decision) -> Decision:
        if decision.unfilled:
            raise MissingError(self._none_left(decision))
        return decision

    def warn_if_short(self, decision: Decision) -> None:
        if decision.unfilled:
            self.run.tell(f"WARNING: {self._none_left(decision)}")

    def follow(self, amendment: Amendment | None = None) -> None:
        """Renew the days if the list has changed, or if there is an amendment."""
        if self.stored_list and (amendment or self.digest != self._followed):
            self.apply(decisions.renew(self.calendar(), self, amendment or Amendment()))
        if self._followed is None and (
            days := [day for day, e in self.calendar().days.items() if not e.words]
        ):
            self.run.note(f"WARNING: the {self.noun} of {listed(days)} has no answers, and is not published.")
        if self.digest != self._followed:
            calendars.mark_followed(self.connection, self.key, self.digest)
            self._followed = self.digest

    def _none_left(self, decision: Decision) -> str:
        return (
            f"{self.key.word_list} has no {self.key.rules or 'new'} puzzle left to pick for "
            f"{decision.unfilled[0]}. Use a larger list, fewer days or looser filters."
        )


Kind = TypeVar("Kind", bound=Keeper)


@contextmanager
def keeping(archive: Archive, run: Run, kind: type[Kind], key: Key) -> Iterator[Kind]:
    """A calendar that is up to date with its list, in one transaction. The caller holds the lists' lock."""
    with run.undone_on_error(), archive.writing() as connection:
        keeper = kind(connection, run, key)
        keeper.follow()
        yield keeper


def check_day_count(day_count: int) -> None:
    if not 1 <= day_count <= MOST_DAYS:
        raise LimitError(f"From 1 to {MOST_DAYS:,} days can be planned at once.")


def chosen_level(connection: Connection | None, level: str | None) -> str | None:
    """The level that was asked for, or else the archive's."""
    level = level or (config.values(connection)["level"] if connection else None)
    return level and checked_level(level)


def has_frequencies(run: Run, word_list: str, frequencies: Mapping[str, float]) -> bool:
    if not frequencies:
        run.tell(f"No word frequencies are known for the language of {word_list}, so the level is {ANY}.")
    return bool(frequencies)
