"""What became of a player's guess."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    """It is true if the guess was right."""

    word: str
    reason: str
    """`right`, or else why not. docs/python.md lists the reasons."""
    points: int = 0
    is_pangram: bool = False
    is_bonus: bool = False

    def __bool__(self) -> bool:
        return self.reason == "right"
