"""The whole schema. Importing a module of tables is what registers them."""

from archive.db import bee, bee_days, boggle, calendars, grids, runs, sanalouhos, settings, words
from archive.db.schema import tables, views
from archive.puzzles import modules

modules("archive.db.{}")

__all__ = [
    "bee",
    "bee_days",
    "boggle",
    "calendars",
    "grids",
    "runs",
    "sanalouhos",
    "settings",
    "tables",
    "views",
    "words",
]
