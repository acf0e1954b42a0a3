"""The whole schema. Importing a module of tables is what registers them."""

from archive import games
from archive.days import tables as days
from archive.db import journal, runs, settings, words
from archive.db.schema import tables, views

games.every_game()

__all__ = ["days", "journal", "runs", "settings", "tables", "views", "words"]
