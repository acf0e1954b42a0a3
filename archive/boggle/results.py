"""What solving a board gives."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    letters: str
    word_count: int
    points: int


@dataclass(frozen=True)
class Answer:
    word: str
    points: int
    path: tuple[int, ...]
    """Cell numbers, of one of the paths that spell it."""


@dataclass(frozen=True)
class Solved(Score):
    answers: list[Answer]
    """In alphabetical order."""
