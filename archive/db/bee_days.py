"""Days of the Bee: our own series, and the real game's. Neither can be made again, so each keeps its answers
as rows, and names its list as text."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    Table,
    UniqueConstraint,
)

from archive.bee import Puzzle, solve
from archive.calendar.days import Entry
from archive.db.bulk import insert_rows
from archive.db.schema import TEXT, Day, UtcTime, key, required, tables, view


def _series_columns() -> list[Column[Any]]:
    return [key("word_list", TEXT), key("rules", TEXT)]


def _answer_columns() -> list[Column[Any]]:
    return [key("day", Day), key("word", TEXT), required("points", Integer), required("is_pangram", Boolean)]


bee_days = Table(
    "bee_days",
    tables,
    *_series_columns(),
    key("day", Day),
    required("name", TEXT),
    required("is_set_by_hand", Boolean),
    required("wishes", TEXT),
    UniqueConstraint("word_list", "rules", "name"),
)
bee_day_answers = Table(
    "bee_day_answers", tables, *_series_columns(), *_answer_columns(), sqlite_with_rowid=False
)
bee_vetoes = Table("bee_vetoes", tables, *_series_columns(), key("letters", TEXT))

bee_history = Table(
    "bee_history",
    tables,
    key("day", Day),
    *(required(name, TEXT) for name in ("name", "centre", "letters")),
    *(required(name, Integer) for name in ("answer_count", "pangram_count", "points")),
)
bee_history_answers = Table(
    "bee_history_answers", tables, *_answer_columns(), Index(None, "word"), sqlite_with_rowid=False
)
bee_history_stats = view(
    "bee_history_stats",
    day=Day,
    weekday=Integer,
    is_bingo=Boolean,
    perfect_pangram_count=Integer,
    debut_count=Integer,
)
bee_history_words = view(
    "bee_history_words", word=TEXT, day_count=Integer, first_day=Day, last_day=Day, refused_on=Day
)
bee_replaced_history = Table(
    "bee_replaced_history",
    tables,
    key("id", Integer),
    required("day", Day),
    required("name", TEXT),
    required("answers", TEXT),
    required("replaced_at", UtcTime),
)


class Series(NamedTuple):
    """The days of one list and rule set."""

    word_list: str
    rules: str

    def within(self, table: Table) -> ColumnElement[bool]:
        return (table.c.word_list == self.word_list) & (table.c.rules == self.rules)


def save_days(connection: Connection, series: Series, entries: Mapping[date, Entry | None]) -> None:
    """None empties a day."""
    for table in (bee_day_answers, bee_days):
        connection.execute(table.delete().where(series.within(table), table.c.day.in_(list(entries))))
    filled = {day: entry for day, entry in entries.items() if entry}
    days = ((*series, day.isoformat(), e.name, e.is_set_by_hand, e.wishes) for day, e in filled.items())
    insert_rows(connection, bee_days, days)
    puzzles = {day: solve(entry.name, entry.words, series.rules) for day, entry in filled.items()}
    insert_rows(connection, bee_day_answers, ((*series, *row) for row in _answer_rows(puzzles)))


def save_vetoes(connection: Connection, series: Series, letter_sets: Collection[str]) -> None:
    connection.execute(
        bee_vetoes.delete().where(series.within(bee_vetoes), bee_vetoes.c.letters.in_(letter_sets))
    )
    insert_rows(connection, bee_vetoes, ((*series, letters) for letters in letter_sets))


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
