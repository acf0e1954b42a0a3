"""The three rule sets: what scores, what makes a puzzle valid, and the ranks."""

import math
from dataclasses import dataclass

from archive.errors import InputError

SIZES = range(3, 10)
STANDARD_SIZE = 7

RANK_PERCENTS = {
    "Beginner": 0,
    "Good Start": 2,
    "Moving Up": 5,
    "Good": 8,
    "Solid": 15,
    "Nice": 25,
    "Great": 40,
    "Amazing": 50,
    "Genius": 70,
    "Queen Bee": 100,
}


@dataclass(frozen=True)
class Rules:
    name: str
    shortest_word: int
    scores_length: bool
    pangram_bonus: int
    has_ranks: bool
    banned_letters: str = ""
    fewest_answers: int = 1

    def points(self, length: int, is_pangram: bool) -> int:
        """What a word of this length scores."""
        if length < self.shortest_word:
            return 0
        plain = length if self.scores_length and length > self.shortest_word else 1
        return plain + self.pangram_bonus if is_pangram else plain

    def faults(self, letters: str, answer_count: int, pangram_count: int) -> list[str]:
        """Why these letters make no valid puzzle. Empty if they make one."""
        faults = [f"{self.name} rules ban the letter {ban}" for ban in self.banned_letters if ban in letters]
        if not pangram_count:
            faults.append("no answer is a pangram")
        if self.fewest_answers > max(answer_count, 1):
            faults.append(f"{self.name} rules need {self.fewest_answers} answers, and it has {answer_count}")
        return faults

    def ranks(self, points: int) -> dict[str, int]:
        return rank_points(points) if self.has_ranks else {}


def rank_points(points: int) -> dict[str, int]:
    """Give the points that each rank needs. This is the game's own arithmetic, which `round` is not."""
    return {rank: math.floor(percent / 100 * points + 0.5) for rank, percent in RANK_PERCENTS.items()}


RULES = {
    rules.name: rules
    for rules in (
        Rules("online", shortest_word=4, scores_length=True, pangram_bonus=7, has_ranks=True),
        Rules(
            "riddler",
            shortest_word=4,
            scores_length=True,
            pangram_bonus=7,
            has_ranks=True,
            banned_letters="s",
        ),
        Rules(
            "print", shortest_word=5, scores_length=False, pangram_bonus=2, has_ranks=False, fewest_answers=10
        ),
    )
}


def rules_named(name: str) -> Rules:
    if name not in RULES:
        raise InputError(f"There are no Bee rules called {name!r}. Choose from {', '.join(RULES)}.")
    return RULES[name]
