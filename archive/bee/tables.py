"""Stored Bee puzzles. Answers are not rows: `bee_answers` follows the links from a hive to its words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING

from sqlalchemy import (
    BigInteger,
    Boolean,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    UniqueConstraint,
    select,
)

from archive.db.base import Archive
from archive.db.bulk import analyze, indexing_afterwards, insert_rows
from archive.db.schema import TEXT, DayText, Kind, key, required, tables, view
from archive.db.words import word_lists

if TYPE_CHECKING:
    from archive.bee.generate import Hives, Puzzles, Words

bee_builds = Table(
    "bee_builds",
    tables,
    key("id", Integer),
    required("word_list_id", Integer, ForeignKey(word_lists.c.id)),
    required("rules", TEXT),
    required("size", Integer),
    required("puzzle_count", Integer),
    required("answer_count", BigInteger),
    required("points", BigInteger),
    UniqueConstraint("word_list_id", "rules", "size"),
)

bee_links = Table(
    "bee_links",
    tables,
    key("word_list_id", Integer),
    key("size", Integer),
    key("hive", BigInteger),
    key("mask", BigInteger),
    Index(None, "mask", "word_list_id", "size", "hive"),
    sqlite_with_rowid=False,
)

bee_build_puzzles = Table(
    "bee_build_puzzles",
    tables,
    key("build_id", Integer),
    key("name", TEXT),
    required("letters", TEXT),
    required("hive", BigInteger),
    required("centre_mask", BigInteger),
    required("answer_count", Integer),
    required("pangram_count", Integer),
    required("points", Integer),
    Index(None, "build_id", "hive", "centre_mask", "name"),
    Index(None, "build_id", "answer_count"),
    Index(None, "letters", "build_id"),
    Index(None, "build_id", "points"),
    sqlite_with_rowid=False,
)

bee_build_words = Table(
    "bee_build_words",
    tables,
    key("build_id", Integer),
    key("mask", BigInteger),
    key("word", TEXT),
    required("points", Integer),
    required("is_pangram", Boolean),
    required("puzzle_count", Integer),
    Index(None, "word", "build_id"),
    sqlite_with_rowid=False,
)

_BUILD: dict[str, Kind] = {"word_list": TEXT, "rules": TEXT, "size": Integer}
bee_puzzles = view(
    "bee_puzzles",
    **_BUILD,
    name=TEXT,
    centre=TEXT,
    letters=TEXT,
    answer_count=Integer,
    pangram_count=Integer,
    points=Integer,
)
bee_answers = view("bee_answers", **_BUILD, name=TEXT, word=TEXT, points=Integer, is_pangram=Boolean)
bee_words = view("bee_words", **_BUILD, word=TEXT, puzzle_count=Integer)

_DAY: dict[str, Kind] = {"word_list": TEXT, "rules": TEXT, "day": DayText}
bee_days = view("bee_days", **_DAY, name=TEXT)
bee_day_answers = view(
    "bee_day_answers", **_DAY, word=TEXT, points=Integer, is_pangram=Boolean, is_bonus=Boolean
)


@dataclass(frozen=True)
class NewBuild:
    """The puzzles of one list, rule set and size, computed and ready to store."""

    rules: str
    hives: "Hives"
    puzzles: "Puzzles"
    words: "Words"


def save_builds(
    connection: Connection, list_id: int, builds: Iterable[NewBuild], advance: Callable[[], None]
) -> None:
    with indexing_afterwards(connection, bee_links, bee_build_puzzles, bee_build_words):
        for build in builds:
            _save_build(connection, list_id, build)
            advance()
    analyze(connection, word_lists, bee_builds, bee_links, bee_build_puzzles, bee_build_words)


def _save_build(connection: Connection, list_id: int, build: NewBuild) -> None:
    size = build.hives.size
    puzzles = build.puzzles
    words = build.words
    same_links = (bee_builds.c.word_list_id == list_id) & (bee_builds.c.size == size)
    if connection.scalar(select(bee_builds.c.id).where(same_links).limit(1)) is None:
        hives, masks = build.hives.links()
        insert_rows(connection, bee_links, zip(repeat(list_id), repeat(size), hives.tolist(), masks.tolist()))
    totals = bee_builds.insert().values(
        word_list_id=list_id,
        rules=build.rules,
        size=size,
        puzzle_count=len(puzzles.name),
        answer_count=int(puzzles.answer_count.sum()),
        points=int(puzzles.points.sum()),
    )
    build_id = connection.scalar(totals.returning(bee_builds.c.id))
    for table, columns in ((bee_build_puzzles, puzzles), (bee_build_words, words)):
        values = [getattr(columns, column.name).tolist() for column in list(table.columns)[1:]]
        insert_rows(connection, table, zip(repeat(build_id), *values))


def settle(archive: Archive) -> None:
    """Call after builds are committed, so that `bee_answers` can be read from the indexes alone."""
    archive.settle(bee_links, bee_build_puzzles, bee_build_words)


def remove_builds(connection: Connection, list_id: int) -> None:
    builds = select(bee_builds.c.id).where(bee_builds.c.word_list_id == list_id)
    for table in (bee_build_puzzles, bee_build_words):
        connection.execute(table.delete().where(table.c.build_id.in_(builds)))
    for table in (bee_links, bee_builds):
        connection.execute(table.delete().where(table.c.word_list_id == list_id))
