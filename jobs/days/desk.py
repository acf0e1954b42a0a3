"""A *desk* is one calendar, open for changes inside one transaction. Nothing else writes a day."""

from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from archive import games
from archive.days import decisions, queries, tables
from archive.days.decisions import Amendment
from archive.days.setter import Material, Setter
from archive.days.values import Calendar, Change, Day, DayChange, Days, Decision, stretches
from archive.db import Archive, journal, settings
from archive.query import words
from jobs.days.notices import notices
from jobs.runtime import clock
from jobs.runtime.runs import Run


class Desk:
    def __init__(self, connection: Connection, run: Run, calendar: Calendar) -> None:
        """A calendar that is not stored yet begins here. If it has no zone, it takes the machine's."""
        journal.hold(connection)
        if not calendar.id:
            calendar = tables.add_calendar(connection, calendar)
        if not calendar.time_zone:
            calendar = tables.update_calendar(connection, calendar, time_zone=clock.machine_zone())
        self.connection, self.run, self.calendar = connection, run, calendar
        self.game = games.daily(calendar.game)
        self.today = queries.today(connection, calendar, clock.now())

    def days(self, first: date = date.min, last: date = date.max) -> Days:
        return Days(self.today, queries.days(self.connection, self.calendar, first, last))

    def setter(self, word_list: str | None = None, seed: str | None = None) -> Setter:
        """By default, of the calendar's list and with the archive's secret."""
        name, seed = word_list or self.calendar.word_list, seed or settings.secret(self.connection)
        return self.game.setter(Material(self.connection, self.calendar, name, seed, self.run.tell))

    def apply(self, decision: Decision) -> Decision:
        """Write it, and tell of it."""
        self.write(decision.changes)
        for notice in notices(self.game, decision):
            self.run.note(notice)
        return decision

    def write(self, changes: Sequence[Change]) -> None:
        if not changes:
            return
        connection, calendar, now = self.connection, self.calendar, clock.now()
        new = {change.when: change.after and self._with_level(change.after) for change in changes}
        reasons = " or ".join(dict.fromkeys(change.reason.replace("_", " ") for change in changes))
        journal.add(
            connection, now, f"The {self.game.noun} of {stretches(new)}: {reasons}.", calendar.id, new
        )
        tables.save_days(connection, calendar, new)
        tables.record(connection, calendar, changes, now)
        self.game.save(connection, calendar, changes, now)
        self.run.changed_days += [DayChange.of(calendar, change) for change in changes]

    def point_to(self, word_list: str) -> None:
        """Its next puzzles come from that list. No day changes."""
        if word_list != self.calendar.word_list:
            journal.add(self.connection, clock.now(), f"The {self.game.noun}s now come from {word_list}.")
            self.calendar = tables.update_calendar(self.connection, self.calendar, word_list=word_list)

    def follow(self) -> None:
        """Renew the days, unless they have seen the calendar's list as it is."""
        stored = words.find(self.connection, self.calendar.word_list)
        if stored and not self.calendar.has_followed(stored.digest, self.today):
            self.renew(stored.name, Amendment(), {stored.name})

    def renew(self, word_list: str, amendment: Amendment, following: Set[str]) -> None:
        """After a change to a list. It reaches the days that came from it, and all if it is the
        calendar's."""
        is_its_own = word_list == self.calendar.word_list
        if not self.calendar.is_scraped:
            concerned = {
                when: day
                for when, day in self.days().by_date.items()
                if is_its_own or day.word_list == word_list
            }
            self.apply(
                decisions.renew(Days(self.today, concerned), self.setter(word_list), amendment, following)
            )
        if is_its_own:
            digest = words.require(self.connection, word_list).digest
            self.calendar = tables.update_calendar(
                self.connection, self.calendar, followed_digest=digest, followed_on=self.today
            )

    def give_levels(self) -> None:
        """To the days that a migration has brought."""
        lacking = {when: day for when, day in self.days().by_date.items() if day.level is None}
        tables.save_days(
            self.connection, self.calendar, {when: self._with_level(day) for when, day in lacking.items()}
        )

    def _with_level(self, day: Day) -> Day:
        if day.level:
            return day
        frequencies = words.frequencies_among(
            self.connection, day.words, day.word_list, self.calendar.word_list
        )
        return replace(day, level=self.game.level(day, self.calendar.rules, frequencies))


@contextmanager
def open_desk(
    archive: Archive, run: Run, game: games.DailyGame, word_list: str | None, rules: str | None = None
) -> Iterator[Desk]:
    """A calendar that is up to date with its list. The caller holds the lists' lock."""
    with run.undone_on_error(), archive.writing() as connection:
        journal.hold(connection)
        desk = Desk(connection, run, queries.find(connection, game, word_list, rules))
        desk.follow()
        yield desk
