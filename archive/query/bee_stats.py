"""This call gives the totals and records of the stored Bee puzzles."""

from archive.bee.stats import Stats, stats

__all__ = ["Stats", "stats"]
