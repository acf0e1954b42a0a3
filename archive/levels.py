"""How hard a puzzle is, going by how well its words are known.

A word's *frequency* is its Zipf value in wordfreq: 3 is once in a million words.
"""

from datetime import date

from archive.errors import InputError

EASY = "easy"
MEDIUM = "medium"
HARD = "hard"
WEEKLY = "weekly"
ANY = "any"
LEVELS = (EASY, MEDIUM, HARD, WEEKLY, ANY)

FAMILIAR = 2.5
"""The frequency from which most people know a word."""

_BY_WEEKDAY = (EASY, EASY, MEDIUM, MEDIUM, MEDIUM, HARD, HARD)


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise InputError(f"There is no level called {level[:40]!r}. Choose from {', '.join(LEVELS)}.")
    return level


def level_on(level: str, day: date | None) -> str:
    """What `weekly` means on a day. Any other level stays as it is."""
    if level != WEEKLY:
        return level
    return _BY_WEEKDAY[day.weekday()] if day else MEDIUM
