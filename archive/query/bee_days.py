"""Questions about days of the Bee: our own, and the real game's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import ColumnElement, Connection, Table, exists, func, select, union

from archive.bee import Answer, Puzzle, rules_named, solve
from archive.bee.history import REAL_RULES, RealDay
from archive.bee.judging import review
from archive.calendar.days import Entry
from archive.dates import as_day
from archive.db.bee_days import (
    Series,
    bee_day_answers,
    bee_days,
    bee_history,
    bee_history_answers,
    bee_vetoes,
)
from archive.db.calendars import day_changes
from archive.errors import InputError, MissingError
from archive.levels import ANY
from archive.query import calendars, words
from archive.words.blocklist import blocked_words

_day, _answer = bee_days.c, bee_day_answers.c
_has_answers = exists().where(*(_answer[name] == _day[name] for name in ("word_list", "rules", "day")))


@dataclass(frozen=True)
class Day:
    day: date
    name: str
    answer_count: int
    points: int
    is_set_by_hand: bool
    weekday: int = 0
    """1 is Monday."""
    pangrams: Sequence[str] = ()
    level: str = ANY
    familiar_share: float | None = None
    rare_words: Sequence[str] = ()


def today(connection: Connection, series: Series, now: datetime) -> date:
    """The last day of the series that has come."""
    return calendars.today(connection, "bee", now)


def published(connection: Connection, series: Series, now: datetime) -> dict[date, str]:
    """The names of the days that have come and can be played, oldest first."""
    query = select(_day.day, _day.name).where(series.within(bee_days), _has_answers).order_by(_day.day)
    return dict(connection.execute(query.where(_day.day <= today(connection, series, now))).all())


def answerless(connection: Connection, series: Series) -> list[date]:
    """The days that cannot be played. Mostly their list was removed before days kept their own answers."""
    return sorted(connection.scalars(select(_day.day).where(series.within(bee_days), ~_has_answers)))


def ever_stored(connection: Connection) -> set[tuple[date, str]]:
    """The day and the name of each puzzle of any series, and of each that is only on record."""
    change = day_changes.c
    on_record = select(change.day, change.old_name).where(change.puzzle == "bee")
    return {(day, name) for day, name in connection.execute(union(select(_day.day, _day.name), on_record))}


def series_of(connection: Connection, word_list: str | None = None) -> list[Series]:
    """Those of one list, or all."""
    rows = connection.execute(
        select(_day.word_list, _day.rules).distinct().order_by(_day.word_list, _day.rules)
    )
    return [Series(*row) for row in rows if word_list in (None, row.word_list)]


def days(connection: Connection, series: Series, first: date = date.min, last: date = date.max) -> list[Day]:
    """The stored days as an editor reviews them, oldest first."""
    found, stored = entries(connection, series, first, last), words.find(connection, series.word_list)
    frequencies = words.frequencies(connection, stored) if stored and found else {}
    reviewed = []
    for day, entry in found.items():
        puzzle = solve(entry.name, entry.words, series.rules)
        totals = (puzzle.answer_count, puzzle.points, entry.is_set_by_hand, day.isoweekday())
        reviewed.append(Day(day, entry.name, *totals, **vars(review(puzzle, frequencies))))
    return reviewed


def entries(connection: Connection, series: Series, first: date, last: date) -> dict[date, Entry]:
    joined = words_by_day(connection, series, first, last)
    query = select(bee_days).where(series.within(bee_days), _day.day.between(first, last)).order_by(_day.day)
    return {
        row.day: Entry(row.name, tuple(joined.get(row.day, "").split()), row.wishes, row.is_set_by_hand)
        for row in connection.execute(query)
    }


def puzzles(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> dict[date, Puzzle]:
    """The stored days that can be played, with their own answers, oldest first."""
    series = Series(*series)
    first, last = (day if day in (date.min, date.max) else as_day(day) for day in (first, last))
    if first > last:
        raise InputError(f"The first day, {first}, is after the last, {last}.")
    found = _puzzles(connection, bee_days, bee_day_answers, first, last, series)
    if not found and not series_of(connection, series.word_list):
        words.require(connection, series.word_list)
    return {day: puzzle for day, puzzle in found.items() if puzzle.answers}


def days_of_word(connection: Connection, series: Series, word: str) -> list[date]:
    query = select(_answer.day).where(series.within(bee_day_answers), _answer.word == word)
    return sorted(connection.scalars(query))


def vetoes(connection: Connection, series: Series) -> set[str]:
    return set(connection.scalars(select(bee_vetoes.c.letters).where(series.within(bee_vetoes))))


def words_by_day(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> dict[date, str]:
    """Each day's answers, sorted and joined."""
    query = select(_answer.day, func.aggregate_strings(_answer.word, " ")).group_by(_answer.day)
    rows = connection.execute(query.where(series.within(bee_day_answers), _answer.day.between(first, last)))
    return {day: " ".join(sorted(joined.split())) for day, joined in rows}


def blocked_answers(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> dict[date, set[str]]:
    query = select(_answer.day, _answer.word).where(
        series.within(bee_day_answers), _answer.day.between(first, last)
    )
    found = defaultdict(set)
    blocked = blocked_words(words.language_of(connection, series.word_list))
    for day, word in connection.execute(query.where(_answer.word.in_(blocked))):
        found[day].add(word)
    return dict(found)


def real_day(connection: Connection, day: date | None = None) -> tuple[date, Puzzle]:
    """The real puzzle of a day, or the latest."""
    day = day or connection.scalar(select(func.max(bee_history.c.day)))
    found = real_puzzles(connection, day, day) if day else {}
    if day not in found or day is None:
        which = f"no real Bee for {day}" if day else "no real Bee days"
        raise MissingError(f"The archive has {which}. Import them: puzzle-archive bee import PATH")
    return day, found[day]


def real_puzzles(connection: Connection, first: date = date.min, last: date = date.max) -> dict[date, Puzzle]:
    return _puzzles(connection, bee_history, bee_history_answers, first, last)


def real_days(connection: Connection, first: date | None = None, last: date | None = None) -> list[RealDay]:
    """Oldest first, and at least one."""
    day, answer = bee_history.c, bee_history_answers.c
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


def _puzzles(
    connection: Connection,
    names: Table,
    answers: Table,
    first: date,
    last: date,
    series: Series | None = None,
) -> dict[date, Puzzle]:
    def chosen(table: Table) -> list[ColumnElement[bool]]:
        return [table.c.day.between(first, last), *([series.within(table)] if series else [])]

    by_day, rules = defaultdict(list), rules_named(series.rules) if series else REAL_RULES
    query = select(*answers.c["day", "word", "points", "is_pangram"]).where(*chosen(answers))
    for day, *answer in connection.execute(query.order_by(answers.c.day, answers.c.word)):
        by_day[day].append(Answer(*answer))
    rows = connection.execute(select(names.c.day, names.c.name).where(*chosen(names)).order_by(names.c.day))
    return {day: Puzzle.with_answers(name, rules, by_day[day]) for day, name in rows}
