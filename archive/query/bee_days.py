"""This call reads the Bee's days."""

from archive.bee.day_queries import Series, puzzles

__all__ = ["Series", "puzzles"]
