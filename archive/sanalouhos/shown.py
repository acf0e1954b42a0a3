"""A day's board with its solutions, as an edition has it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import cast

from sqlalchemy import Connection

from archive import stored_words
from archive.days.values import Edition
from archive.sanalouhos import MOST_STORED_SOLUTIONS, Solution
from archive.sanalouhos import queries as query
from archive.sanalouhos.own_words import solve_with
from archive.sanalouhos.themed import laid_solution, stored_solution_limit

IS_ABRIDGED = "is_abridged"
"""An abridged edition has this in its mark."""


class ShownBoard:
    """The stored solutions serve, unless a word is hidden. Then the board is solved again without it."""

    def __init__(self, connection: Connection, edition: Edition) -> None:
        self._connection = connection
        self._when = edition.when
        self._edition = edition
        self.laid = laid_solution(edition.stored)
        day = edition.day
        self._stored = cast(query.Board, edition.mark["board"])
        self._solved = None if day.words == edition.stored.words else solve_with(day.puzzle, day.words)

    @cached_property
    def board(self) -> query.Board:
        if not self._solved:
            return self._stored
        counts = self._solved.counts
        return replace(
            self._stored,
            counts=counts,
            stored_solution_count=min(counts.solution_count, stored_solution_limit(self._edition.day)),
        )

    @cached_property
    def word_counts(self) -> dict[str, int]:
        return self._solved.words if self._solved else query.word_counts(self._connection, self._when)

    @property
    def answer(self) -> Solution:
        """It is the theme's solution, or else one with the fewest words."""
        return self.laid or next(iter(self.solutions(1)), ())

    @property
    def tells_its_count(self) -> bool:
        """The number of solutions means something to a reader only if a public dictionary gives it."""
        if self.laid:
            return False
        if not self._edition.mark["is_made"]:
            return True
        return bool(stored_words.stock_by_list(self._connection).get(self._edition.list_name))

    def solutions(self, limit: int = MOST_STORED_SOLUTIONS) -> list[Solution]:
        if self._solved:
            return list(islice(self._solved.solutions(), limit))
        return query.solutions(self._connection, self._when, limit)

    @property
    def has_only_shortest(self) -> bool:
        """An abridged edition lists only the solutions with the fewest words."""
        return IS_ABRIDGED in self._edition.mark

    def rows(self) -> Sequence[Sequence[str]]:
        """Give the words and the paths of each listed solution, as they are stored."""
        limit = self.board.stored_solution_count or 0
        if self.has_only_shortest and self.board.counts:
            limit = min(limit, self.board.counts.fewest_words_solution_count)
        if self._solved:
            return [row[1:] for row in self._solved.first_findings(limit).rows]
        return query.solution_rows(self._connection, self._when, limit)
