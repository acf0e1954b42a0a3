"""These calls read the stored Boggle boards."""

from archive.boggle.queries import Collection, answers, best, collections

__all__ = ["Collection", "answers", "best", "collections"]
