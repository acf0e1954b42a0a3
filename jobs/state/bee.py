"""Build the Bee's puzzles again, in the order in which they were first built."""

from itertools import groupby

from sqlalchemy import Connection

from archive.db import bee
from archive.query import bee as query
from archive.query import words
from jobs.bee import build


def recompute(connection: Connection) -> None:
    stored = sorted(query.builds(connection), key=lambda one: one.id)
    connection.execute(bee.bee_builds.delete())
    for name, group in groupby(stored, lambda one: one.word_list):
        word_list, variants = words.require(connection, name), [(one.size, one.rules) for one in group]
        builds = build.generate(words.load(connection, word_list), variants)
        builds.sort(key=lambda one: variants.index((one.hives.size, one.rules)))
        build.write(connection, word_list.id, builds)
