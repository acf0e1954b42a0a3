"""The editor's work on the days: plan, set and veto."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from sqlalchemy import Connection

from archive.bee import RULES, STANDARD_SIZE, Puzzle, puzzle_name
from archive.bee.picking import Standard, standards
from archive.db import Archive
from archive.db.bee_days import Series, save_days, save_vetoes
from archive.errors import InputError, LimitError, MissingError
from archive.formatting import plural
from archive.query import bee, words
from archive.query import bee_days as query
from jobs.bee import calendar
from jobs.bee.build import JOB, ensure_built
from jobs.runtime import clock
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure

MOST_DAYS = 3660


def plan(
    archive: Archive,
    choice: Choice,
    rules: str = "online",
    first: date | None = None,
    day_count: int = 7,
    by_standard: Sequence[Standard] = tuple(standards()),
    seed: str = "",
    *,
    is_dry_run: bool = False,
) -> list[query.Day]:
    """Pick the days that have no puzzle yet: all of them, or none. Returns the stored and the new."""
    with _editing(archive, choice, [rules]) as (connection, run, series):
        days = _span(first or clock.local_today(), day_count)
        if not is_dry_run:
            _renew_if_blocked(connection, run, series)
        stored = {day.day: day for day in query.days(connection, series, days[0], days[-1])}
        empty = [day for day in days if day not in stored]
        picks = calendar.pick(connection, run, series, empty, by_standard, seed)
        if len(picks) < len(empty):
            raise _none_left(series, empty[len(picks)])
        if not is_dry_run:
            _save(connection, run, series, picks)
    new = {day: query.Day(day, p.name, p.answer_count, p.points, False) for day, p in picks.items()}
    return [(stored.get(day) or new[day]) for day in days]


def daily(archive: Archive, choice: Choice, rules: str, day: date) -> Puzzle:
    with _editing(archive, choice, [rules]) as (connection, run, series):
        if _fill(connection, run, series, [day]):
            raise _none_left(series, day)
        return query.puzzles(connection, series, day, day)[day]


def catch_up(archive: Archive, choice: Choice, rules: str | None, day_count: int) -> None:
    """The scheduled job: the list's puzzles, and as many of the coming days as can be filled."""
    with _editing(archive, choice, [rules] if rules else list(RULES)) as (connection, run, series):
        if empty := _fill(connection, run, series, _span(clock.local_today(), day_count)):
            run.tell(str(_none_left(series, empty[0])))


def set_day(
    archive: Archive, choice: Choice, rules: str, day: date, letters: str, *, replaces_day: bool = False
) -> Puzzle:
    with _editing(archive, choice, [rules]) as (connection, run, series):
        alphabet = words.require(connection, series.word_list).recipe.alphabet
        puzzle = bee.show(connection, puzzle_name(alphabet.lower(letters), STANDARD_SIZE), *series)
        if puzzle.faults:
            raise InputError(f"{puzzle.name} is not a valid puzzle: {'; '.join(puzzle.faults)}.")
        picks = bee.daily_picks(connection, *series)
        if picks.get(day) == puzzle.name and day <= clock.local_today() and not replaces_day:
            return query.puzzles(connection, series, day, day)[day]
        calendar.refuse_if_published(picks.keys() & {day}, "There is a Bee for", replaces_day=replaces_day)
        for other in (other for other, name in picks.items() if name == puzzle.name and other != day):
            raise InputError(
                f"{puzzle.name} is the Bee of {other} already. Choose another centre or letters."
            )
        save_days(connection, series, {day: puzzle}, by_hand=[day])
        run.note(f"Set {puzzle.name} for {day}.")
        if blocked := calendar.blocked_in(puzzle):
            run.tell(f"WARNING: it accepts {plural(len(blocked), 'blocked word')}: {', '.join(blocked)}.")
        return puzzle


def veto(archive: Archive, choice: Choice, rules: str, day: date, *, replaces_day: bool = False) -> Puzzle:
    """Later days that were picked with the same letters go too."""
    with _editing(archive, choice, [rules]) as (connection, run, series):
        stored = {found.day: found for found in query.days(connection, series)}
        if day not in stored:
            raise MissingError(
                f"There is no Bee for {day} to veto. Plan it: puzzle-archive bee plan --from {day}"
            )
        calendar.refuse_if_published([day], "There is a Bee for", replaces_day=replaces_day)
        letters = sorted(stored[day].name)
        save_vetoes(connection, series, ["".join(letters)])
        later = (
            other for other in stored.values() if other.day > clock.local_today() and not other.is_set_by_hand
        )
        days = sorted({day, *(other.day for other in later if sorted(other.name) == letters)})
        picks = calendar.pick(connection, run, series, days)
        if len(picks) < len(days):
            raise _none_left(series, days[len(picks)])
        run.note(f"Vetoed the letters {''.join(letters)}.")
        _save(connection, run, series, picks)
        return picks[day]


@contextmanager
def _editing(
    archive: Archive, choice: Choice, rules: Sequence[str]
) -> Iterator[tuple[Connection, Run, Series]]:
    """All these rules' puzzles are built, and the series is the first one's."""
    with recorded(archive, JOB) as run, exclusive(archive, LOCK):
        series = Series(ensure(archive, run, choice), rules[0])
        ensure_built(archive, run, series.word_list, rules)
        with archive.writing() as connection:
            yield connection, run, series


def _fill(connection: Connection, run: Run, series: Series, days: Sequence[date]) -> list[date]:
    """Returns the days that stay empty."""
    _renew_if_blocked(connection, run, series)
    stored = {day.day for day in query.days(connection, series, days[0], days[-1])}
    empty = [day for day in days if day not in stored]
    picks = calendar.pick(connection, run, series, empty)
    _save(connection, run, series, picks)
    return empty[len(picks) :]


def _renew_if_blocked(connection: Connection, run: Run, series: Series) -> None:
    """An earlier release, or an earlier blocklist, may have picked such a day."""
    tomorrow = clock.local_today() + timedelta(1)
    blocked, later = (
        query.blocked_answers(connection, series, tomorrow),
        query.days(connection, series, tomorrow),
    )
    if any(day.day in blocked and not day.is_set_by_hand for day in later):
        calendar.renew(connection, run, series)


def _save(connection: Connection, run: Run, series: Series, picks: dict[date, Puzzle]) -> None:
    save_days(connection, series, picks)
    if len(picks) > 1:
        run.note(f"Picked {len(picks):,} days from {min(picks)} to {max(picks)}.")
    elif picks:
        run.note(f"Picked {picks[min(picks)].name} for {min(picks)}.")


def _span(first: date, day_count: int) -> list[date]:
    if not 1 <= day_count <= MOST_DAYS:
        raise LimitError(f"From 1 to {MOST_DAYS:,} days can be planned at once.")
    return [first + timedelta(days) for days in range(day_count)]


def _none_left(series: Series, day: date) -> MissingError:
    return MissingError(
        f"{series.word_list} has no {series.rules} puzzle left to pick for {day}. "
        "Use a larger list, fewer days or looser filters."
    )
