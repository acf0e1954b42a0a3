"""What Sanalouhos keeps beside its days: how the real game's boards were seen, and every board's
solutions."""

import hashlib
from collections.abc import Iterable
from datetime import date, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Table,
    literal,
    select,
)

from archive.db.bulk import insert_rows
from archive.db.runs import storable
from archive.db.schema import TEXT, DayText, UtcTime, key, required, tables, view
from archive.sanalouhos.results import Findings
from archive.sanalouhos.sightings import Sighting

FOUND = "found"
DOUBTFUL = "doubtful"
NO_BOARD = "no board"
FAILED = "failed"

SCRAPING_SINCE = "scraping_since"
"""This setting has the first day that the scheduler wants a board for."""
LOADED_UNTIL = "loaded_until"
"""This one has the last day that `sanalouhos load` brought. The scheduler asks for the days after it."""
NO_REQUESTS_BEFORE = "no_requests_before"


def _board_columns() -> list[Column[object]]:
    return [
        required("letters", TEXT),
        required("source", TEXT),
        required("is_confirmed", Boolean),
        required("raw_reply", LargeBinary),
        required("stored_at", UtcTime),
    ]


sanalouhos_sightings = Table(
    "sanalouhos_sightings",
    tables,
    key("day", DayText),
    *_board_columns(),
    Column("seen_at", UtcTime),
    required("is_doubtful", Boolean),
    CheckConstraint("length(letters) = 30", name="letters"),
    Index(None, "letters"),
)

sanalouhos_replaced_boards = Table(
    "sanalouhos_replaced_boards",
    tables,
    key("id", Integer),
    required("day", DayText),
    *_board_columns(),
    required("replaced_at", UtcTime),
)

# The words of each `--using` file, so that a board can be made again from them.
sanalouhos_pools = Table("sanalouhos_pools", tables, key("digest", TEXT), required("words", TEXT))

sanalouhos_attempts = Table(
    "sanalouhos_attempts",
    tables,
    key("id", Integer),
    required("day", DayText),
    required("source", TEXT),
    required("attempted_at", UtcTime),
    required("outcome", TEXT),
    required("message", TEXT),
    Index(None, "day"),
)

# The list is named as text, so that the solutions outlive it.
sanalouhos_counts = Table(
    "sanalouhos_counts",
    tables,
    key("day", DayText),
    required("word_list", TEXT),
    required("word_list_digest", TEXT),
    required("word_count", Integer),
    required("path_count", Integer),
    required("placement_count", Integer),
    required("solution_count", BigInteger),
    required("stored_solution_count", Integer),
    required("fewest_words", Integer),
    required("most_words", Integer),
    required("fewest_words_solution_count", BigInteger),
    required("useful_word_count", Integer),
)

sanalouhos_solutions = Table(
    "sanalouhos_solutions",
    tables,
    key("day", DayText),
    key("number", Integer),
    required("word_count", Integer),
    required("words", TEXT),
    required("paths", TEXT),
    sqlite_with_rowid=False,
)

sanalouhos_words = Table(
    "sanalouhos_words",
    tables,
    key("day", DayText),
    key("word", TEXT),
    required("solution_count", BigInteger),
    sqlite_with_rowid=False,
)

sanalouhos_boards = view(
    "sanalouhos_boards",
    day=DayText,
    letters=TEXT,
    source=TEXT,
    is_confirmed=Boolean,
    word_list=TEXT,
    solution_count=BigInteger,
    stored_solution_count=Integer,
    fewest_words=Integer,
    most_words=Integer,
    shortest_solution=Integer,
)


def save_sighting(connection: Connection, board: Sighting, now: datetime) -> None:
    """The day must have none."""
    connection.execute(sanalouhos_sightings.insert().values(stored_at=now, **vars(board)))


def retire_sighting(connection: Connection, day: date, now: datetime) -> None:
    """Move a day's sighting, with the reply that it came from, to the replaced ones."""
    same_day = sanalouhos_sightings.c.day == day
    columns = sanalouhos_replaced_boards.columns.keys()[1:]
    earlier = select(*sanalouhos_sightings.c[*columns[:-1]], literal(now, UtcTime)).where(same_day)
    connection.execute(sanalouhos_replaced_boards.insert().from_select(columns, earlier))
    connection.execute(sanalouhos_sightings.delete().where(same_day))


def update_sighting(connection: Connection, board: Sighting) -> None:
    connection.execute(
        sanalouhos_sightings.update().where(sanalouhos_sightings.c.day == board.day).values(vars(board))
    )


def save_attempt(
    connection: Connection, day: date, source: str, outcome: str, message: str, now: datetime
) -> None:
    row = {
        "day": day,
        "source": source,
        "attempted_at": now,
        "outcome": outcome,
        "message": storable(message),
    }
    connection.execute(sanalouhos_attempts.insert().values(row))


def save_pool(connection: Connection, words: Iterable[str]) -> str:
    """Returns the digest by which it is found again."""
    joined = " ".join(sorted(words))
    digest = hashlib.sha256(joined.encode()).hexdigest()[:16]
    connection.execute(sanalouhos_pools.delete().where(sanalouhos_pools.c.digest == digest))
    connection.execute(sanalouhos_pools.insert().values(digest=digest, words=joined))
    return digest


def pool(connection: Connection, digest: str) -> set[str]:
    query = select(sanalouhos_pools.c.words).where(sanalouhos_pools.c.digest == digest)
    return set(connection.execute(query).scalar_one().split())


def save_solutions(connection: Connection, day: date, solved: Findings, word_list: str, digest: str) -> None:
    iso_day = day.isoformat()
    rows = [(iso_day, number, *row) for number, row in enumerate(solved.rows, 1)]
    forget_solutions(connection, day)
    own = {"day": day, "word_list": word_list, "word_list_digest": digest, "stored_solution_count": len(rows)}
    connection.execute(sanalouhos_counts.insert(), own | vars(solved.counts))
    insert_rows(connection, sanalouhos_solutions, rows)
    insert_rows(connection, sanalouhos_words, ((iso_day, *row) for row in solved.words.items()))


def forget_solutions(connection: Connection, day: date) -> None:
    for table in (sanalouhos_words, sanalouhos_solutions, sanalouhos_counts):
        connection.execute(table.delete().where(table.c.day == day))
