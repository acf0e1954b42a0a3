"""Questions about the days of made Sanalouhos boards."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from sqlalchemy import Connection, func, select

from archive.calendar.days import Entry
from archive.db.sanalouhos import sanalouhos_counts, sanalouhos_days, sanalouhos_pools, sanalouhos_words
from archive.levels import ANY
from archive.query import sanalouhos, words
from archive.sanalouhos.board import level_of
from archive.sanalouhos.sightings import MADE

_day, _counts, _word = sanalouhos_days.c, sanalouhos_counts.c, sanalouhos_words.c


@dataclass(frozen=True)
class Day:
    """A board as an editor reviews it."""

    day: date
    weekday: int
    """1 is Monday."""
    letters: str
    solution_count: int | None
    level: str
    words: list[str]
    """Those of its first solution, the rarest first."""


def days(connection: Connection, first: date = date.min, last: date = date.max) -> list[Day]:
    @cache
    def frequencies(name: str | None) -> dict[str, float]:
        stored = words.find(connection, name or "")
        return words.frequencies(connection, stored) if stored else {}

    laid, reviewed = sanalouhos.laid_words(connection), []
    for board in (board for board in sanalouhos.boards(connection) if first <= board.day <= last):
        known = frequencies(board.word_list)
        own = sorted(laid.get(board.day, "").split(), key=lambda word: known.get(word, 0))
        count = board.counts.solution_count if board.counts else None
        level = level_of(own, known) if own else ANY
        reviewed.append(Day(board.day, board.day.isoweekday(), board.letters, count, level, own))
    return reviewed


def word_lists(connection: Connection) -> list[str]:
    """The lists that the boards were made from, ending with that of the latest."""
    query = select(_counts.word_list).join(sanalouhos_days).where(_day.source == MADE)
    return list(connection.scalars(query.group_by(_counts.word_list).order_by(func.max(_day.day))))


def entries(connection: Connection, word_list: str | None, first: date, last: date) -> dict[date, Entry]:
    """Of one list, or all. A board without a solution may only have been loaded with the wrong list, so it
    counts as set by hand, and is never made again unasked."""
    on_board = select(func.aggregate_strings(_word.word, " ")).where(_word.day == _day.day).scalar_subquery()
    query = select(_day.day, _day.letters, _day.wishes, _counts.solution_count, on_board).order_by(_day.day)
    query = query.outerjoin_from(sanalouhos_days, sanalouhos_counts).where(_day.day.between(first, last))
    rows = connection.execute(query.where(_counts.word_list == word_list) if word_list else query)
    return {
        day: Entry(letters, tuple(sorted(joined.split())) if count else (), wishes, is_set_by_hand=not count)
        for day, letters, wishes, count, joined in rows
    }


def pool(connection: Connection, digest: str) -> set[str]:
    query = select(sanalouhos_pools.c.words).where(sanalouhos_pools.c.digest == digest)
    return set(connection.execute(query).scalar_one().split())
