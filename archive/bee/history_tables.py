"""The real game's days. They cannot be made again, so each keeps its answers as rows."""

from collections.abc import Mapping
from datetime import date, datetime

from sqlalchemy import (
    Boolean,
    Connection,
    Index,
    Integer,
    Table,
)

from archive.bee import Puzzle
from archive.db.bulk import insert_rows
from archive.db.schema import TEXT, DayText, UtcTime, key, required, tables, view

bee_history = Table(
    "bee_history",
    tables,
    key("day", DayText),
    *(required(name, TEXT) for name in ("name", "centre", "letters")),
    *(required(name, Integer) for name in ("answer_count", "pangram_count", "points")),
)
bee_history_answers = Table(
    "bee_history_answers",
    tables,
    key("day", DayText),
    key("word", TEXT),
    required("points", Integer),
    required("is_pangram", Boolean),
    Index(None, "word"),
    sqlite_with_rowid=False,
)
bee_history_stats = view(
    "bee_history_stats",
    day=DayText,
    weekday=Integer,
    is_bingo=Boolean,
    perfect_pangram_count=Integer,
    debut_count=Integer,
)
bee_history_words = view(
    "bee_history_words", word=TEXT, day_count=Integer, first_day=DayText, last_day=DayText, refused_on=DayText
)
bee_replaced_history = Table(
    "bee_replaced_history",
    tables,
    key("id", Integer),
    required("day", DayText),
    required("name", TEXT),
    required("answers", TEXT),
    required("replaced_at", UtcTime),
)


def save_real_days(
    connection: Connection, puzzles: Mapping[date, Puzzle], replaced: Mapping[date, Puzzle], now: datetime
) -> None:
    for day, old in replaced.items():
        words = " ".join(answer.word for answer in old.answers)
        connection.execute(
            bee_replaced_history.insert().values(day=day, name=old.name, answers=words, replaced_at=now)
        )
        for table in (bee_history_answers, bee_history):
            connection.execute(table.delete().where(table.c.day == day))
    columns = bee_history.columns.keys()[1:]
    days = (
        (day.isoformat(), *(getattr(puzzle, name) for name in columns)) for day, puzzle in puzzles.items()
    )
    insert_rows(connection, bee_history, days)
    insert_rows(connection, bee_history_answers, _answer_rows(puzzles))


def _answer_rows(puzzles: Mapping[date, Puzzle]) -> list[tuple[str, str, int, bool]]:
    return [
        (day.isoformat(), answer.word, answer.points, answer.is_pangram)
        for day, puzzle in puzzles.items()
        for answer in puzzle.answers
    ]
