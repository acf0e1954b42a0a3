"""The rule sets."""

from dataclasses import dataclass, replace

from archive.errors import InputError
from archive.tracing.shape import Shape


@dataclass(frozen=True)
class Rules:
    name: str
    points_by_length: tuple[int, ...]
    """The last stands for all longer words too, and 0 for a word that is too short."""
    has_qu_tile: bool

    def points(self, word: str) -> int:
        return self.points_by_length[min(len(word), len(self.points_by_length) - 1)]

    def tiles(self, word: str) -> str | None:
        """The word with one letter for each tile, or None if it cannot score."""
        if not self.points(word):
            return None
        if not self.has_qu_tile or "q" not in word:
            return word
        return word.replace("qu", "q") if word.count("q") == word.count("qu") else None


CUBE = Rules("cube", (0, 1), has_qu_tile=False)
CLASSIC = Rules("classic", (0, 0, 0, 1, 1, 2, 3, 5, 11), has_qu_tile=True)
BIG = Rules("big", (0, 0, 0, 0, 1, 2, 3, 5, 11), has_qu_tile=True)
RULES = {rules.name: rules for rules in (CUBE, CLASSIC, BIG)}


def rules_for(shape: Shape, name: str | None = None, *, plain_q: bool = False) -> Rules:
    if name is not None and name not in RULES:
        raise InputError(f"There are no Boggle rules called {name!r}. Choose from {', '.join(RULES)}.")
    rules = RULES[name] if name else CUBE if len(shape.sides) == 3 else CLASSIC
    return replace(rules, has_qu_tile=False) if plain_q else rules
