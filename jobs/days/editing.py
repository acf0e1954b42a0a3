"""The editor's work on any game's days: plan, set, veto, remove and move."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlalchemy import Connection

from archive.days import decisions, editions, queries, tables
from archive.days.editions import Edition, Review
from archive.days.values import Calendar, Days, Decision, Reason, Wishes
from archive.db import Archive
from archive.errors import InputError, LimitError, MissingError
from archive.formatting import plural
from archive.games import DailyGame
from archive.levels import checked_level
from jobs.days.desk import Desk, open_desk
from jobs.games import job_of
from jobs.runtime.progress import progress
from jobs.runtime.runs import exclusive, recorded
from jobs.words.resolve import Choice, calendar_named
from jobs.words.store import LOCK, ensure

MOST_DAYS = 3660


@dataclass(frozen=True)
class Which:
    """The calendar that a command is about, and the list that it works from."""

    game: DailyGame
    choice: Choice
    rules: str | None = None

    def calendar(self, connection: Connection) -> Calendar:
        return calendar_named(connection, self.game, self.choice.typed, self.rules)


def plan(
    archive: Archive, which: Which, first: date | None, day_count: int, wishes: Wishes, seed: str | None
) -> list[Review]:
    """Pick the days that have no puzzle yet: all of them, or none. Returns the stored and the new."""
    check_day_count(day_count)  # before anything is built
    with picking(archive, which) as desk:
        dates = span(first or desk.today, day_count)
        decision = whole(desk, fill(desk, dates, wishes, seed))
        if kept := len(dates) - len(decision.changes):
            desk.run.tell(
                f"{plural(kept, 'day')} had a puzzle already. Planned days stay as they are. "
                f"To change one: puzzle-archive {which.game.name} veto DATE"
            )
        return editions.reviews(
            desk.connection, editions.exact(desk.connection, desk.calendar, dates[0], dates[-1])
        )


def plan_one(archive: Archive, which: Which, when: date | None, level: str | None) -> Edition:
    with picking(archive, which) as desk:
        whole(desk, fill(desk, [when or desk.today], Wishes(level and checked_level(level))))
        return _edition(desk, when or desk.today)


def set_day(archive: Archive, which: Which, when: date, typed: str, *, replaces_day: bool) -> Edition:
    with _with_a_list(archive, which) as (desk, word_list):
        day, days = desk.setter(word_list).set_by_hand(typed), desk.days(when, when)
        for other, puzzle in queries.puzzles(desk.connection, desk.calendar).items():
            if puzzle == day.puzzle and other != when:
                raise InputError(f"{puzzle} is the {which.game.noun} of {other} already. Choose another.")
        old = days.by_date.get(when)
        is_so_already = old and (old.puzzle, old.content) == (day.puzzle, day.content) and when <= desk.today
        if replaces_day or not is_so_already:
            desk.apply(decisions.put(days, {when: day}, Reason.SET, replaces_day=replaces_day))
        return _edition(desk, when)


def veto(
    archive: Archive, which: Which, dates: Sequence[date], level: str | None, *, replaces_day: bool
) -> list[Edition]:
    """Coming picks that are like a vetoed one go too."""
    with _with_a_list(archive, which, picks=True) as (desk, word_list):
        days, likeness = _having(desk, dates), which.game.likeness
        vetoed = {likeness(days.by_date[when].puzzle) for when in dates}
        tables.save_vetoes(desk.connection, desk.calendar, vetoed)
        wishes = {
            when: day.wishes
            for when, day in days.by_date.items()
            if when in dates or (decisions.is_a_coming_pick(days, when) and likeness(day.puzzle) in vetoed)
        }
        if level:
            wishes |= {when: replace(wishes[when], level=checked_level(level)) for when in dates}
        desk.apply(
            whole(desk, decisions.veto(days, desk.setter(word_list), wishes, replaces_day=replaces_day))
        )
        return [_edition(desk, when) for when in dates]


def remove(archive: Archive, which: Which, when: date, *, replaces_day: bool) -> None:
    with _without_a_list(archive, which) as desk:
        desk.apply(
            decisions.put(_having(desk, [when]), {when: None}, Reason.REMOVED, replaces_day=replaces_day)
        )


def move(archive: Archive, which: Which, when: date, new_date: date, *, replaces_day: bool) -> None:
    with _without_a_list(archive, which) as desk:
        desk.apply(
            decisions.move(_having(desk, [when], since=new_date), when, new_date, replaces_day=replaces_day)
        )


@contextmanager
def picking(archive: Archive, which: Which) -> Iterator[Desk]:
    """A calendar that is to get new puzzles, and so now points to the chosen list."""
    with _with_a_list(archive, which, picks=True) as (desk, word_list):
        desk.point_to(word_list)
        desk.follow()
        yield desk


def fill(desk: Desk, dates: Sequence[date], wishes: Wishes, seed: str | None = None) -> Decision:
    """Pick as many of the empty ones as can be."""
    with progress("Picking", len(dates)) as advance:

        def counted() -> Iterator[date]:
            for when in dates:
                yield when
                advance()

        return desk.apply(
            decisions.plan(desk.days(dates[0], dates[-1]), desk.setter(seed=seed), counted(), wishes)
        )


def whole(desk: Desk, decision: Decision) -> Decision:
    if decision.unfilled:
        raise MissingError(none_left(desk, decision))
    return decision


def none_left(desk: Desk, decision: Decision) -> str:
    return (
        f"{desk.calendar.word_list} has no {desk.calendar.rules or 'new'} puzzle left to pick for "
        f"{decision.unfilled[0]}. {desk.setter().remedy()}"
    )


def span(first: date, day_count: int) -> list[date]:
    check_day_count(day_count)
    return [first + timedelta(days) for days in range(day_count)]


def check_day_count(day_count: int) -> None:
    if not 1 <= day_count <= MOST_DAYS:
        raise LimitError(f"From 1 to {MOST_DAYS:,} days can be planned at once.")


def refuse_to_mix(connection: Connection, calendar: Calendar, *, is_scraped: bool) -> None:
    if calendar.is_scraped != is_scraped and queries.has_days(connection, calendar):
        held, other = ("made", "scraped or typed") if is_scraped else ("the real game's", "made")
        raise InputError(
            f"This archive holds {held} boards. It takes no {other} ones, as a day would not tell which game "
            "it is from. Choose another --db."
        )


def make_it(desk: Desk, *, is_scraped: bool) -> None:
    """A calendar without days may become either kind."""
    refuse_to_mix(desk.connection, desk.calendar, is_scraped=is_scraped)
    if desk.calendar.is_scraped != is_scraped:
        desk.calendar = tables.update_calendar(desk.connection, desk.calendar, is_scraped=is_scraped)


@contextmanager
def _with_a_list(archive: Archive, which: Which, *, picks: bool = False) -> Iterator[tuple[Desk, str]]:
    game = which.game
    with recorded(archive, game.name) as run, exclusive(archive, LOCK):
        with archive.reading() as connection:
            calendar = queries.find(connection, game, rules=which.rules)
            if picks:
                refuse_to_mix(connection, calendar, is_scraped=False)  # before any download
        word_list = ensure(archive, run, which.choice)
        job_of(game.name).prepare(archive, run, word_list, calendar.rules)
        with open_desk(archive, run, game, word_list, which.rules) as desk:
            if picks:
                make_it(desk, is_scraped=False)
            yield desk, word_list


@contextmanager
def _without_a_list(archive: Archive, which: Which) -> Iterator[Desk]:
    """Days outlive their list."""
    with recorded(archive, which.game.name) as run, exclusive(archive, LOCK):
        with archive.reading() as connection:
            calendar = which.calendar(connection)
        with open_desk(archive, run, which.game, calendar.word_list, calendar.rules) as desk:
            yield desk


def _having(desk: Desk, dates: Sequence[date], since: date = date.max) -> Days:
    """These days, and all the coming ones."""
    days = desk.days(min(desk.today, since, *dates))
    for when in (when for when in dates if when not in days.by_date):
        raise queries.missing(desk.game, desk.calendar, when)
    return days


def _edition(desk: Desk, when: date) -> Edition:
    return editions.exact(desk.connection, desk.calendar, when, when)[0]
