"""The totals and records of the stored Sanalouhos boards."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, func, select

from archive.errors import check_limit
from archive.sanalouhos.queries import boards, doubtful_days
from archive.sanalouhos.tables import sanalouhos_words


@dataclass(frozen=True)
class DayRow:
    day: date
    solution_count: int
    fewest_words: int


@dataclass(frozen=True)
class WordRow:
    word: str
    day_count: int


@dataclass(frozen=True)
class Stats:
    board_count: int
    solved_count: int
    """Boards that have been solved, whether or not they have a solution."""
    unsolvable_count: int
    unique_count: int
    solution_count: int
    hardest: list[DayRow]
    """By the fewest solutions, among boards that have any."""
    easiest: list[DayRow]
    commonest_words: list[WordRow]
    """By the days on which the word is in some solution."""


def stats(connection: Connection, limit: int = 5) -> Stats:
    check_limit(limit)
    found = [board for board in boards(connection) if not board.is_doubtful]
    word = sanalouhos_words.c
    solved = [DayRow(b.day, b.counts.solution_count, b.counts.fewest_words) for b in found if b.counts]
    solvable = [row for row in solved if row.solution_count]
    words = select(word.word, func.count()).where(word.solution_count > 0).group_by(word.word)
    words = words.where(word.day.not_in(doubtful_days(connection)))
    return Stats(
        board_count=len(found),
        solved_count=len(solved),
        unsolvable_count=len(solved) - len(solvable),
        unique_count=sum(row.solution_count == 1 for row in solved),
        solution_count=sum(row.solution_count for row in solved),
        hardest=sorted(solvable, key=lambda row: row.solution_count)[:limit],
        easiest=sorted(solvable, key=lambda row: -row.solution_count)[:limit],
        commonest_words=[
            WordRow(*row)
            for row in connection.execute(words.order_by(func.count().desc(), word.word).limit(limit))
        ],
    )
