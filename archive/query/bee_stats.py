"""The totals and records of a set of Bee puzzles."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from archive.db.bee import bee_build_puzzles, bee_build_words
from archive.query.bee import Build, PuzzleRow, current, top

_MOST_BINS = 20
_word = bee_build_words.c


@dataclass(frozen=True)
class WordRow:
    word: str
    puzzle_count: int


@dataclass(frozen=True)
class Bin:
    min_points: int
    max_points: int
    puzzle_count: int


@dataclass(frozen=True)
class Stats:
    word_list: str
    rules: str
    size: int
    puzzle_count: int
    answer_count: int
    points: int
    word_count: int
    """Distinct words that answer some puzzle."""
    most_points: list[PuzzleRow]
    fewest_points: list[PuzzleRow]
    most_answers: list[PuzzleRow]
    most_pangrams: list[PuzzleRow]
    longest_answers: list[WordRow]
    most_popular_words: list[WordRow]
    least_popular_words: list[WordRow]
    histogram: list[Bin]


def stats(connection: Connection, build: Build, limit: int = 5) -> Stats:
    build = current(connection, build)

    def words_by(order: ColumnElement[Any]) -> list[WordRow]:
        query = select(_word.word, _word.puzzle_count).where(_word.build_id == build.id)
        return [WordRow(*row) for row in connection.execute(query.order_by(order, _word.word).limit(limit))]

    return Stats(
        word_list=build.word_list,
        rules=build.rules,
        size=build.size,
        puzzle_count=build.puzzle_count,
        answer_count=build.answer_count,
        points=build.points,
        word_count=connection.execute(select(func.count()).where(_word.build_id == build.id)).scalar_one(),
        most_points=top(connection, build, limit=limit),
        fewest_points=top(connection, build, lowest=True, limit=limit),
        most_answers=top(connection, build, "answers", limit=limit),
        most_pangrams=top(connection, build, "pangrams", limit=limit),
        longest_answers=words_by(func.length(_word.word).desc()),
        most_popular_words=words_by(_word.puzzle_count.desc()),
        least_popular_words=words_by(_word.puzzle_count),
        histogram=_histogram(connection, build),
    )


def _histogram(connection: Connection, build: Build) -> list[Bin]:
    puzzle = bee_build_puzzles.c
    query = select(puzzle.points, func.count()).where(puzzle.build_id == build.id).group_by(puzzle.points)
    rows = connection.execute(query).all()
    if not rows:
        return []
    most = max(points for points, _ in rows)
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in round_numbers if most < width * _MOST_BINS)
    bins = Counter[int]()
    for points, puzzle_count in rows:
        bins[points // width] += puzzle_count
    return [Bin(i * width, (i + 1) * width - 1, bins[i]) for i in range(min(bins), max(bins) + 1)]
