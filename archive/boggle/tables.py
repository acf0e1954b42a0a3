"""Stored Boggle boards and their answers."""

from collections.abc import Mapping
from itertools import count

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    UniqueConstraint,
    func,
    select,
)

from archive.boggle.results import Solved
from archive.db.bulk import insert_rows
from archive.db.schema import TEXT, Kind, key, required, tables, view
from archive.db.words import word_lists

boggle_scores = Table(
    "boggle_scores",
    tables,
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("word_list_id", Integer, ForeignKey(word_lists.c.id)),
    required("word_list_digest", TEXT),
    required("rules", TEXT),
    required("shape", TEXT),
    required("letters", TEXT),
    Column("word_count", Integer),  # null, like the points, for a board that is past the solver's limits
    Column("points", Integer),
    UniqueConstraint("letters", "word_list_id", "rules", "shape"),
    Index(None, "word_list_id", "rules", "shape", "points"),
)

boggle_words = Table(
    "boggle_words",
    tables,
    key("board_id", Integer),
    key("word", TEXT),
    required("points", Integer),
    sqlite_with_rowid=False,
)

_BOARD: dict[str, Kind] = {"word_list": TEXT, "rules": TEXT, "shape": TEXT, "letters": TEXT}
boggle_boards = view("boggle_boards", **_BOARD, word_count=Integer, points=Integer)
boggle_answers = view("boggle_answers", **_BOARD, word=TEXT, points=Integer)

_score = boggle_scores.c


def save_boards(
    connection: Connection,
    list_id: int,
    digest: str,
    rules: str,
    shape: str,
    boards: Mapping[str, Solved | None],
) -> None:
    """Replace any earlier results. None marks a board unsolved. The caller holds the `boggle` lock."""
    same_collection = _score.word_list_id == list_id, _score.rules == rules, _score.shape == shape
    _remove(connection, _score.letters.in_(boards), *same_collection)
    ids = dict(zip(boards, count((connection.scalar(select(func.max(_score.id))) or 0) + 1)))
    scores = (
        (ids[letters], list_id, digest, rules, shape, letters, one and one.word_count, one and one.points)
        for letters, one in boards.items()
    )
    insert_rows(connection, boggle_scores, scores)
    answers = (
        (ids[letters], a.word, a.points) for letters, one in boards.items() if one for a in one.answers
    )
    insert_rows(connection, boggle_words, answers)


def remove_boards(connection: Connection, list_id: int) -> None:
    _remove(connection, _score.word_list_id == list_id)


def _remove(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    connection.execute(
        boggle_words.delete().where(boggle_words.c.board_id.in_(select(_score.id).where(*conditions)))
    )
    connection.execute(boggle_scores.delete().where(*conditions))
