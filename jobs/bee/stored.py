"""Find the stored puzzles that a command's options choose."""

import shlex

from sqlalchemy import Connection

from archive.bee import queries
from archive.errors import MissingError
from jobs.words.resolve import stored_name


def built(connection: Connection, typed: str | None, rules: str, size: int) -> queries.Build:
    name = stored_name(connection, typed)
    if name is None:
        command = f"puzzle-archive bee build --words {shlex.quote(str(typed))} --rules {rules} --size {size}"
        raise MissingError(f"The archive has no puzzles from {typed}. Make them: {command}")
    return queries.find_build(connection, name, rules, size)
