"""The whole schema. Importing a module of tables is what registers them."""

from archive.db import bee, boggle, grids, runs, sanalouhos, settings, words
from archive.db.schema import tables, views

__all__ = ["bee", "boggle", "grids", "runs", "sanalouhos", "settings", "tables", "views", "words"]
