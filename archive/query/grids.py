"""These calls read the stored grid counts."""

from archive.grids.queries import GridCount, counts, find

__all__ = ["GridCount", "counts", "find"]
