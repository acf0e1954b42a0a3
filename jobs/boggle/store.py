"""Solve Boggle boards and store them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from archive.boggle.boards import Boards
from archive.db import Archive, boggle
from archive.formatting import plural
from archive.query import boggle as query
from archive.query.words import load, require
from archive.tracing.shape import Shape
from archive.words import Alphabet, Recipe
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure

log = logging.getLogger(__name__)

JOB = "boggle"
_CELLS_A_TRANSACTION = 8000


@dataclass(frozen=True)
class Added:
    board_count: int
    """Distinct boards that were given."""
    added_count: int


def add(archive: Archive, choice: Choice, boards: Boards | None) -> Added:
    """All boards are checked before any is stored."""
    if boards is None:
        log.info("There is no board in that file.")
        return Added(0, 0)
    given = list(dict.fromkeys(boards.letters))
    with recorded(archive, JOB) as run:
        with exclusive(archive, LOCK):
            collection = query.Collection(ensure(archive, run, choice), boards.rules.name, str(boards.shape))
        with archive.reading() as connection:
            stored = query.stored_letters(connection, collection)
        for remark in boards.remarks:
            run.tell(remark)
        new = [letters for letters in given if letters not in stored]
        if new:
            _solve(archive, run, collection, new)
        return Added(len(given), len(new))


def refresh(archive: Archive) -> None:
    """Solve again the boards whose word list has changed, if there are any."""
    if _outdated(archive):
        with recorded(archive, JOB) as run:
            for collection, boards in _outdated(archive).items():
                _solve(archive, run, collection, boards)


def _outdated(archive: Archive) -> dict[query.Collection, list[str]]:
    with archive.reading() as connection:
        return query.outdated(connection)


def _solve(archive: Archive, run: Run, collection: query.Collection, boards: Sequence[str]) -> None:
    from archive.boggle.solver import Solver

    with archive.reading() as connection:
        word_list = load(connection, require(connection, collection.word_list))
    # A changed list may have an alphabet that lacks some of the stored boards' letters.
    alphabet = Alphabet.of(word_list.alphabet.letters + "".join(boards))
    solver = Solver(
        replace(word_list, recipe=Recipe(alphabet)), Shape.parse(collection.shape), collection.rules
    )
    at_once = _CELLS_A_TRANSACTION // solver.shape.cell_count
    starts = range(0, len(boards), at_once)
    with progress("Solving boards", len(starts)) as advance:
        for start in starts:
            solved = [solver.solve(letters) for letters in boards[start : start + at_once]]
            with archive.writing() as connection:
                list_id = require(connection, word_list.name).id
                boggle.save_boards(
                    connection, list_id, word_list.digest, collection.rules, collection.shape, solved
                )
            advance()
    run.note(f"Solved {plural(len(boards), f'{collection.shape} Boggle board')} with {word_list.name}.")
