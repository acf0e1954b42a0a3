"""Questions about stored Boggle boards."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Table, func, select

from archive.boggle.boards import parse_board
from archive.boggle.results import Score
from archive.boggle.rules import rules_for
from archive.boggle.tables import boggle_answers, boggle_boards, boggle_scores
from archive.db.words import word_lists
from archive.errors import MissingError, check_limit
from archive.tracing.shape import Shape
from archive.words import Alphabet
from archive.words.alphabet import clean_letters


@dataclass(frozen=True)
class Collection:
    """The stored boards of one list, rule set and shape."""

    word_list: str
    rules: str
    shape: str


_board = boggle_boards.c
_IS_SOLVED = _board.points.is_not(None)


def collections(connection: Connection) -> dict[Collection, int]:
    """How many solved boards each has."""
    names = _board.word_list, _board.rules, _board.shape
    query = select(*names, func.count()).where(_IS_SOLVED).group_by(*names).order_by(*names)
    return {Collection(*collection): count for *collection, count in connection.execute(query)}


def board_count(connection: Connection) -> int:
    """A solved board counts once, under however many lists and rules it is stored."""
    boards = select(_board.letters, _board.shape).where(_IS_SOLVED).distinct().subquery()
    return connection.execute(select(func.count()).select_from(boards)).scalar_one()


def best(connection: Connection, collection: Collection, limit: int = 10) -> list[Score]:
    check_limit(limit)
    query = select(_board.letters, _board.word_count, _board.points).where(
        _IS_SOLVED, *_within(boggle_boards, collection)
    )
    rows = connection.execute(query.order_by(_board.points.desc(), _board.letters).limit(limit)).all()
    if not rows and collection not in (known := collections(connection)):
        raise MissingError(
            f"No solved board is in {collection}. The archive has: {', '.join(map(str, known)) or 'none'}."
        )
    return [Score(*row) for row in rows]


def answers(connection: Connection, collection: Collection, letters: str) -> dict[str, int]:
    """A board's words, with their points. The board may be typed as for the commands."""
    shape = Shape.parse(collection.shape)
    answer = boggle_answers.c
    alphabet = Alphabet.of("".join(filter(str.isalpha, clean_letters(letters))) or "a")
    letters = parse_board(letters, alphabet, shape, rules_for(shape, collection.rules))
    query = select(answer.word, answer.points).where(
        answer.letters == letters, *_within(boggle_answers, collection)
    )
    found = {row.word: row.points for row in connection.execute(query.order_by(answer.word))}
    board = select(_board.letters).where(_board.letters == letters, _IS_SOLVED)
    if not found and not connection.scalar(board.where(*_within(boggle_boards, collection))):
        raise MissingError(f"{letters[:64]} is no solved board of {collection}.")
    return found


def stored_letters(connection: Connection, collection: Collection) -> set[str]:
    return set(connection.scalars(select(_board.letters).where(*_within(boggle_boards, collection))))


def unsolved(connection: Connection) -> dict[Collection, list[str]]:
    """The boards on which their list gives more word paths than the solver's limit. They have no score."""
    return _boards(connection, boggle_scores.c.points.is_(None))


def outdated(connection: Connection) -> dict[Collection, list[str]]:
    """The boards whose list has changed since they were last tried."""
    return _boards(connection, boggle_scores.c.word_list_digest != word_lists.c.digest)


def _boards(connection: Connection, *conditions: ColumnElement[bool]) -> dict[Collection, list[str]]:
    board = boggle_scores.c
    query = select(word_lists.c.name, board.rules, board.shape, board.letters).join(boggle_scores)
    found: dict[Collection, list[str]] = {}
    for name, rules, shape, letters in connection.execute(query.where(*conditions).order_by(board.id)):
        found.setdefault(Collection(name, rules, shape), []).append(letters)
    return found


def _within(view: Table, collection: Collection) -> list[ColumnElement[bool]]:
    return [view.c[name] == value for name, value in vars(collection).items()]
