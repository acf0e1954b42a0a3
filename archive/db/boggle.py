"""Stored Boggle boards and their answers."""

from collections.abc import Sequence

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
    required("word_count", Integer),
    required("points", Integer),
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
    connection: Connection, list_id: int, digest: str, rules: str, shape: str, boards: Sequence[Solved]
) -> None:
    """Store solved boards, in place of any earlier results for them. The caller holds the `boggle` lock."""
    same_letters = _score.letters.in_([board.letters for board in boards])
    _remove(
        connection, same_letters, _score.word_list_id == list_id, _score.rules == rules, _score.shape == shape
    )
    numbered = list(enumerate(boards, (connection.scalar(select(func.max(_score.id))) or 0) + 1))
    scores = (
        (i, list_id, digest, rules, shape, board.letters, board.word_count, board.points)
        for i, board in numbered
    )
    insert_rows(connection, boggle_scores, scores)
    insert_rows(
        connection, boggle_words, ((i, a.word, a.points) for i, board in numbered for a in board.answers)
    )


def remove_boards(connection: Connection, list_id: int) -> None:
    _remove(connection, _score.word_list_id == list_id)


def _remove(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    connection.execute(
        boggle_words.delete().where(boggle_words.c.board_id.in_(select(_score.id).where(*conditions)))
    )
    connection.execute(boggle_scores.delete().where(*conditions))
