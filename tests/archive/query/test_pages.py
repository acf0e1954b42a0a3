"""The pages on SQL and Python are run, and say what the schema says."""

import re

import pytest

from archive.db.models import tables, views
from archive.query import sql_schema
from scripts import sql_reference
from tests.support.content import MINI, PUBLIC_VIEWS, fill
from tests.support.needs import ROOT


def test_every_public_column_has_a_meaning(lone):
    described = {view["name"]: list(view["columns"]) for view in lone.json("sql", "--schema")}
    assert described.keys() >= {*PUBLIC_VIEWS, *views.tables}
    for name, columns in described.items():
        stored = {**tables.tables, **views.tables}[name].columns.keys()
        assert columns == stored if name in views.tables else set(columns) <= set(stored)
    printed = lone.run("sql", "--schema").stdout
    assert all(meaning in printed for view in sql_schema.views() for meaning in view.columns.values())
    assert "either" in lone.error("sql", status=2)


def test_the_page_and_the_metadata_are_current():
    remedy = "run: python -m scripts.sql_reference"
    assert sql_reference.PAGE.read_text(encoding="utf-8") == sql_reference.page(), remedy
    assert sql_reference.METADATA.read_text(encoding="utf-8") == sql_reference.metadata(), remedy


@pytest.mark.both_databases
def test_each_useful_query_finds_something(program, tmp_path, write):
    fill(program, tmp_path)
    program.run("boggle", "set", "2024-05-11", "game/plea/xxxx/xxxx")
    program.run("crossword", "set", "2024-05-11", write("mini.xd", MINI))
    program.run("bee", "build", "--rules", "riddler")
    assert len(sql_reference.queries()) > 10
    for title, query in sql_reference.queries().items():
        assert program.json("sql", query.replace("eirstad", "glmpxae")), title


@pytest.mark.slow
def test_the_python_page():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert blocks
    for block in blocks:
        exec(block, {})
