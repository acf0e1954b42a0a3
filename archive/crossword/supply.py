"""The *supply* is the answers that one list's crosswords may have, with their clues."""

from functools import cached_property

from archive import config
from archive.crossword.patterns import OPEN_SIDE, SIDE
from archive.days.setter import Material
from archive.grids.clues import Clues, clues_by_word, owners_lines, shipped_phrases
from archive.grids.grid import SHORTEST_WORD

_FEWEST_FOR_DENSE_GRIDS = 3500


class Supply:
    def __init__(self, material: Material) -> None:
        self.material = material

    def blocked_in(self, text: str) -> frozenset[str]:
        return self.material.vocabulary.blocked.intersection(self.material.word_list.recipe.words_in(text))

    @cached_property
    def layable(self) -> frozenset[str]:
        return frozenset(self.material.word_list.words) - self.material.word_list.never_laid

    @cached_property
    def phrases(self) -> frozenset[str]:
        material = self.material
        vocabulary = material.vocabulary
        unwanted = vocabulary.dropped | vocabulary.hidden | {*material.word_list.recipe.exclude}
        return frozenset(shipped_phrases(material.word_list.language)) - unwanted

    @cached_property
    def all_clues(self) -> dict[str, Clues]:
        own = owners_lines(config.values(self.material.connection))
        fit = [line for line in own if not self.blocked_in(line)]
        return clues_by_word(self.material.word_list.recipe, fit)

    @cached_property
    def is_dense(self) -> bool:
        """It tells whether the list has enough short words with clues for grids with every letter crossed."""
        short = [word for word in self.layable & self.all_clues.keys() if SHORTEST_WORD <= len(word) <= SIDE]
        return len(short) >= _FEWEST_FOR_DENSE_GRIDS

    @cached_property
    def clues(self) -> dict[str, Clues]:
        """These are the clues of the answers that may be laid."""
        layable = self.layable | self.phrases if self.is_dense else self.layable
        lengths = range(SHORTEST_WORD, OPEN_SIDE + 1)
        return {
            word: clues for word, clues in self.all_clues.items() if len(word) in lengths and word in layable
        }
