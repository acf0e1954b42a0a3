"""What is left to pick for a series of Bee days."""

from functools import partial

from sqlalchemy import Connection

from archive.bee import STANDARD_SIZE
from archive.bee.judging import Judge
from archive.bee.picking import Picker
from archive.db.bee_days import Series
from archive.query import bee, bee_days


def picker(connection: Connection, series: Series, judge: Judge) -> Picker | None:
    """None if the series' puzzles are not built."""
    for build in bee.builds(connection):
        if (build.word_list, build.rules, build.size) == (*series, STANDARD_SIZE):
            return Picker(
                judge,
                partial(bee.names, connection, build),
                used=bee.daily_picks(connection, *series).values(),
                vetoed=bee_days.vetoes(connection, series),
                real=bee_days.real_names(connection),
            )
    return None
