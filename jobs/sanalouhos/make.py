"""Make boards, and perhaps store them as days."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from archive.db import Archive, sanalouhos
from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.query import sanalouhos as query
from archive.query import words
from archive.sanalouhos import MOST_STORED_SOLUTIONS
from archive.sanalouhos.sightings import MADE, Sighting
from archive.words import WordList
from archive.words.reader import read_named_words
from jobs.runtime import clock
from jobs.runtime.progress import progress
from jobs.runtime.runs import exclusive, recorded
from jobs.sanalouhos.solve import JOB
from jobs.sanalouhos.store import refuse_to_mix
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure, typed_words

if TYPE_CHECKING:
    from archive.sanalouhos.making import Made


@dataclass(frozen=True)
class Order:
    """What `sanalouhos make` is asked for."""

    count: int = 1
    seed: int | str | None = None
    most_solutions: int = 1
    using: str | Path | None = None
    theme: Sequence[str] = ()


def make(word_list: WordList, order: Order, avoided: Iterable[str] = ()) -> list["Made"]:
    from archive.sanalouhos.making import MOST_BOARDS, Maker

    if not 1 <= order.count <= MOST_BOARDS:
        raise LimitError(f"From 1 to {MOST_BOARDS:,} boards can be made at once.")
    using = set(read_named_words(Path(order.using), word_list.recipe)[0]) if order.using else None
    theme = sorted(typed_words(order.theme, word_list.alphabet))
    maker = Maker(
        word_list,
        using=using,
        theme=theme,
        most_solutions=order.most_solutions,
        seed=order.seed,
        avoided=avoided,
    )
    boards = []
    with progress("Making boards", order.count) as advance:
        for _ in range(order.count):
            boards.append(maker.make())
            advance()
    return boards


def make_days(
    archive: Archive, choice: Choice, order: Order, first: date, *, replaces_board: bool = False
) -> list[date]:
    """Store the boards with their solutions on consecutive days: all of them, or none."""
    with recorded(archive, JOB) as run:
        with archive.reading() as connection:
            refuse_to_mix(connection, is_made=True)
        with exclusive(archive, LOCK):
            name = ensure(archive, run, choice)
        with archive.reading() as connection:
            word_list = words.load(connection, words.require(connection, name))
            stored = {board.day: board.letters for board in query.boards(connection)}
            marks = [*stored.items(), *query.laid_words(connection).items()]
        others = (mark for day, mark in marks if not 0 <= (day - first).days < order.count)
        boards = {first + timedelta(days): made for days, made in enumerate(make(word_list, order, others))}
        new = {day: made for day, made in boards.items() if stored.get(day) != made.letters}
        if (taken := new.keys() & stored.keys()) and not replaces_board:
            raise InputError(f"{min(taken)} already has a board. Start later, or add --replace.")
        with archive.writing() as connection:
            for day, (letters, solved) in new.items():
                sanalouhos.save_board(connection, Sighting(day, letters, MADE, True), clock.now())
                rows = sanalouhos.solution_rows(day, islice(solved.solutions(), MOST_STORED_SOLUTIONS))
                sanalouhos.save_solutions(connection, day, word_list, solved.counts, solved.words, rows)
        if new:
            run.note(f"Stored {plural(len(new), 'made board')}, from {min(new)} to {max(new)}.")
        return list(boards)
