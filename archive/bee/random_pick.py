"""Pick a random puzzle that is for no day."""

import logging
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from archive import stored_words
from archive.bee import Puzzle, day_queries, queries
from archive.bee.judging import Judge
from archive.bee.picking import FAIR, Filter, Picker, Standard
from archive.days.setter import chosen_level, has_frequencies
from archive.errors import MissingError
from archive.levels import ANY, level_on

log = logging.getLogger(__name__)


def pick(
    connection: Connection,
    build: queries.Build,
    wanted: Filter = queries.LIKE_THE_REAL_ONES,
    seed: int | str | None = None,
    level: str | None = None,
    tell: Callable[[str], None] = log.info,
) -> Puzzle:
    """Pick as `bee pick` does. `tell` gets what the pick had to give up."""
    build = queries.current(connection, build)
    stored = stored_words.require(connection, build.word_list)
    level = level_on(chosen_level(connection, level) or FAIR, None)
    frequencies = stored_words.frequencies(connection, stored)
    if level != ANY and not has_frequencies(stored.name, frequencies, tell):
        level = ANY
    judge = Judge(stored_words.load(connection, stored), frequencies, build.rules)
    picker = Picker(judge, partial(queries.names, connection, build), real=day_queries.real_names(connection))
    picked = picker.pick(None if seed is None else str(seed), [Standard(wanted, True, "")], level)
    if picked is None:
        raise MissingError(
            f"None of the {build.puzzle_count:,} puzzles is fit to print and passes the filters. Loosen them."
        )
    if picked.concessions:
        tell(f"No better puzzle passes those filters, so this one {' and '.join(picked.concessions)}.")
    return judge.solve(picked.name)
