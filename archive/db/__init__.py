"""Connecting, migrating, and the tables with their writers."""

from archive.db.base import Archive
from archive.db.opening import open_archive, open_for_writing

__all__ = ["Archive", "open_archive", "open_for_writing"]
