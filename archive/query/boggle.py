"""Questions about stored Boggle boards."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Table, func, select

from archive.boggle.results import Score
from archive.db.boggle import boggle_answers, boggle_boards, boggle_scores
from archive.db.words import word_lists


@dataclass(frozen=True)
class Collection:
    """The stored boards of one list, rule set and shape."""

    word_list: str
    rules: str
    shape: str


def collections(connection: Connection) -> dict[Collection, int]:
    """How many boards each has."""
    names = boggle_boards.c.word_list, boggle_boards.c.rules, boggle_boards.c.shape
    rows = connection.execute(select(*names, func.count()).group_by(*names).order_by(*names))
    return {Collection(*collection): count for *collection, count in rows}


def board_count(connection: Connection) -> int:
    """A board counts once, under however many lists and rules it is stored."""
    boards = select(boggle_scores.c.letters, boggle_scores.c.shape).distinct().subquery()
    return connection.execute(select(func.count()).select_from(boards)).scalar_one()


def best(connection: Connection, collection: Collection, limit: int = 10) -> list[Score]:
    board = boggle_boards.c
    query = select(board.letters, board.word_count, board.points).where(*_within(boggle_boards, collection))
    return [
        Score(*row)
        for row in connection.execute(query.order_by(board.points.desc(), board.letters).limit(limit))
    ]


def answers(connection: Connection, collection: Collection, letters: str) -> dict[str, int]:
    """A board's words, with their points."""
    answer = boggle_answers.c
    query = select(answer.word, answer.points).where(
        answer.letters == letters, *_within(boggle_answers, collection)
    )
    return {row.word: row.points for row in connection.execute(query.order_by(answer.word))}


def stored_letters(connection: Connection, collection: Collection) -> set[str]:
    return set(connection.scalars(select(boggle_boards.c.letters).where(*_within(boggle_boards, collection))))


def outdated(connection: Connection) -> dict[Collection, list[str]]:
    """The boards whose list has changed since they were solved."""
    board = boggle_scores.c
    query = (
        select(word_lists.c.name, board.rules, board.shape, board.letters)
        .join(boggle_scores)
        .order_by(board.id)
    )
    found: dict[Collection, list[str]] = {}
    for name, rules, shape, letters in connection.execute(
        query.where(board.word_list_digest != word_lists.c.digest)
    ):
        found.setdefault(Collection(name, rules, shape), []).append(letters)
    return found


def _within(view: Table, collection: Collection) -> list[ColumnElement[bool]]:
    return [view.c[name] == value for name, value in vars(collection).items()]
