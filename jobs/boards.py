"""Store and solve Sanalouhos boards."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from itertools import islice

from archive.db import Archive, sanalouhos
from archive.db.sanalouhos import API, MANUAL, Sighting
from archive.errors import ArchiveError, DatabaseError, LimitError
from archive.export.sanalouhos import summary
from archive.query import sanalouhos as query
from archive.query.words import stored_lists
from archive.sanalouhos import MOST_STORED_SOLUTIONS
from archive.words import FINNISH, WordList
from jobs import clock, words
from jobs.progress import progress
from jobs.runs import Run, fail_if_any, recorded

JOB = "sanalouhos"
DEFAULT_LIST = "kotus"


class BoardConflictError(ArchiveError):
    pass


def store_board(archive: Archive, run: Run, new: Sighting, *, may_replace: bool = False) -> None:
    """Commit a board, before anything else can fail."""
    with archive.writing() as connection:
        old = next(iter(query.boards(connection, new.day)), None)
        if old is None:
            sanalouhos.save_board(connection, new, clock.now())
            note = f"Stored the board of {new.day} ({new.source}{', unconfirmed' * (not new.is_confirmed)})."
        elif old.letters != new.letters:
            if not may_replace and (old.is_confirmed or new.source != API):
                raise BoardConflictError(
                    f"{new.day} already has another board, {old.letters}. "
                    f"To store {new.letters}, add --replace."
                )
            sanalouhos.save_board(connection, new, clock.now())
            note = f"Replaced the board of {new.day} ({new.source}). {old.letters} is kept on record."
        elif new.is_confirmed and new.source != MANUAL and not old.is_confirmed:
            sanalouhos.confirm(connection, new.day)
            note = f"The API confirmed the board of {new.day}."
        else:
            return
    run.note(note)


def _outdated(archive: Archive) -> dict[str, list[query.Board]]:
    """The boards whose list has changed since they were solved, by list."""
    with archive.reading() as connection:
        digests = {stored.name: stored.digest for stored in stored_lists(connection)}
        boards = query.boards(connection)
    by_list = defaultdict(list)
    for board in boards:
        if board.word_list in digests and digests[board.word_list] != board.word_list_digest:
            by_list[str(board.word_list)].append(board)
    return by_list


def solve_missing(
    archive: Archive,
    run: Run,
    spec: str | None = None,
    days: Collection[date] = (),
    *,
    may_replace: bool = False,
) -> list[str]:
    """Solve the unsolved boards, and again those whose list has changed. A list that is named is also used
    for `days`. Returns what went wrong."""
    with archive.reading() as connection:
        boards = [b for b in query.boards(connection) if b.counts is None or (spec and b.day in days)]
    troubles = []
    if boards:
        try:
            word_list = words.obtain(archive, spec or DEFAULT_LIST, FINNISH)
            words.store(archive, run, word_list, may_replace=may_replace)
        except DatabaseError:
            raise
        except ArchiveError as error:
            troubles.append(f"{error}\nThe board is stored, and a later run will solve it.")
        else:
            troubles += _solve(archive, run, word_list, boards)
    return troubles + _solve_outdated(archive, run)


def refresh(archive: Archive) -> None:
    """Solve again the boards whose word list has changed, if there are any."""
    if _outdated(archive):
        with recorded(archive, JOB) as run:
            fail_if_any(_solve_outdated(archive, run))


def _solve_outdated(archive: Archive, run: Run) -> list[str]:
    by_list = _outdated(archive).items()
    return [
        trouble
        for name, boards in by_list
        for trouble in _solve(archive, run, words.obtain(archive, name), boards)
    ]


def _solve(archive: Archive, run: Run, word_list: WordList, boards: list[query.Board]) -> list[str]:
    boards = [b for b in boards if (b.word_list, b.word_list_digest) != (word_list.name, word_list.digest)]
    if not boards:
        return []
    from archive.sanalouhos.solver import Solver

    solver, troubles = Solver(word_list), []
    with progress("Solving boards", len(boards)) as advance:
        for board in boards:
            try:
                solved = solver.solve(board.letters)
            except LimitError as error:
                troubles.append(f"{board.day}: {error}")
                continue
            rows = sanalouhos.solution_rows(board.day, islice(solved.solutions(), MOST_STORED_SOLUTIONS))
            with archive.writing() as connection:
                sanalouhos.save_solutions(connection, board.day, word_list, solved.counts, solved.words, rows)
            cut = f" The first {len(rows):,} are stored." * (len(rows) < solved.counts.solution_count)
            run.note(f"{board.day}: {summary(solved.counts)}{cut}")
            advance()
    return troubles
