"""The editor's work on the Bee's days: plan, set, veto and remove."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from archive.bee import STANDARD_SIZE, Puzzle, puzzle_name
from archive.bee.picking import Wishes
from archive.calendar import decisions
from archive.calendar.days import Calendar, Decision, Entry
from archive.db import Archive, calendars
from archive.db.bee_days import Series, save_vetoes
from archive.db.calendars import Key
from archive.errors import InputError, MissingError
from archive.formatting import plural
from archive.levels import checked_level
from archive.query import bee, words
from archive.query import bee_days as query
from jobs.bee.build import JOB, ensure_built
from jobs.bee.calendar import BeeCalendar
from jobs.bee.series import series_named
from jobs.calendar.keeper import check_day_count, chosen_level, keeping
from jobs.runtime import clock
from jobs.runtime.runs import exclusive, recorded
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure


def plan(
    archive: Archive,
    choice: Choice,
    rules: str,
    first: date | None,
    day_count: int,
    wishes: Wishes,
    seed: str,
) -> list[query.Day]:
    """Pick the days that have no puzzle yet: all of them, or none. Returns the stored and the new."""
    check_day_count(day_count)  # before the puzzles are built
    with _editing(archive, choice, [rules]) as keeper:
        days, keeper.seed = keeper.span(first, day_count), seed
        level = chosen_level(keeper.connection, wishes.level)
        decision = keeper.whole(_plan(keeper, days, replace(wishes, level=level)))
        if kept := len(days) - len(decision.changes):
            keeper.run.tell(
                f"{plural(kept, 'day')} had a puzzle already. Planned days stay as they are. "
                "To change one: puzzle-archive bee veto DATE"
            )
        return query.days(keeper.connection, keeper.series, days[0], days[-1])


def published(archive: Archive, word_list: str | None, rules: str, day: date | None) -> Puzzle | None:
    """A day that has come needs no list, which may be gone."""
    with archive.reading() as connection:
        series = Series(word_list or words.default_name(connection), rules)
        today = query.today(connection, series, clock.now())
        day = day or today
        is_published = day <= today and series in query.series_of(connection)
        return query.puzzles(connection, series, day, day).get(day) if is_published else None


def daily(archive: Archive, choice: Choice, rules: str, day: date | None, level: str | None) -> Puzzle:
    with _editing(archive, choice, [rules]) as keeper:
        day = day or keeper.today
        keeper.whole(_plan(keeper, [day], Wishes(level and checked_level(level))))
        return _puzzle(keeper, day)


def catch_up(archive: Archive, choice: Choice, rules: str | None, day_count: int) -> None:
    """The scheduled job: the list's puzzles, and as many of the coming days as can be filled."""
    with _editing(archive, choice, [rules or "online"]) as keeper:
        calendars.mark_scheduled(keeper.connection, keeper.key)
        keeper.warn_if_short(_plan(keeper, keeper.span(None, day_count), Wishes()))


def set_day(
    archive: Archive, choice: Choice, rules: str, day: date, letters: str, *, replaces_day: bool = False
) -> Puzzle:
    with _editing(archive, choice, [rules]) as keeper:
        recipe = keeper.word_list.recipe
        puzzle = keeper.judge.solve(recipe.parse(puzzle_name(recipe.fold(letters), STANDARD_SIZE)))
        if puzzle.faults:
            raise InputError(f"{puzzle.name} is not a valid puzzle: {'; '.join(puzzle.faults)}.")
        day_of = {name: taken for taken, name in bee.daily_picks(keeper.connection, *keeper.series).items()}
        if day_of.get(puzzle.name, day) != day:
            raise InputError(
                f"{puzzle.name} is the Bee of {day_of[puzzle.name]} already. Choose other letters."
            )
        if puzzle.name in day_of and day <= keeper.today and not replaces_day:
            return _puzzle(keeper, day)
        entry = Entry(puzzle.name, tuple(answer.word for answer in puzzle.answers), is_set_by_hand=True)
        keeper.apply(decisions.put(keeper.calendar(day, day), {day: entry}, replaces_day=replaces_day))
        if blocked := keeper.judge.blocked(entry.words):
            keeper.run.tell(
                f"WARNING: it accepts {plural(len(blocked), 'blocked word')}: {', '.join(blocked)}."
            )
        return puzzle


def veto(
    archive: Archive,
    choice: Choice,
    rules: str,
    days: Sequence[date],
    level: str | None,
    *,
    replaces_day: bool,
) -> list[Puzzle]:
    """Coming days that were picked with the same letters go too."""
    with _editing(archive, choice, [rules]) as keeper:
        stored = dict(_with_days(keeper, days, date.max).days)
        for day in days if level else ():
            wishes = replace(Wishes.parse(stored[day].wishes), level=checked_level(str(level)))
            stored[day] = replace(stored[day], wishes=str(wishes))
        vetoed = {"".join(sorted(stored[day].name)) for day in days}
        save_vetoes(keeper.connection, keeper.series, vetoed)
        keeper.run.note(f"The letters {', '.join(sorted(vetoed))} will not be picked again.")
        alike = [
            day
            for day, entry in stored.items()
            if day > keeper.today and not entry.is_set_by_hand and "".join(sorted(entry.name)) in vetoed
        ]
        calendar = Calendar(keeper.today, stored)
        decision = decisions.veto(calendar, keeper, sorted({*days, *alike}), replaces_day=replaces_day)
        keeper.apply(keeper.whole(decision))
        return [_puzzle(keeper, day) for day in days]


def remove(archive: Archive, word_list: str | None, rules: str, day: date, *, replaces_day: bool) -> None:
    """It needs no list, since days outlive theirs."""
    with archive.reading() as connection:
        key = Key(JOB, *series_named(connection, word_list, rules))
    with (
        recorded(archive, JOB) as run,
        exclusive(archive, LOCK),
        keeping(archive, run, BeeCalendar, key) as keeper,
    ):
        keeper.apply(decisions.remove(_with_days(keeper, [day], day), day, replaces_day=replaces_day))


@contextmanager
def _editing(archive: Archive, choice: Choice, rules: Sequence[str]) -> Iterator[BeeCalendar]:
    """All these rules' puzzles are built, and the calendar is the first one's."""
    with recorded(archive, JOB) as run, exclusive(archive, LOCK):
        key = Key(JOB, ensure(archive, run, choice), rules[0])
        ensure_built(archive, run, key.word_list, rules)
        with keeping(archive, run, BeeCalendar, key) as keeper:
            yield keeper


def _with_days(keeper: BeeCalendar, days: Sequence[date], last: date) -> Calendar:
    calendar = keeper.calendar(min(keeper.today, *days), last)
    if missing := [day for day in days if day not in calendar.days]:
        raise MissingError(
            f"There is no Bee for {missing[0]}. To plan it: puzzle-archive bee plan --from {missing[0]}"
        )
    return calendar


def _puzzle(keeper: BeeCalendar, day: date) -> Puzzle:
    for puzzle in query.puzzles(keeper.connection, keeper.series, day, day).values():
        return puzzle
    raise MissingError(
        f"The Bee of {day} has no answers. To pick another: puzzle-archive bee veto {day} --replace"
    )


def _plan(keeper: BeeCalendar, days: Sequence[date], wishes: Wishes) -> Decision:
    return keeper.apply(decisions.plan(keeper.calendar(days[0], days[-1]), keeper, days, str(wishes)))
