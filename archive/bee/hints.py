"""The hints page: much about the answers, and none of them."""

from collections import Counter
from dataclasses import dataclass

from archive.bee.puzzle import Puzzle


@dataclass(frozen=True)
class Hints:
    name: str
    centre: str
    is_valid: bool
    answer_count: int
    points: int
    pangram_count: int
    perfect_pangram_count: int
    """Pangrams that use each letter once."""
    is_bingo: bool
    """Whether every letter starts an answer."""
    by_letter_and_length: dict[str, dict[int, int]]
    by_letter: dict[str, int]
    by_length: dict[int, int]
    by_two_letters: dict[str, int]


def hints_for(puzzle: Puzzle) -> Hints:
    words = [answer.word for answer in puzzle.answers]
    by_letter = Counter(word[0] for word in words)
    return Hints(
        name=puzzle.name,
        centre=puzzle.centre,
        is_valid=puzzle.is_valid,
        answer_count=puzzle.answer_count,
        points=puzzle.points,
        pangram_count=puzzle.pangram_count,
        perfect_pangram_count=sum(sorted(word) == list(puzzle.letters) for word in words),
        is_bingo=len(by_letter) == len(puzzle.letters),
        by_letter_and_length={
            letter: _count_lengths([word for word in words if word[0] == letter]) for letter in by_letter
        },
        by_letter=dict(by_letter),
        by_length=_count_lengths(words),
        by_two_letters=dict(Counter(word[:2] for word in words)),
    )


def _count_lengths(words: list[str]) -> dict[int, int]:
    return dict(Counter(sorted(map(len, words))))
