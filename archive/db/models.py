"""The whole schema. Importing a module of tables is what registers them."""

from archive.db import bee, bee_days, boggle, grids, runs, sanalouhos, settings, words
from archive.db.schema import tables, views

__all__ = ["bee", "bee_days", "boggle", "grids", "runs", "sanalouhos", "settings", "tables", "views", "words"]
