"""Questions about days of the Bee: our own, and the real game's."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from archive import games
from archive.bee import Answer, Puzzle, rules_named, solve
from archive.bee.history import REAL_RULES, RealDay
from archive.bee.history_tables import bee_history, bee_history_answers
from archive.bee.tables import bee_day_answers
from archive.dates import as_day
from archive.days import calendars, queries
from archive.days.values import Day
from archive.errors import InputError, MissingError


class Series(NamedTuple):
    """It chooses days by the list of their calendar, and by their rules."""

    word_list: str
    rules: str


def puzzles(
    connection: Connection, series: tuple[str, str], first: date = date.min, last: date = date.max
) -> dict[date, Puzzle]:
    """Give the stored days with their own answers, the oldest first."""
    first, last = (day if day in (date.min, date.max) else as_day(day) for day in (first, last))
    if first > last:
        raise InputError(f"The first day, {first}, is after the last, {last}.")
    found = _days(connection, Series(*series), first, last)
    return {when: solve(day.puzzle, day.words, day.rules) for when, day in found.items()}


def daily_picks(connection: Connection, word_list: str, rules: str = "online") -> dict[date, str]:
    """Give the name of each day's puzzle, the oldest first."""
    return {when: day.puzzle for when, day in _days(connection, Series(word_list, rules)).items()}


def _days(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> dict[date, Day]:
    rules_named(series.rules)
    calendar = calendars.required(connection, games.daily("bee"), *series)
    found = queries.days(connection, calendar, first, last)
    return {when: day for when, day in found.items() if day.rules == series.rules}


def days_of_word(connection: Connection, series: Series, word: str) -> list[date]:
    return sorted(connection.scalars(select(bee_day_answers.c.day).filter_by(word=word, **series._asdict())))


def real_day(connection: Connection, day: date | None = None) -> tuple[date, Puzzle]:
    """The real puzzle of a day, or the latest."""
    day = day or connection.scalar(select(func.max(bee_history.c.day)))
    found = real_puzzles(connection, day, day) if day else {}
    if day not in found or day is None:
        which = f"no real Bee for {day}" if day else "no real Bee days"
        raise MissingError(f"The archive has {which}. Import them: puzzle-archive bee import PATH")
    return day, found[day]


def real_puzzles(connection: Connection, first: date = date.min, last: date = date.max) -> dict[date, Puzzle]:
    day = bee_history.c
    answer = bee_history_answers.c
    by_day = defaultdict(list)
    answers = (
        select(bee_history_answers).where(answer.day.between(first, last)).order_by(answer.day, answer.word)
    )
    for when, *columns in connection.execute(answers):
        by_day[when].append(Answer(*columns))
    names = connection.execute(
        select(day.day, day.name).where(day.day.between(first, last)).order_by(day.day)
    )
    return {when: Puzzle.with_answers(name, REAL_RULES, by_day[when]) for when, name in names}


def real_days(connection: Connection, first: date | None = None, last: date | None = None) -> list[RealDay]:
    """Oldest first, and at least one."""
    day = bee_history.c
    answer = bee_history_answers.c
    query = select(day.name, func.aggregate_strings(answer.word, " ")).join(
        bee_history_answers, answer.day == day.day
    )
    query = (
        query.where(day.day.between(first or date.min, last or date.max)).group_by(day.day).order_by(day.day)
    )
    found = [RealDay(name, set(joined.split())) for name, joined in connection.execute(query)]
    if not found:
        when = " in that time" if first or last else ""
        raise MissingError(
            f"The archive has no real Bee days{when}. Import them: puzzle-archive bee import PATH"
        )
    return found


def real_names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(bee_history.c.name)))


def real_day_count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(bee_history)).scalar_one()


def real_days_of_puzzle(connection: Connection, name: str) -> list[date]:
    return sorted(connection.scalars(select(bee_history.c.day).where(bee_history.c.name == name)))


def real_days_of_word(connection: Connection, word: str) -> list[date]:
    answer = bee_history_answers.c
    return sorted(connection.scalars(select(answer.day).where(answer.word == word)))
