"""Give a day's answers clues that suit its level, and that readers have not seen lately."""

from collections.abc import Callable, Mapping, Sequence

from archive.grids.clues import Clues, given_away
from archive.levels import EASY, HARD
from archive.words import Recipe

_LIVELY_ON_AN_EASY_DAY = 5
_WEEKEND_CLUES_IN_MIDWEEK = 2


def for_level(clues: Clues, level: str) -> tuple[str, ...]:
    """Give the bank's clues that a level may use, in the order in which it usually wants them."""
    if level == EASY:
        return clues.plain + clues.lively
    if level == HARD and clues.weekend:
        return clues.weekend + clues.lively
    return clues.of_the_bank


class Cluer:
    """It serves one day. `seen` are the clues that must rest on that day."""

    def __init__(
        self, clues: Mapping[str, Clues], level: str, seen: frozenset[str], age: Callable[[str], float]
    ) -> None:
        """`age` tells how many days lie between this one and a clue's nearest use."""
        self._clues = clues
        self._level = level
        self._seen = seen
        self._age = age

    def is_spent(self, word: str) -> bool:
        """The owner's clues take turns instead, for a word that the bank does not have."""
        clues = self._clues[word]
        return bool(clues.of_the_bank) and self._seen.issuperset(clues.own + for_level(clues, self._level))

    def clue_each(self, words: Sequence[str], recipe: Recipe, fixed: Mapping[str, str]) -> dict[str, str]:
        """A word whose clues all give an answer away is left out. `fixed` clues are taken as they are."""
        chosen = {word: fixed[word] for word in words if word in fixed}
        quota = _LIVELY_ON_AN_EASY_DAY if self._level == EASY else _WEEKEND_CLUES_IN_MIDWEEK
        for word in (word for word in words if word not in fixed):
            clues = self._clues[word]
            favoured = clues.lively if self._level == EASY else clues.weekend
            for clue in self._in_turn(clues, favoured if quota > 0 else ()):
                if clue not in chosen.values() and not given_away(clue, words, recipe):
                    chosen[word] = clue
                    quota -= clue in favoured
                    break
        return chosen

    def count_with_life(self, chosen: Mapping[str, str]) -> int:
        return sum(
            word not in self._clues or clue not in self._clues[word].plain for word, clue in chosen.items()
        )

    def _in_turn(self, clues: Clues, favoured: tuple[str, ...]) -> list[str]:
        own = sorted(clues.own, key=self._age, reverse=True)
        if not clues.of_the_bank:
            return own
        rested = [
            clue for clue in (*own, *favoured, *for_level(clues, self._level)) if clue not in self._seen
        ]
        return rested if self._seen else sorted(rested, key=self._age, reverse=True)
