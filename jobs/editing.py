"""An editor does this to any game's days: plan, set, veto, remove, move, reword and undo."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import Connection

from archive import stored_words
from archive.days import calendars, decisions, editions, queries
from archive.days.setter import AskedTheme, Setter
from archive.days.values import Day, Days, Decision, Edition, Reason, Theme, Wishes, version_of
from archive.db import Archive, journal
from archive.errors import InputError, LimitError, MissingError, StaleError
from archive.games import DailyGame
from archive.levels import checked_level
from jobs import lists
from jobs.days import retired
from jobs.days.notices import kept_notice
from jobs.days.writer import CalendarWriter, open_calendar
from jobs.games import job_of
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.runtime.runs import exclusive, recorded
from jobs.words.resolve import Choice, calendar_named, resolve
from jobs.words.store import LOCK, ensure

MOST_DAYS = 3660
NO_THEME = "none"


@dataclass(frozen=True)
class Request:
    """A command names a game, and perhaps other words or rules than its calendar has."""

    game: DailyGame
    word_list: str | None = None
    """It is `--words` as it was typed."""
    rules: str | None = None
    replaces_list: bool = False
    first_list: str | None = None
    """A calendar begins with this list, if none was typed. None is the default list."""
    seen: Mapping[date, str] = field(default_factory=dict)
    """It is refused unless these days still have these versions."""


class IfTaken(Enum):
    """A plan does this about a day that has a puzzle."""

    KEEP = auto()
    REFUSE = auto()
    """It is refused, unless a seed gives it the same puzzle again."""
    REPLACE = auto()


@dataclass(frozen=True)
class Planning:
    first: date | None = None
    """None is today."""
    day_count: int = 1
    wishes: Wishes = field(default_factory=Wishes)
    """The game's own are as the editor gave them."""
    seed: str | None = None
    if_taken: IfTaken = IfTaken.KEEP
    may_fall_short: bool = False
    """If the list runs out, the days that could be picked are then stored all the same."""
    points_the_calendar: bool = True
    """The calendar then goes on with the request's list and rules."""
    theme: AskedTheme | None = None


class Planned(NamedTuple):
    editions: list[Edition]
    """These are all the days that were asked for and that now have a puzzle."""
    picked: list[date]


class Bench(NamedTuple):
    """It is an open calendar, with the list and the rules that a command works from."""

    writer: CalendarWriter
    word_list: str
    rules: str

    def setter(self, seed: str | None = None, freed: Collection[date] = ()) -> Setter:
        return self.writer.setter(self.word_list, self.rules, seed, freed)


def plan(archive: Archive, request: Request, planning: Planning) -> Planned:
    """This is the one planner. Commands, rounds and Python all pick new days through it."""
    check_day_count(planning.day_count)
    with _with_a_list(archive, request, picks=True) as bench:
        writer = bench.writer
        if planning.points_the_calendar:
            writer.point_to(bench.word_list, bench.rules)
            writer.follow()
        first = planning.first or writer.today
        dates = [first + timedelta(days) for days in range(planning.day_count)]
        decision = writer.apply(_picks(bench, dates, planning))
        found = editions.for_readers(writer.connection, writer.calendar, dates[0], dates[-1])
        return Planned(found, [change.when for change in decision.changes])


def set_day(archive: Archive, request: Request, when: date, typed: str, *, replaces_day: bool) -> Edition:
    with _with_a_list(archive, request) as bench:
        writer = bench.writer
        day = bench.setter().set_by_hand(typed)
        _refuse_a_repeat(writer, day, [when])
        days = writer.days(when, when)
        old = days.by_date.get(when)
        is_the_same = old is not None and (old.puzzle, old.content) == (day.puzzle, day.content)
        is_published_so = is_the_same and when <= writer.today
        if replaces_day or not is_published_so:
            writer.apply(decisions.put(days, {when: day}, Reason.SET, replaces_day=replaces_day))
        edition = _edition(writer, when)
        if edition.kept:
            writer.run.tell(kept_notice(request.game, when, edition.kept))
        return edition


def veto(
    archive: Archive,
    request: Request,
    dates: Sequence[date],
    level: str | None,
    theme: AskedTheme | None,
    *,
    replaces_day: bool,
) -> list[Edition]:
    """Coming picks that are like a vetoed one go too."""
    with _with_a_list(archive, request, picks=True) as bench:
        writer = bench.writer
        days = _days_from(writer, min(writer.today, *dates), required=dates)
        vetoed = writer.veto(days.by_date[when].puzzle for when in dates)
        wishes = {
            when: day.wishes
            for when, day in days.by_date.items()
            if decisions.is_a_coming_pick(days, when) and request.game.likeness(day.puzzle) in vetoed
        }
        setter = bench.setter()
        asked: dict[str, Any] = {"level": checked_level(level)} if level else {}
        if theme:
            asked["theme"] = _read(theme, setter)
        wishes |= {when: replace(days.by_date[when].wishes, **asked) for when in dates}
        decision = decisions.veto(days, setter, wishes, replaces_day=replaces_day)
        if decision.unfilled:
            raise MissingError(_none_left(setter, decision))
        writer.apply(decision)
        return [_edition(writer, when) for when in dates]


def remove(archive: Archive, request: Request, when: date, *, replaces_day: bool) -> None:
    with _without_a_list(archive, request, when) as writer:
        days = _days_from(writer, when, required=[when])
        writer.apply(decisions.put(days, {when: None}, Reason.REMOVED, replaces_day=replaces_day))


def move(archive: Archive, request: Request, when: date, new_date: date, *, replaces_day: bool) -> None:
    with _without_a_list(archive, request, when) as writer:
        days = _days_from(writer, min(when, new_date), required=[when])
        writer.apply(decisions.move(days, when, new_date, replaces_day=replaces_day))


def reword(
    archive: Archive,
    request: Request,
    when: date,
    entry: str,
    text: str,
    *,
    keeps_clue: bool,
    replaces_day: bool,
) -> None:
    with _without_a_list(archive, request, when) as writer:
        days = _days_from(writer, when, required=[when])
        setter = writer.setter()
        day = setter.reworded(days.by_date[when], entry, text)
        writer.apply(decisions.put(days, {when: day}, Reason.REWORDED, replaces_day=replaces_day))
        if keeps_clue:
            setter.keep_clue(day, entry)
            journal.add(writer.connection, clock.now(), f"Kept a clue of {when}.", text)


def undo(archive: Archive, request: Request, when: date) -> None:
    """Take back the editor's latest change to a coming day. A move is taken back on both of its days."""
    with _without_a_list(archive, request, when) as writer:
        latest = queries.undo_of(writer.connection, writer.calendar, when)
        dates = [when, latest.partner] if latest and latest.partner else [when]
        if latest is None or min(dates) <= writer.today:
            raise MissingError(
                f"The {writer.game.noun} of {when} has no change to undo. "
                "Only your latest change to a coming day can be undone."
            )
        undos = {one: queries.undo_of(writer.connection, writer.calendar, one) for one in dates}
        restored = {one: _as_of_now(writer, old and old.before) for one, old in undos.items()}
        for day in filter(None, restored.values()):
            _refuse_a_repeat(writer, day, dates)
        if latest.reason == Reason.VETOED and latest.before:
            writer.lift_veto(latest.before.puzzle)
        writer.apply(decisions.put(writer.days(min(dates)), restored, Reason.UNDONE, replaces_day=False))


def _as_of_now(writer: CalendarWriter, day: Day | None) -> Day | None:
    """Give a day that comes back the words that its list has now."""
    if day is None or not stored_words.find(writer.connection, day.word_list):
        return day
    setter = writer.setter(day.word_list, day.rules)
    renewed = setter.with_its_words(day)
    if renewed == day:
        return day
    if faults := setter.faults(day, renewed):
        raise InputError(f"The old {writer.game.noun} cannot come back, as it {' and '.join(faults)}.")
    return replace(renewed, level=None)


def _refuse_a_repeat(writer: CalendarWriter, day: Day, own_dates: Collection[date]) -> None:
    for other, puzzle in queries.puzzles(writer.connection, writer.calendar).items():
        if puzzle == day.puzzle and other not in own_dates:
            label = writer.game.label(puzzle)
            raise InputError(f"{label} is the {writer.game.noun} of {other} already. Choose another.")


def _refuse_if_stale(writer: CalendarWriter, request: Request) -> None:
    for when, version in request.seen.items():
        if version_of(writer.days(when, when).by_date.get(when)) != version:
            raise StaleError(
                f"The {writer.game.noun} of {when} has changed since you saw it. Look at it again."
            )


def check_day_count(day_count: int) -> None:
    if not 1 <= day_count <= MOST_DAYS:
        raise LimitError(f"From 1 to {MOST_DAYS:,} days can be planned at once.")


def _picks(bench: Bench, dates: Sequence[date], planning: Planning) -> Decision:
    writer = bench.writer
    days = writer.days(dates[0], dates[-1])
    picks_again = planning.if_taken is not IfTaken.KEEP
    setter = bench.setter(planning.seed, freed=set(days.by_date) if picks_again else ())
    wishes = planning.wishes
    if wishes.own:
        wishes = replace(wishes, own=setter.read_wishes(wishes.own))
    if planning.theme:
        wishes = replace(wishes, theme=_read(planning.theme, setter))
    decision = decisions.plan(days, setter, _counted(dates), wishes, picks_again=picks_again)
    replaced = [change.when for change in decision.changes if change.before]
    if replaced and planning.if_taken is IfTaken.REFUSE:
        raise InputError(f"{replaced[0]} already has a {writer.game.noun}. Start later, or add --replace.")
    if decision.unfilled and not planning.may_fall_short:
        raise MissingError(_none_left(setter, decision))
    if decision.unfilled:
        writer.run.tell(_none_left(setter, decision))
    return decision


def _read(asked: AskedTheme, setter: Setter) -> Theme | None:
    return None if asked.name == NO_THEME else setter.read_theme(asked)


def _counted(dates: Sequence[date]) -> Iterator[date]:
    with progress("Picking", len(dates)) as advance:
        for when in dates:
            yield when
            advance()


def _none_left(setter: Setter, decision: Decision) -> str:
    material = setter.material
    return (
        f"{material.list_name} has no {material.rules or 'new'} puzzle left to pick for "
        f"{decision.unfilled[0]}. {setter.remedy()}"
    )


@contextmanager
def _with_a_list(archive: Archive, request: Request, *, picks: bool = False) -> Iterator[Bench]:
    game = request.game
    job = job_of(game.name)
    calendars.check_rules(game, request.rules)
    with archive.reading() as connection:
        if picks:
            job.check_that_it_picks(connection)  # before any download
        choice = _choice(connection, request)
        rules = request.rules or calendars.of(connection, game).rules
        retired.refuse_to_change(connection, game, resolve(connection, choice).name, rules)
    with lists.using(archive, choice), recorded(archive, game.name) as run, exclusive(archive, LOCK):
        word_list = ensure(archive, run, choice)
        job.prepare(archive, run, word_list, rules)
        with open_calendar(archive, run, game, word_list, rules) as writer:
            if picks:
                job.check_that_it_picks(writer.connection)
            _refuse_if_stale(writer, request)
            yield Bench(writer, word_list, rules)


def _choice(connection: Connection, request: Request) -> Choice:
    """Without `--words`, a calendar that has begun goes on with its own list."""
    calendar = calendars.of(connection, request.game)
    is_stored = calendar.id and stored_words.find(connection, calendar.word_list)
    own = calendar.word_list if is_stored or queries.has_days(connection, calendar) else request.first_list
    choice = job_of(request.game.name).list_for(request.word_list or own)
    return replace(choice, replaces_list=request.replaces_list)


@contextmanager
def _without_a_list(archive: Archive, request: Request, when: date) -> Iterator[CalendarWriter]:
    """Days outlive their list."""
    game = request.game
    with recorded(archive, game.name) as run, exclusive(archive, LOCK):
        with archive.reading() as connection:
            named = calendar_named(connection, game, request.word_list, request.rules)
            retired.refuse_to_change(connection, game, named.word_list, named.rules)
            if not named.id or named.is_retired:
                raise calendars.missing(connection, game, when)
        with open_calendar(archive, run, game) as writer:
            _refuse_if_stale(writer, request)
            yield writer


def _days_from(writer: CalendarWriter, first: date, required: Sequence[date]) -> Days:
    days = writer.days(first)
    for when in required:
        if when not in days.by_date:
            raise calendars.missing(writer.connection, writer.game, when)
    return days


def _edition(writer: CalendarWriter, when: date) -> Edition:
    return editions.for_readers(writer.connection, writer.calendar, when, when)[0]
