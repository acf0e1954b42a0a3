"""A *writer* is one game's calendar, open for changes inside one transaction. Nothing else writes a day."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from archive import games, stored_words
from archive.days import calendars, decisions, queries
from archive.days.decisions import Amendment
from archive.days.setter import Material, Setter
from archive.days.values import Calendar, Change, Day, DayChange, Days, Decision, digest_of, stretches
from archive.days.vocabulary import Vocabulary
from archive.db import Archive, journal
from jobs.days import retired, rows
from jobs.days.notices import notices
from jobs.runtime import clock
from jobs.runtime.runs import Run


class CalendarWriter:
    def __init__(self, connection: Connection, run: Run, calendar: Calendar) -> None:
        """A calendar that is not stored yet begins here. If it has no zone, it takes the machine's."""
        journal.hold(connection)
        if not calendar.id:
            retired.make_room(connection, run, calendar)
            calendar = rows.add_calendar(connection, calendar)
        if not calendar.time_zone:
            calendar = rows.update_calendar(connection, calendar, time_zone=clock.machine_zone())
        self.connection = connection
        self.run = run
        self.calendar = calendar
        self.game = games.daily(calendar.game)
        self.today = calendars.today(connection, calendar, clock.now())

    def days(self, first: date = date.min, last: date = date.max) -> Days:
        return Days(self.today, queries.days(self.connection, self.calendar, first, last))

    def setter(
        self,
        word_list: str | None = None,
        rules: str | None = None,
        seed: str | None = None,
        freed: Collection[date] = (),
    ) -> Setter:
        """By default it has the calendar's list and rules, and the archive's secret."""
        word_list = word_list or self.calendar.word_list
        rules = rules or self.calendar.rules
        material = Material(self.connection, self.calendar, word_list, rules, self.run.tell, seed, freed)
        return self.game.setter(material)

    def apply(self, decision: Decision) -> Decision:
        """Write it, and tell of it."""
        self.write(decision.changes)
        for notice in notices(self.game, decision):
            self.run.note(notice)
        return decision

    def write(self, changes: Sequence[Change]) -> None:
        if not changes:
            return
        now = clock.now()
        new = {change.when: change.after and self._with_level(change.after) for change in changes}
        reasons = " or ".join(dict.fromkeys(change.reason.replace("_", " ") for change in changes))
        note = f"The {self.game.noun} of {stretches(new)}: {reasons}."
        journal.add(self.connection, now, note, self.calendar.id, new)
        rows.save_days(self.connection, self.calendar, new)
        rows.record(self.connection, self.calendar, changes, now)
        rows.save_undos(self.connection, self.calendar, changes, self.today)
        self.game.save(self.connection, changes, now)
        self.run.changed_days += [DayChange.of(self.calendar, change) for change in changes]

    def veto(self, puzzles: Iterable[str]) -> set[str]:
        """See that these puzzles are never picked again, nor any like them. Return their likenesses."""
        likenesses = set(map(self.game.likeness, puzzles))
        rows.save_vetoes(self.connection, self.calendar, likenesses)
        return likenesses

    def lift_veto(self, puzzle: str) -> None:
        rows.lift_veto(self.connection, self.calendar, self.game.likeness(puzzle))

    def point_to(self, word_list: str, rules: str | None = None) -> None:
        """Let its next puzzles come from that list, under those rules. No day changes."""
        pointed = replace(self.calendar, word_list=word_list, rules=rules or self.calendar.rules)
        if pointed == self.calendar:
            return
        under = f", under {pointed.rules} rules" if pointed.rules else ""
        note = f"The {self.game.noun}s now come from {word_list}{under}."
        journal.add(self.connection, clock.now(), note)
        if queries.has_days(self.connection, self.calendar) and self.game.picks_its_days(self.connection):
            self.run.note(note)
        retired.make_room(self.connection, self.run, pointed)
        rows.update_calendar(self.connection, self.calendar, word_list=word_list, rules=pointed.rules)
        self.calendar = pointed

    def follow(self) -> None:
        """Renew the days, unless they have seen the calendar's list and the hidden words as they are."""
        stored = stored_words.find(self.connection, self.calendar.word_list)
        if stored is None:
            return
        if not self.calendar.has_followed(stored.digest, self.today):
            self.renew(stored.name, Amendment(), {stored.name})
        elif not self.calendar.has_checked(self._hidden_words()):
            self._finish_following()

    def renew(self, word_list: str, amendment: Amendment, following: Set[str]) -> None:
        """Carry a change to a list on to the days that came from it, and to all if it is the calendar's."""
        is_its_own = word_list == self.calendar.word_list
        if self.game.picks_its_days(self.connection):
            days = self.days().by_date
            concerned = {when: day for when, day in days.items() if is_its_own or day.word_list == word_list}
            for rules in sorted({day.rules for day in concerned.values()}):
                alike = Days(self.today, {when: day for when, day in concerned.items() if day.rules == rules})
                setter = self.setter(word_list, rules)
                self.apply(decisions.renew(alike, setter, self.game.amended, amendment, following))
        if is_its_own:
            self._finish_following()

    def give_levels(self) -> None:
        """Work out the levels of the days that a migration has brought."""
        lacking = {when: day for when, day in self.days().by_date.items() if day.level is None}
        self.complete({when: self._with_level(day) for when, day in lacking.items()})

    def complete(self, days: dict[date, Day]) -> None:
        """Store what an older format left out of these days. That is no change to them."""
        rows.save_days(self.connection, self.calendar, days)

    def _finish_following(self) -> None:
        """Check the days against the hidden words if those are new, and note what the days have seen."""
        hidden = self._hidden_words()
        if self.game.picks_its_days(self.connection) and not self.calendar.has_checked(hidden):
            self.apply(decisions.rid_of_hidden(self.days(), self.setter(), self.game.amended, hidden))
        digest = stored_words.require(self.connection, self.calendar.word_list).digest
        self.calendar = rows.update_calendar(
            self.connection,
            self.calendar,
            followed_digest=f"{digest} {digest_of(hidden)}",
            followed_on=self.today,
        )

    def _hidden_words(self) -> frozenset[str]:
        return Vocabulary(self.connection, self.calendar.word_list).hidden

    def _with_level(self, day: Day) -> Day:
        if day.level:
            return day
        lists = (day.word_list, self.calendar.word_list)
        frequencies = stored_words.frequencies_among(self.connection, day.words, *lists)
        language = stored_words.language_of(self.connection, day.word_list or self.calendar.word_list)
        return replace(day, level=self.game.level(day, frequencies, language))


@contextmanager
def open_calendar(
    archive: Archive, run: Run, game: games.DailyGame, word_list: str | None = None, rules: str | None = None
) -> Iterator[CalendarWriter]:
    """Open the game's calendar, up to date with its list. The caller holds the lists' lock.

    If the game has none, it begins with this list and these rules.
    """
    with run.undone_on_error(), archive.writing() as connection:
        journal.hold(connection)
        calendar = calendars.of(connection, game)
        if not calendar.id:
            calendar = calendars.unstored(game, word_list or calendar.word_list, rules or calendar.rules)
        writer = CalendarWriter(connection, run, calendar)
        writer.follow()
        yield writer


def index_words(connection: Connection) -> None:
    """After a restore, give the views a row for each word of each day."""
    for calendar in queries.all_calendars(connection):
        rows.save_words(connection, calendar, queries.days(connection, calendar))
