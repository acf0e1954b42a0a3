"""The totals and records of a set of Bee puzzles."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import count

from sqlalchemy import Connection, select

from archive.bee.queries import Build, PuzzleRow, current, top
from archive.bee.tables import bee_build_words
from archive.errors import check_limit

_MOST_BINS = 20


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
    word = bee_build_words.c
    words = connection.execute(select(word.word, word.puzzle_count).where(word.build_id == build.id))
    puzzles = top(connection, build, limit=build.puzzle_count)
    return stats_of(build, puzzles, [WordRow(*row) for row in words], limit)


def stats_of(build: Build, puzzles: Sequence[PuzzleRow], words: Sequence[WordRow], limit: int) -> Stats:
    check_limit(limit)

    def puzzles_by(measure: Callable[[PuzzleRow], int]) -> list[PuzzleRow]:
        return nsmallest(limit, puzzles, lambda row: (measure(row), row.name))

    def words_by(measure: Callable[[WordRow], int]) -> list[WordRow]:
        return nsmallest(limit, words, lambda row: (measure(row), row.word))

    return Stats(
        word_list=build.word_list,
        rules=build.rules,
        size=build.size,
        puzzle_count=len(puzzles),
        answer_count=sum(row.answer_count for row in puzzles),
        points=sum(row.points for row in puzzles),
        word_count=len(words),
        most_points=puzzles_by(lambda row: -row.points),
        fewest_points=puzzles_by(lambda row: row.points),
        most_answers=puzzles_by(lambda row: -row.answer_count),
        most_pangrams=puzzles_by(lambda row: -row.pangram_count),
        longest_answers=words_by(lambda row: -len(row.word)),
        most_popular_words=words_by(lambda row: -row.puzzle_count),
        least_popular_words=words_by(lambda row: row.puzzle_count),
        histogram=_histogram([row.points for row in puzzles]),
    )


def _histogram(points: Sequence[int]) -> list[Bin]:
    if not points:
        return []
    most = max(points)
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in round_numbers if most < width * _MOST_BINS)
    bins = Counter(total // width for total in points)
    return [Bin(i * width, (i + 1) * width - 1, bins[i]) for i in range(min(bins), max(bins) + 1)]
