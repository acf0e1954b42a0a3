"""Find a day's bonus words in a large list, after only a moment's preparation."""

from archive.bee.rules import rules_named
from archive.days.values import Day
from archive.words import WordList


class BonusFinder:
    def __init__(self, word_list: WordList) -> None:
        from archive.words.arrays import word_masks

        self._words = word_list.words
        self._alphabet = word_list.alphabet
        self._masks = word_masks(word_list.words, word_list.alphabet)

    def __call__(self, day: Day) -> list[str]:
        """The day may have letters that the list's alphabet lacks."""
        allowed = self._alphabet.mask("".join(filter(self._alphabet.spells, day.puzzle)))
        [places] = (self._masks & ~allowed == 0).nonzero()
        centre = day.puzzle[0]
        shortest = rules_named(day.rules).shortest_word
        spelled = map(self._words.__getitem__, places.tolist())
        return [word for word in spelled if centre in word and len(word) >= shortest]
