"""A random puzzle that is for no day."""

from functools import partial

from sqlalchemy import Connection

from archive.bee import Puzzle
from archive.bee.judging import Judge
from archive.bee.picking import FAIR, Filter, Picker, Standard
from archive.levels import ANY, level_on
from archive.query import bee, bee_days, words
from jobs.calendar.keeper import chosen_level, has_frequencies
from jobs.runtime.runs import Run


def pick(
    connection: Connection, build: bee.Build, wanted: Filter, level: str | None, seed: str | None
) -> Puzzle:
    run, stored = Run(), words.require(connection, build.word_list)
    level = level_on(chosen_level(connection, run, level, is_seeded=seed is not None) or FAIR, None)
    frequencies = words.frequencies(connection, stored) if level != ANY else {}
    if level == ANY or not has_frequencies(run, stored.name, frequencies):
        return bee.pick(connection, build, wanted, seed)
    judge = Judge(words.load(connection, stored), frequencies, build.rules)
    picker = Picker(judge, partial(bee.names, connection, build), real=bee_days.real_names(connection))
    picked = picker.pick(seed, [Standard(wanted, True, "")], level)
    if picked is None:
        puzzle = bee.pick(connection, build, wanted, seed)
        run.tell("WARNING: every puzzle that passes those filters has a word that is not fit to print.")
        return puzzle
    if picked.concessions:
        run.tell(f"No better puzzle passes those filters, so this one {' and '.join(picked.concessions)}.")
    return judge.solve(picked.name)
