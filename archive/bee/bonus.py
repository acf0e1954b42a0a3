"""Find a day's bonus words in a large list, after only a moment's preparation."""

from archive.bee.puzzle import solve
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
        fitting = [self._words[place] for place in places.tolist()]
        return [answer.word for answer in solve(day.puzzle, fitting, day.rules).answers]
