"""A random puzzle that is for no day."""

from functools import partial

from sqlalchemy import Connection

from archive.bee import Puzzle
from archive.bee.judging import Judge
from archive.bee.picking import FAIR, Filter, Picker, Standard
from archive.days.setter import chosen_level, has_frequencies
from archive.errors import MissingError
from archive.levels import ANY, level_on
from archive.query import bee, bee_days, words
from jobs.runtime.runs import Run


def pick(
    connection: Connection, build: bee.Build, wanted: Filter, level: str | None, seed: str | None
) -> Puzzle:
    run, stored = Run(), words.require(connection, build.word_list)
    level = level_on(chosen_level(connection, level) or FAIR, None)
    frequencies = words.frequencies(connection, stored)
    if level != ANY and not has_frequencies(stored.name, frequencies, run.tell):
        level = ANY
    judge = Judge(words.load(connection, stored), frequencies, build.rules)
    picker = Picker(judge, partial(bee.names, connection, build), real=bee_days.real_names(connection))
    picked = picker.pick(seed, [Standard(wanted, True, "")], level)
    if picked is None:
        raise MissingError(
            f"None of the {build.puzzle_count:,} puzzles is fit to print and passes the filters. Loosen them."
        )
    if picked.concessions:
        run.tell(f"No better puzzle passes those filters, so this one {' and '.join(picked.concessions)}.")
    return judge.solve(picked.name)
