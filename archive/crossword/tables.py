"""The days' clues stand here again, a row for each, for the view `day_clues`."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import Connection, Integer, Table

from archive.crossword.daily import clued_entries, crossword_of
from archive.days.values import Day
from archive.db.bulk import insert_rows
from archive.db.schema import TEXT, DayText, key, required, tables, view

crossword_clues = Table(
    "crossword_clues",
    tables,
    key("day", DayText),
    key("number", Integer),
    key("direction", TEXT),
    required("answer", TEXT),
    required("clue", TEXT),
    sqlite_with_rowid=False,
)

view("day_clues", day=DayText, number=Integer, direction=TEXT, answer=TEXT, clue=TEXT)


def save_clues(connection: Connection, days: Mapping[date, Day | None]) -> None:
    """None empties a day."""
    connection.execute(crossword_clues.delete().where(crossword_clues.c.day.in_(days)))
    rows = (
        (when.isoformat(), *entry)
        for when, day in days.items()
        if day
        for entry in clued_entries(crossword_of(day))
    )
    insert_rows(connection, crossword_clues, rows)
