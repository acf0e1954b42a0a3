"""Questions about days of the Bee: our own, and the real game's."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import ColumnElement, Connection, Table, func, select

from archive.bee import Answer, Puzzle, rules_named
from archive.bee.history import REAL_RULES, RealDay
from archive.db.bee_days import (
    Series,
    bee_day_answers,
    bee_days,
    bee_history,
    bee_history_answers,
    bee_vetoes,
)
from archive.errors import MissingError
from archive.words.blocklist import blocked_words

_day, _answer = bee_days.c, bee_day_answers.c


@dataclass(frozen=True)
class Day:
    day: date
    name: str
    answer_count: int
    points: int
    is_set_by_hand: bool


def today(connection: Connection, series: Series, now: datetime) -> date:
    """The last day of the series that has come."""
    return now.astimezone().date()


def series_of(connection: Connection, word_list: str | None = None) -> list[Series]:
    """Those of one list, or all."""
    rows = connection.execute(
        select(_day.word_list, _day.rules).distinct().order_by(_day.word_list, _day.rules)
    )
    return [Series(*row) for row in rows if word_list in (None, row.word_list)]


def days(connection: Connection, series: Series, first: date = date.min, last: date = date.max) -> list[Day]:
    sums = select(_answer.day, func.count(), func.sum(_answer.points)).group_by(_answer.day)
    rows = connection.execute(sums.where(series.within(bee_day_answers), _answer.day.between(first, last)))
    totals = {day: (count, points) for day, count, points in rows}
    query = select(bee_days).where(series.within(bee_days), _day.day.between(first, last)).order_by(_day.day)
    return [
        Day(row.day, row.name, *totals.get(row.day, (0, 0)), row.is_set_by_hand)
        for row in connection.execute(query)
    ]


def puzzles(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> dict[date, Puzzle]:
    """Stored days with their own answers, oldest first."""
    return _puzzles(connection, bee_days, bee_day_answers, first, last, series)


def vetoes(connection: Connection, series: Series) -> set[str]:
    return set(connection.scalars(select(bee_vetoes.c.letters).where(series.within(bee_vetoes))))


def words_used(connection: Connection, word_list: str) -> set[str]:
    return set(connection.scalars(select(_answer.word).where(_answer.word_list == word_list).distinct()))


def words_by_day(connection: Connection, series: Series) -> dict[date, str]:
    """Each day's answers, sorted and joined."""
    query = select(_answer.day, func.aggregate_strings(_answer.word, " ")).group_by(_answer.day)
    rows = connection.execute(query.where(series.within(bee_day_answers)))
    return {day: " ".join(sorted(words.split())) for day, words in rows}


def blocked_answers(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> dict[date, set[str]]:
    query = select(_answer.day, _answer.word).where(
        series.within(bee_day_answers), _answer.day.between(first, last)
    )
    found = defaultdict(set)
    for day, word in connection.execute(query.where(_answer.word.in_(blocked_words()))):
        found[day].add(word)
    return dict(found)


def problems(connection: Connection, today: date) -> Iterator[str]:
    """A day that was set by hand is not picked again when its list breaks it."""
    for row in connection.execute(
        select(bee_days).where(_day.is_set_by_hand, _day.day >= today).order_by(_day.day)
    ):
        [puzzle] = puzzles(connection, Series(row.word_list, row.rules), row.day, row.day).values()
        if puzzle.faults:
            yield (
                f"The Bee of {row.day} from {row.word_list}, {row.name}, was set by hand and is no "
                f"longer valid: {'; '.join(puzzle.faults)}. Use bee set or bee veto."
            )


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
    found = [RealDay(name, set(words.split())) for name, words in connection.execute(query)]
    if not found:
        when = " in that time" if first or last else ""
        raise MissingError(
            f"The archive has no real Bee days{when}. Import them: puzzle-archive bee import PATH"
        )
    return found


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
