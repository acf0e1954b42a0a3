"""Questions about stored Sanalouhos boards."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from archive.db.sanalouhos import (
    sanalouhos_attempts,
    sanalouhos_counts,
    sanalouhos_days,
    sanalouhos_solutions,
    sanalouhos_words,
)
from archive.db.words import word_lists
from archive.errors import MissingError
from archive.sanalouhos import MOST_STORED_SOLUTIONS, Counts, Placement, Solution
from archive.sanalouhos.hints import holds_all
from archive.sanalouhos.results import WaysLeft
from archive.words import WordList

_day, _counts, _solution = sanalouhos_days.c, sanalouhos_counts.c, sanalouhos_solutions.c
_COUNTS = [field.name for field in fields(Counts)]


@dataclass(frozen=True)
class Board:
    """A day's board. All from `word_list` on is None until it is solved."""

    day: date
    letters: str
    source: str
    is_confirmed: bool
    word_list: str | None
    word_list_digest: str | None
    stored_solution_count: int | None
    counts: Counts | None


@dataclass(frozen=True)
class Attempt:
    day: date
    source: str
    attempted_at: datetime
    outcome: str


def boards(connection: Connection, day: date | None = None) -> list[Board]:
    """Every board, oldest first, or only that of one day."""
    return _boards(connection) if day is None else _boards(connection, _day.day == day)


def outdated(connection: Connection) -> list[Board]:
    """The boards whose list has changed since they were solved."""
    digest = select(word_lists.c.digest).where(word_lists.c.name == _counts.word_list).scalar_subquery()
    return _boards(connection, _counts.word_list_digest != digest)


def _boards(connection: Connection, *conditions: ColumnElement[bool]) -> list[Board]:
    columns = [_day.day, _day.letters, _day.source, _day.is_confirmed]
    columns += [_counts.word_list, _counts.word_list_digest, _counts.stored_solution_count]
    query = select(*columns, *(_counts[name] for name in _COUNTS)).outerjoin(sanalouhos_counts)
    found = []
    for row in connection.execute(query.where(*conditions).order_by(_day.day)):
        counts = None if row.word_list is None else Counts(*row[len(columns) :])
        values: list[Any] = [*row[: len(columns)], counts]
        found.append(Board(*values))
    return found


def board(connection: Connection, day: date | None = None) -> Board:
    """The board of a day, or the latest one."""
    day = day or connection.scalar(select(func.max(_day.day)))
    if day is None:
        raise MissingError(
            "The archive has no Sanalouhos boards. Get today's: puzzle-archive sanalouhos fetch"
        )
    for found in boards(connection, day):
        return found
    raise MissingError(
        f"The archive has no board for {day}. Get it: puzzle-archive sanalouhos fetch --date {day}"
    )


def solutions(connection: Connection, day: date, limit: int = MOST_STORED_SOLUTIONS) -> list[Solution]:
    """The stored solutions, with the fewest words first."""
    query = select(_solution.words, _solution.paths).where(_solution.day == day).order_by(_solution.number)
    return [_parsed(*row) for row in connection.execute(query.limit(limit))]


def word_counts(connection: Connection, day: date) -> dict[str, int]:
    """Every word on the board, with the number of solutions that hold it."""
    word = sanalouhos_words.c
    query = select(word.word, word.solution_count).where(word.day == day).order_by(word.word)
    return {row.word: row.solution_count for row in connection.execute(query)}


def ways_left(connection: Connection, solved: Board, placed: Sequence[str]) -> WaysLeft:
    """The solutions that hold all the placed words. Exact even where not all solutions are stored."""
    total = solved.counts.solution_count if solved.counts else 0
    if not placed:
        return WaysLeft(total, next(iter(solutions(connection, solved.day, 1)), None))
    if total > (solved.stored_solution_count or 0):
        from archive.sanalouhos.solver import Solver

        on_board = WordList("on the board", tuple(word_counts(connection, solved.day)))
        return Solver(on_board).solve(solved.letters).ways_left(placed)
    query = (
        select(_solution.words, _solution.paths).where(_solution.day == solved.day).order_by(_solution.number)
    )
    rows = [row for row in connection.execute(query) if holds_all(row.words.split(), placed)]
    return WaysLeft(len(rows), _parsed(*rows[0]) if rows else None)


def attempts(connection: Connection) -> list[Attempt]:
    """Every attempt to fetch a board, oldest first."""
    attempt = sanalouhos_attempts.c
    query = select(attempt.day, attempt.source, attempt.attempted_at, attempt.outcome).order_by(attempt.id)
    return [Attempt(*row) for row in connection.execute(query)]


def _parsed(words: str, paths: str) -> Solution:
    return tuple(map(Placement, words.split(), map(tuple, json.loads(paths))))
