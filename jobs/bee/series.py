"""Which series of days `--words` and `--rules` mean."""

from sqlalchemy import Connection

from archive.bee import rules_named
from archive.db.bee_days import Series
from archive.query import bee_days, words
from jobs.words.resolve import stored_name


def series_named(connection: Connection, typed: str | None, rules: str) -> Series:
    """Days outlive their list, so a name that has days needs no stored list."""
    name = typed or words.default_name(connection)
    if typed and not bee_days.series_of(connection, name):
        name = stored_name(connection, typed) or name
    return Series(name, rules_named(rules).name)
