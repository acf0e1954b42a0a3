"""Build a day's crossword around a theme: a criss-cross of its own words, or a mini that holds some."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product

from archive.crossword import criss_cross
from archive.crossword.aims import themed_aim
from archive.crossword.cluing import for_level
from archive.crossword.daily import as_word
from archive.crossword.making import Maker, Seeds
from archive.crossword.patterns import OPEN_SIDE, SIDE
from archive.crossword.supply import Supply
from archive.days.values import Theme
from archive.errors import InputError
from archive.grids.clues import Clues
from archive.grids.crossword import Crossword
from archive.grids.grid import SHORTEST_WORD
from archive.markup import from_html
from archive.translation import capitals
from archive.words.nesting import nested_pairs

_FEWEST_FOR_A_CRISS_CROSS = 8
_FEWEST_IN_A_CRISS_CROSS = 5


@dataclass(frozen=True)
class ThemedSearch:
    """It serves one day."""

    supply: Supply
    maker: Callable[[], Maker]
    uses: Counter[str]
    """It counts the themed days that have each word."""
    is_new: Callable[[Crossword], bool]
    when: date
    level: str
    rng: random.Random

    def crossword(self, theme: Theme) -> Crossword | None:
        own = {word: from_html(clue) for word, clue in theme.clues.items()}
        return (
            self._criss_cross(own) if len(own) >= _FEWEST_FOR_A_CRISS_CROSS else self._mini(theme.words, own)
        )

    def _criss_cross(self, clues: Mapping[str, str]) -> Crossword | None:
        recipe = self.supply.material.word_list.recipe
        words = {word for word in clues if SHORTEST_WORD <= len(word) <= criss_cross.LONGEST_SIDE}
        words -= {self.rng.choice(pair) for pair in nested_pairs(words, recipe.language)}
        in_turn = sorted(sorted(words), key=lambda word: self.uses[word] + self.rng.random())
        for rows in criss_cross.criss_crosses(in_turn[: criss_cross.MOST_WORDS], self.rng) if words else ():
            crossword = Crossword(tuple(tuple(capitals(row, recipe.language)) for row in rows))
            if len(crossword.entries) >= _FEWEST_IN_A_CRISS_CROSS and self.is_new(crossword):
                clued = {
                    entry: clues[as_word(crossword.answer(entry), recipe)] for entry in crossword.entries
                }
                return replace(crossword, clues=clued)
        return None

    def _mini(self, words: Sequence[str], own: Mapping[str, str]) -> Crossword | None:
        """Two theme words are better than one, and rested ones better than those of the days nearby."""
        if not self.supply.clues:
            raise InputError(
                "The list has no words with clues to fill a grid with. "
                f"A theme with {_FEWEST_FOR_A_CRISS_CROSS} clues of its own needs none."
            )
        clues = self._clues(words, own)
        resting = self.maker().resting_words(self.when)
        rested = {word: clue for word, clue in clues.items() if word not in resting}
        aim = themed_aim(self.level, self.supply.material.word_list.language, is_dense=self.supply.is_dense)
        for size, some in product((2, 1), [rested, clues] if rested != clues else [clues]):
            seeds = Seeds(some, size)
            if len(some) >= size and (
                made := self.maker().make(self.when, aim, self.rng, self.is_new, seeds)
            ):
                return made
        return None

    def _clues(self, words: Sequence[str], own: Mapping[str, str]) -> dict[str, str]:
        """Give each theme word that fits a grid its own clue, or else the one that has rested longest."""
        longest = SIDE if self.supply.is_dense else OPEN_SIDE
        found = {}
        for word in (word for word in words if SHORTEST_WORD <= len(word) <= longest):
            known = self.supply.all_clues.get(word, Clues())
            if choices := [own[word]] if word in own else [*known.own, *for_level(known, self.level)]:
                found[word] = max(choices, key=lambda clue: self.maker().age_of(clue, self.when))
        if not found:
            raise InputError(
                f"No word of the theme has both a clue and {SHORTEST_WORD} to {longest} letters. Put clues "
                f"beside its words. With {_FEWEST_FOR_A_CRISS_CROSS} of them, longer words fit too."
            )
        return found
