"""Solve the boards again, each with the words that it had."""

from functools import cache
from itertools import islice

from sqlalchemy import Connection

from archive.db import sanalouhos
from archive.db.bulk import insert_rows
from archive.query import sanalouhos as query
from archive.query import words
from archive.words import Alphabet, Recipe, WordList
from jobs.runtime.progress import progress


def recompute(connection: Connection) -> None:
    from archive.sanalouhos.solver import Solver

    @cache
    def solver_of(name: str) -> Solver:
        return Solver(words.load(connection, words.require(connection, name)))

    boards = [board for board in query.boards(connection) if board.counts and board.counts.word_count]
    with progress("Solving boards", len(boards)) as advance:
        for board in boards:
            if own := tuple(query.word_counts(connection, board.day)):
                solver = Solver(
                    WordList("its own", own, Recipe(Alphabet.of(board.letters))), starts_uncompiled=False
                )
            else:
                solver = solver_of(board.word_list)
            solved = solver.solve(board.letters)
            rows = sanalouhos.solution_rows(
                board.day, islice(solved.solutions(), board.stored_solution_count)
            )
            insert_rows(connection, sanalouhos.sanalouhos_solutions, rows)
            if not own:
                found = ((board.day.isoformat(), *word) for word in solved.words.items())
                insert_rows(connection, sanalouhos.sanalouhos_words, found)
            advance()
