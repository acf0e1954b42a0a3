import pytest
from sqlalchemy import Column, Integer, MetaData, Table, Text

from archive.db import bulk, open_for_writing


@pytest.mark.both_databases
def test_text_stays_text_in_a_bulk_load(program, monkeypatch):
    monkeypatch.setattr(bulk, "_ROWS_A_BLOCK", 1)
    rows = list(enumerate(["sää", None, "None", "a\tb", "a\nb", "a\rb", "\\N", "\\.", "%s", "", "plain"]))
    table = Table("scratch", MetaData(), Column("number", Integer), Column("text", Text))
    with open_for_writing(program.db).writing() as connection:
        table.create(connection)
        bulk.insert_rows(connection, table, rows)
        assert connection.execute(table.select().order_by("number")).all() == rows
