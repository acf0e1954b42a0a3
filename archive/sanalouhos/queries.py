"""Questions about stored Sanalouhos boards."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime

from sqlalchemy import ColumnElement, Connection, func, select

from archive import games
from archive.dates import as_day
from archive.days import calendars, queries
from archive.days.values import Calendar
from archive.db import settings
from archive.db.words import word_lists
from archive.errors import MissingError, check_limit
from archive.sanalouhos import MOST_STORED_SOLUTIONS, Counts, Placement, Solution
from archive.sanalouhos.helsinki import helsinki_day
from archive.sanalouhos.hints import as_words, holds_all
from archive.sanalouhos.own_words import solve_with
from archive.sanalouhos.results import WaysLeft
from archive.sanalouhos.sightings import API, Sighting
from archive.sanalouhos.tables import (
    FOUND,
    SCRAPING_SINCE,
    sanalouhos_attempts,
    sanalouhos_boards,
    sanalouhos_counts,
    sanalouhos_sightings,
    sanalouhos_solutions,
    sanalouhos_words,
)

_day = sanalouhos_boards.c
_counts = sanalouhos_counts.c
_solution = sanalouhos_solutions.c
_seen = sanalouhos_sightings.c
_attempt = sanalouhos_attempts.c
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
    is_doubtful: bool = False


@dataclass(frozen=True)
class Attempt:
    id: int
    day: date
    source: str
    attempted_at: datetime
    outcome: str


def calendar(connection: Connection) -> Calendar:
    return calendars.of(connection, games.daily("sanalouhos"))


def today(connection: Connection, now: datetime) -> date:
    """The last day that has come."""
    return calendars.today(connection, calendar(connection), now)


def boards_between(connection: Connection, first: date, last: date) -> list[Board]:
    return _boards(connection, _day.day.between(first, last))


def boards(connection: Connection, day: date | None = None) -> list[Board]:
    """Every board, oldest first, or only that of one day."""
    return _boards(connection) if day is None else _boards(connection, _day.day == as_day(day))


def unsolved(connection: Connection) -> list[Board]:
    return _boards(connection, _counts.word_list.is_(None))


def ever_stored(connection: Connection) -> set[tuple[date, str]]:
    """The day and the letters of each board, and of each that was replaced, moved or removed."""
    return {(day, letters) for game, day, letters in queries.ever_stored(connection) if game == "sanalouhos"}


def laid_words(connection: Connection, first: date = date.min, last: date = date.max) -> dict[date, str]:
    """Give the words of each day's first solution, sorted and joined."""
    days = select(_counts.day).where(_counts.day.between(first, last))
    query = select(_solution.day, _solution.words).where(_solution.day.in_(days), _solution.number == 1)
    return {row.day: row.words for row in connection.execute(query)}


def are_real(connection: Connection) -> bool:
    """Tell whether the archive has the real game's boards. Only those have sightings."""
    return connection.scalar(select(_seen.day).limit(1)) is not None


def are_made(connection: Connection) -> bool:
    return not are_real(connection) and queries.has_days(connection, calendar(connection))


def confirmed_days(connection: Connection) -> set[date]:
    return set(connection.scalars(select(_day.day).where(_day.is_confirmed)))


def doubtful_days(connection: Connection) -> list[date]:
    return list(connection.scalars(select(_seen.day).where(_seen.is_doubtful).order_by(_seen.day)))


def sightings(connection: Connection, day: date, letters: str = "") -> dict[date, Sighting]:
    """The boards that have this day or these letters."""
    query = select(*(_seen[field.name] for field in fields(Sighting)))
    rows = connection.execute(query.where((_seen.day == day) | (_seen.letters == letters)))
    return {row.day: Sighting(*row) for row in rows}


def outdated(connection: Connection) -> list[Board]:
    """The real game's boards whose list has changed since they were solved."""
    digest = select(word_lists.c.digest).where(word_lists.c.name == _counts.word_list).scalar_subquery()
    return _boards(connection, _counts.word_list_digest != digest, _seen.day.is_not(None))


def _boards(connection: Connection, *conditions: ColumnElement[bool]) -> list[Board]:
    of_day = (*_day["day", "letters", "source", "is_confirmed"], _seen.is_doubtful)
    of_counts = _counts["word_list", "word_list_digest", "stored_solution_count", *_COUNTS]
    query = select(*of_day, *of_counts).select_from(sanalouhos_boards).where(*conditions).order_by(_day.day)
    for table in (sanalouhos_counts, sanalouhos_sightings):
        query = query.outerjoin(table, table.c.day == _day.day)
    rows = connection.execute(query).all()
    found = []
    for day, letters, source, is_confirmed, is_doubtful, name, digest, stored, *numbers in rows:
        counts = None if name is None else Counts(*numbers)
        found.append(
            Board(day, letters, source, is_confirmed, name, digest, stored, counts, bool(is_doubtful))
        )
    return found


def board(connection: Connection, day: date | None = None, today: date | None = None) -> Board:
    """The board of a day, or else the latest one that has come."""
    if day is None:
        last = as_day(today) if today else _today(connection)
        day = connection.scalar(select(func.max(_day.day)).where(_day.day <= last))
    if day is None and (first := connection.scalar(select(func.min(_day.day)))):
        raise MissingError(f"No board's day has come yet. The first is that of {first}.")
    if day is None:
        raise MissingError(
            "The archive has no Sanalouhos boards. Get today's: puzzle-archive sanalouhos fetch"
        )
    for found in boards(connection, day):
        return found
    raise MissingError(
        f"The archive has no board for {day}. To get one: puzzle-archive {command_for(connection, day)}"
    )


def command_for(connection: Connection, day: date) -> str:
    return f"sanalouhos {'plan --from' if are_made(connection) else 'fetch --date'} {day}"


def _today(connection: Connection) -> date:
    return today(connection, datetime.now(UTC))


def solutions(connection: Connection, day: date, limit: int = MOST_STORED_SOLUTIONS) -> list[Solution]:
    """The stored solutions, with the fewest words first."""
    check_limit(limit)
    found = _parsed(solution_rows(connection, as_day(day), limit))
    if not found:
        board(connection, day)  # refuses a day that has no board
    return found


def solution_rows(
    connection: Connection, day: date, limit: int = MOST_STORED_SOLUTIONS
) -> Sequence[Sequence[str]]:
    """The words and the paths of each, as they are stored."""
    query = select(_solution.words, _solution.paths).where(_solution.day == day).order_by(_solution.number)
    return connection.execute(query.limit(limit)).all()


def word_counts(connection: Connection, day: date) -> dict[str, int]:
    """Every word on the board, with the number of solutions that hold it."""
    word = sanalouhos_words.c
    day = as_day(day)
    query = select(word.word, word.solution_count).where(word.day == day).order_by(word.word)
    found = dict(connection.execute(query).all())
    if not found:
        board(connection, day)  # refuses a day that has no board
    return found


def ways_left(connection: Connection, solved: Board, placed: Sequence[str]) -> WaysLeft:
    """The solutions that hold all the placed words. Exact even where not all solutions are stored."""
    total = solved.counts.solution_count if solved.counts else 0
    placed = as_words(placed)
    if not placed:
        return WaysLeft(total, next(iter(solutions(connection, solved.day, 1)), None))
    if total > (solved.stored_solution_count or 0):
        return solve_with(solved.letters, tuple(word_counts(connection, solved.day))).ways_left(placed)
    rows = [row for row in solution_rows(connection, solved.day) if holds_all(row[0].split(), placed)]
    return WaysLeft(len(rows), next(iter(_parsed(rows[:1])), None))


def open_attempts(connection: Connection) -> list[Attempt]:
    """What the API answered for the days that have no confirmed board, oldest first."""
    is_open = _attempt.day.not_in(select(_day.day).where(_day.is_confirmed))
    query = select(*(_attempt[field.name] for field in fields(Attempt))).where(
        _attempt.source == API, is_open
    )
    return [Attempt(*row) for row in connection.execute(query.order_by(_attempt.id))]


def sound_answers(connection: Connection) -> list[tuple[date, int]]:
    """The day and the id of each attempt in which the API gave a sound board, oldest first."""
    query = select(_attempt.day, _attempt.id).where(_attempt.source == API, _attempt.outcome == FOUND)
    return [(day, number) for day, number in connection.execute(query.order_by(_attempt.id))]


def first_scraped_day(connection: Connection) -> date | None:
    """The first day that should have a board, if the scheduler or anyone else has been asking for today's."""
    if are_made(connection):
        return None
    attempts = connection.execute(select(_attempt.day, _attempt.attempted_at, _attempt.outcome)).all()
    days = [day for day, attempted_at, _ in attempts if day == helsinki_day(attempted_at)]
    if scheduled := settings.get(connection, SCRAPING_SINCE):
        days.append(date.fromisoformat(scheduled))
    return min(days + [day for day, _, outcome in attempts if outcome == FOUND]) if days else None


def _parsed(rows: Iterable[Sequence[str]]) -> list[Solution]:
    return [tuple(map(Placement, words.split(), map(tuple, json.loads(paths)))) for words, paths in rows]
