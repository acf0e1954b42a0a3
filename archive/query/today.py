"""Today's puzzle of each kind, as the site shows it. Neither call ever gives a future day."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from sqlalchemy import Connection

from archive.bee import Puzzle, Verdict
from archive.db.bee_days import Series
from archive.errors import InputError, MissingError
from archive.query import bee_days, words
from archive.query import sanalouhos as boards
from archive.query.bee import require_series
from archive.sanalouhos.board import SHORTEST_WORD
from archive.words import Recipe


@dataclass(frozen=True)
class BeeDay:
    day: date
    puzzle: Puzzle
    recipe: Recipe

    def judge(self, guess: str, found: Iterable[str] = ()) -> Verdict:
        return self.puzzle.judge(guess, found, self.recipe)


@dataclass(frozen=True)
class SanalouhosDay:
    day: date
    board: boards.Board
    word_counts: dict[str, int]
    recipe: Recipe

    def judge(self, guess: str) -> Verdict:
        """A word is right if some solution holds it."""
        word = self.recipe.fold(guess).strip()
        if word in self.word_counts:
            return Verdict(word, "right" if self.word_counts[word] else "in_no_solution")
        return Verdict(word, "too_short" if len(word) < SHORTEST_WORD else "not_on_board")


def bee(
    connection: Connection, word_list: str | None = None, rules: str = "online", now: datetime | None = None
) -> BeeDay:
    series = Series(word_list or words.default_name(connection), rules)
    require_series(connection, *series)
    day = bee_days.today(connection, series, _moment(now))
    for puzzle in bee_days.puzzles(connection, series, day, day).values():
        return BeeDay(day, puzzle, _recipe(connection, series.word_list))
    raise MissingError(
        f"{series.word_list} has no {rules} Bee for {day}. To pick one: puzzle-archive bee daily"
    )


def sanalouhos(connection: Connection, now: datetime | None = None) -> SanalouhosDay:
    board = boards.board(connection, boards.today(connection, _moment(now)))
    if board.word_list is None or board.is_doubtful:
        state = "in doubt" if board.is_doubtful else "not solved yet"
        raise MissingError(f"The board of {board.day} is {state}. See: puzzle-archive status")
    counts = boards.word_counts(connection, board.day)
    return SanalouhosDay(board.day, board, counts, _recipe(connection, board.word_list))


def _moment(now: datetime | None) -> datetime:
    if not isinstance(now, datetime | None):
        raise InputError(f"now is a datetime, and not {now!r}.")
    return now or datetime.now(UTC)


def _recipe(connection: Connection, word_list: str) -> Recipe:
    """A day outlives its list. Guesses are then only put in lower case."""
    stored = words.find(connection, word_list)
    return stored.recipe if stored else Recipe()
