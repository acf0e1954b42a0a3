"""Solve Boggle boards and store them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from archive.boggle import queries as query
from archive.boggle import tables
from archive.boggle.boards import Boards
from archive.boggle.results import Solved
from archive.boggle.rules import RULES
from archive.boggle.tiles import BLANK, letters_of, split, tiles_of
from archive.db import Archive, journal
from archive.errors import LimitError
from archive.formatting import plural
from archive.stored_words import load, require
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure

if TYPE_CHECKING:
    from archive.boggle.solver import Solver

log = logging.getLogger(__name__)

JOB = "boggle"
_CELLS_A_TRANSACTION = 8000


@dataclass(frozen=True)
class Added:
    board_count: int
    """Distinct boards that were given."""
    added_count: int


def add(archive: Archive, choice: Choice, boards: Boards | None, *, keeps_unsolved: bool = False) -> Added:
    """All boards are read before any is stored. A board past the solver's limits is an error, unless
    `keeps_unsolved`."""
    if boards is None:
        log.info("There is no board in that file.")
        return Added(0, 0)
    given = list(dict.fromkeys(boards.letters))
    named_rules = RULES[boards.rules.name]
    if boards.rules != named_rules:  # only the rules' name is stored, so the letters must show a plain Q
        given = [letters_of(tiles_of(letters, boards.rules), named_rules) for letters in given]
    with recorded(archive, JOB) as run:
        with exclusive(archive, LOCK):
            collection = query.Collection(ensure(archive, run, choice), boards.rules.name, str(boards.shape))
        with archive.reading() as connection:
            stored = query.stored_letters(connection, collection)
        for remark in boards.remarks:
            run.tell(remark)
        new = [letters for letters in given if letters not in stored]
        if new:
            _solve(archive, run, collection, new, keeps_unsolved=keeps_unsolved, are_new=True)
        return Added(len(given), len(new))


def refresh(archive: Archive) -> None:
    """Solve again the boards whose word list has changed, if there are any."""
    if _outdated(archive):
        with recorded(archive, JOB) as run:
            for collection, boards in _outdated(archive).items():
                _solve(archive, run, collection, boards, keeps_unsolved=True, are_new=False)


def _outdated(archive: Archive) -> dict[query.Collection, list[str]]:
    with archive.reading() as connection:
        return query.outdated(connection)


def _solve(
    archive: Archive,
    run: Run,
    collection: query.Collection,
    boards: Sequence[str],
    *,
    keeps_unsolved: bool,
    are_new: bool,
) -> None:
    from archive.boggle.solver import Solver

    with archive.reading() as connection:
        word_list = load(connection, require(connection, collection.word_list))
    solver = Solver(word_list, collection.shape, collection.rules)
    at_once = _CELLS_A_TRANSACTION // solver.shape.cell_count
    unsolved = []
    starts = range(0, len(boards), at_once)
    with progress("Solving boards", len(starts)) as advance:
        for start in starts:
            batch = boards[start : start + at_once]
            results = {letters: _solved(solver, letters, keeps_unsolved) for letters in batch}
            unsolved += [letters for letters, solved in results.items() if not solved]
            with archive.writing() as connection:
                if are_new:
                    journal.add(
                        connection,
                        clock.now(),
                        f"Added {plural(len(batch), 'Boggle board')}.",
                        collection,
                        batch,
                    )
                list_id = require(connection, word_list.name).id
                tables.save_boards(
                    connection, list_id, word_list.digest, collection.rules, collection.shape, results
                )
            advance()
    kind = f"{collection.shape} Boggle board"
    if solved_count := len(boards) - len(unsolved):
        run.note(f"Solved {plural(solved_count, kind)} with {word_list.name}.")
    if unsolved:
        run.note(
            f"Marked {plural(len(unsolved), kind)} as unsolved, starting with {unsolved[0][:64]}: "
            f"{word_list.name} gives more word paths than the limit. Its next change tries again."
        )


def _solved(solver: "Solver", letters: str, keeps_unsolved: bool) -> Solved | None:
    """A changed list may lack some of a stored board's letters. Such a tile is as good as a blank."""
    if not solver.alphabet.spells(letters):
        letters = "".join(
            tile if solver.alphabet.spells(tile.strip("[]")) else BLANK for tile in split(letters)
        )
    try:
        return solver.solve(letters)
    except LimitError:
        if keeps_unsolved:
            return None
        raise
