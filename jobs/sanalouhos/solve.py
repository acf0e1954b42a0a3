"""Solve stored boards."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from archive import stored_words
from archive.days import decisions, queries
from archive.days.values import MADE, Day, Reason
from archive.db import Archive
from archive.errors import ArchiveError, DatabaseError, InputError, LimitError
from archive.sanalouhos import MOST_STORED_SOLUTIONS, tables
from archive.sanalouhos import queries as query
from archive.sanalouhos.board import level_of
from archive.sanalouhos.drawing import summary
from archive.sanalouhos.own_words import solve_with
from archive.sanalouhos.results import Findings
from archive.sanalouhos.themed import stored_solution_limit
from jobs.runtime import helpers
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.sanalouhos.store import board_writer
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure

if TYPE_CHECKING:
    from archive.sanalouhos.solver import SolvedBoard

JOB = "sanalouhos"
_LEAST_SHARE = 500


def solve_missing(
    archive: Archive, run: Run, choice: Choice, days: Collection[date], *, solves_again: bool = False
) -> list[ArchiveError]:
    """Solve the unsolved boards, and perhaps again those of `days`. Returns what went wrong with `days`."""
    with archive.reading() as connection:
        boards = query.unsolved(connection)
        if solves_again:
            boards += [
                board for board in query.boards(connection) if board.day in days and _may_change(board)
            ]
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
    return [error for day, error in _solve(archive, run, name, boards).items() if day in days]


def refresh(archive: Archive) -> None:
    """Solve again the real game's boards whose word list has changed, if there are any."""
    if _outdated(archive):
        with recorded(archive, JOB) as run:
            for name, boards in _outdated(archive).items():
                _solve(archive, run, name, boards)


def recompute(connection: Connection) -> None:
    """After a restore, solve the boards again, each with the words that it had."""
    from archive.sanalouhos.solver import Solver

    @cache
    def solver_of(name: str) -> Solver:
        return Solver(stored_words.load(connection, stored_words.require(connection, name)))

    calendar = query.calendar(connection)
    days = queries.days(connection, calendar)
    boards = [board for board in query.boards(connection) if board.counts]
    for board in (board for board in boards if not days[board.day].words):
        day = days[board.day]
        name = str(board.word_list)
        if stored_words.find(connection, name):  # the first state folders left the words out
            days[board.day] = replace(day, words=tuple(solver_of(name).solve(day.puzzle).words))
            board_writer(connection, Run()).complete({board.day: days[board.day]})
    helper_count = helpers.count_for(len(boards), _LEAST_SHARE)
    with (
        progress("Solving boards", len(boards)) as advance,
        helpers.results_of(_findings_of, [days[board.day] for board in boards], helper_count) as results,
    ):
        for board, found in zip(boards, results, strict=True):
            tables.save_solutions(
                connection, board.day, found, str(board.word_list), str(board.word_list_digest)
            )
            advance()


def _findings_of(days: Sequence[Day]) -> Iterator[Findings]:
    return (solve_with(day.puzzle, day.words).first_findings(stored_solution_limit(day)) for day in days)


def _may_change(board: query.Board) -> bool:
    """A made board that has its solution changes only through its calendar."""
    return board.counts is not None and not (board.source == MADE and board.counts.solution_count)


def _outdated(archive: Archive) -> dict[str, list[query.Board]]:
    by_list = defaultdict(list)
    with archive.reading() as connection:
        for board in query.outdated(connection):
            by_list[str(board.word_list)].append(board)
    return by_list


def _solve(archive: Archive, run: Run, name: str, boards: list[query.Board]) -> dict[date, ArchiveError]:
    with archive.reading() as connection:
        stored = stored_words.require(connection, name)
        boards = [b for b in boards if (b.word_list, b.word_list_digest) != (name, stored.digest)]
        if not boards:
            return {}
        word_list = stored_words.load(connection, stored)
    from archive.sanalouhos.solver import Solver

    solver = Solver(word_list, starts_uncompiled=len(boards) == 1)
    too_large = dict[date, ArchiveError]()
    with progress("Solving boards", len(boards)) as advance:
        for board in boards:
            try:
                solved = solver.solve(board.letters)
            except LimitError as error:
                too_large[board.day] = ArchiveError(f"{board.day}: {error}")
                _save(archive, run, board, None, stored)
                run.tell(
                    f"WARNING: the board of {board.day} is too large to solve with {name}. It stays unsolved."
                )
                continue
            _save(archive, run, board, solved, stored)
            if solved.counts != board.counts:
                is_cut = solved.counts.solution_count > MOST_STORED_SOLUTIONS
                cut = f" The first {MOST_STORED_SOLUTIONS:,} are stored." if is_cut else ""
                run.note(f"{board.day}: {summary(solved.counts)}{cut}")
            advance()
    return too_large


def _save(
    archive: Archive,
    run: Run,
    board: query.Board,
    solved: "SolvedBoard | None",
    stored: stored_words.StoredList,
) -> None:
    """None leaves the board unsolved."""
    with archive.writing() as connection:
        writer = board_writer(connection, run)
        days = writer.days(board.day, board.day)
        if (day := days.by_date.get(board.day)) is None or day.puzzle != board.letters:
            return  # it was changed meanwhile
        found, name = (tuple(solved.words), stored.name) if solved else ((), "")
        laid = [placement.word for placement in next(solved.solutions(), ())] if solved else []
        level = level_of(laid, stored_words.frequencies_among(connection, laid, name))
        new = {board.day: replace(day, words=found, word_list=name, level=level)}
        if not queries.has_days(connection, writer.calendar, after=board.day):
            writer.point_to(stored.name)
        writer.write(decisions.put(days, new, Reason.SCRAPED, replaces_day=True).changes)
        if solved:
            tables.save_solutions(connection, board.day, solved.findings, stored.name, stored.digest)
        else:
            tables.forget_solutions(connection, board.day)
