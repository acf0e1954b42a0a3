"""Solve stored boards."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from itertools import islice

from archive.db import Archive, sanalouhos
from archive.errors import ArchiveError, DatabaseError, InputError, LimitError
from archive.export.sanalouhos import summary
from archive.query import sanalouhos as query
from archive.query import words
from archive.sanalouhos import MOST_STORED_SOLUTIONS
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run, exclusive, fail_if_any, recorded
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure

JOB = "sanalouhos"


def solve_missing(
    archive: Archive, run: Run, choice: Choice, also: Collection[date] = ()
) -> list[ArchiveError]:
    """Solve the unsolved boards, and those of the days in `also`. Returns what went wrong."""
    with archive.reading() as connection:
        boards = query.unsolved(connection)
        boards += (
            [board for board in query.boards(connection) if board.counts and board.day in also]
            if also
            else []
        )
    if not boards:
        return []
    try:
        with exclusive(archive, LOCK):
            name = ensure(archive, run, choice)
    except DatabaseError:
        raise
    except ArchiveError as error:
        kind = InputError if isinstance(error, InputError) else ArchiveError
        return [kind(f"{error}\nThe board is stored, and a later run will solve it.")]
    return _solve(archive, run, name, boards)


def refresh(archive: Archive) -> None:
    """Solve again the boards whose word list has changed, if there are any."""
    if _outdated(archive):
        with recorded(archive, JOB) as run:
            by_list = _outdated(archive).items()
            fail_if_any([trouble for item in by_list for trouble in _solve(archive, run, *item)])


def _outdated(archive: Archive) -> dict[str, list[query.Board]]:
    by_list = defaultdict(list)
    with archive.reading() as connection:
        for board in query.outdated(connection):
            by_list[str(board.word_list)].append(board)
    return by_list


def _solve(archive: Archive, run: Run, name: str, boards: list[query.Board]) -> list[ArchiveError]:
    with archive.reading() as connection:
        stored = words.require(connection, name)
        boards = [b for b in boards if (b.word_list, b.word_list_digest) != (name, stored.digest)]
        if not boards:
            return []
        word_list = words.load(connection, stored)
    from archive.sanalouhos.solver import Solver

    solver, troubles = Solver(word_list), []
    with progress("Solving boards", len(boards)) as advance:
        for board in boards:
            try:
                solved = solver.solve(board.letters)
            except LimitError as error:
                troubles.append(ArchiveError(f"{board.day}: {error}"))
                continue
            rows = sanalouhos.solution_rows(board.day, islice(solved.solutions(), MOST_STORED_SOLUTIONS))
            with archive.writing() as connection:
                sanalouhos.save_solutions(connection, board.day, word_list, solved.counts, solved.words, rows)
            cut = f" The first {len(rows):,} are stored." if len(rows) < solved.counts.solution_count else ""
            run.note(f"{board.day}: {summary(solved.counts)}{cut}")
            advance()
    return troubles
