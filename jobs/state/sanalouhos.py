"""Solve the boards again, each with the words that it had."""

from functools import cache

from sqlalchemy import Connection, select

from archive.db import sanalouhos
from archive.query import sanalouhos as query
from archive.query import words
from jobs.runtime.progress import progress


def recompute(connection: Connection) -> None:
    from archive.sanalouhos.solver import Solver

    @cache
    def solver_of(name: str) -> Solver:
        return Solver(words.load(connection, words.require(connection, name)))

    boards = [board for board in query.boards(connection) if board.counts and board.counts.word_count]
    with_own_words = set(connection.scalars(select(sanalouhos.sanalouhos_words.c.day).distinct()))
    with progress("Solving boards", len(boards)) as advance:
        for board in boards:
            name, digest = str(board.word_list), str(board.word_list_digest)
            if board.day in with_own_words:
                solved = query.solve_with(board.letters, query.word_counts(connection, board.day))
            else:
                solved = solver_of(name).solve(board.letters)
            sanalouhos.save_solutions(connection, board.day, solved, name, digest)
            advance()
