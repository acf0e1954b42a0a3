"""Find the Bees that have a theme word as a pangram, or else the most theme words among their answers."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import groupby

from archive.bee import STANDARD_SIZE
from archive.bee.judging import Judge, letter_sets_in
from archive.bee.picking import DAILY
from archive.bee.puzzle import Puzzle
from archive.levels import ANY
from archive.words import WordList

_SOUND_ANSWER_COUNTS = range(15, 101)
_MOST_COMPARED = 40


class ThemedPicker:
    def __init__(
        self, judge: Judge, word_list: WordList, theme_words: Collection[str], shortest: int
    ) -> None:
        """The judge and the list have the theme's words too."""
        self._judge = judge
        self._never_laid = word_list.never_laid.difference(theme_words)
        fitting = [word for word in theme_words if len(word) >= shortest and len(set(word)) <= STANDARD_SIZE]
        self._counts = Counter("".join(sorted(set(word))) for word in fitting)
        merits = {name: self._merit(name) for name in self._names(word_list.words)}
        ranked = sorted((name for name in merits if merits[name][1]), key=lambda name: (merits[name], name))
        self._tiers = [list(tier) for _, tier in groupby(reversed(ranked), merits.__getitem__)]

    @property
    def has_puzzles(self) -> bool:
        return bool(self._tiers)

    def pick(self, level: str, is_wanted: Callable[[Puzzle], bool], rng: random.Random) -> str | None:
        """A puzzle with very few or very many answers is taken only for the sake of a theme pangram."""
        with_a_pangram = [tier for tier in self._tiers if self._merit(tier[0])[0]]
        for tiers, must_be_sound in (
            (with_a_pangram, True),
            (with_a_pangram, False),
            (self._tiers, True),
            (self._tiers, False),
        ):
            for tier in tiers:
                if found := self._fit(rng.sample(tier, len(tier)), is_wanted, must_be_sound):
                    return max(found, key=lambda one: (DAILY.admits(one), self._meets(one, level))).name
        return None

    def _fit(
        self, names: Iterable[str], is_wanted: Callable[[Puzzle], bool], must_be_sound: bool
    ) -> list[Puzzle]:
        found = []
        for name in names:
            if not (self._merit(name)[0] or self._judge.has_familiar_pangram(name) or not must_be_sound):
                continue
            played = self._judge.as_played(name)
            is_sound = played.answer_count in _SOUND_ANSWER_COUNTS or not must_be_sound
            if is_sound and played.is_valid and is_wanted(played) and self._is_printable(name):
                found.append(played)
            if len(found) == _MOST_COMPARED:
                break
        return found

    def _is_printable(self, name: str) -> bool:
        answers = self._judge.solve(name).answers
        pangrams = [answer.word for answer in answers if answer.is_pangram]
        return self._never_laid.isdisjoint(pangrams) and not self._judge.blocked(
            answer.word for answer in answers
        )

    def _meets(self, puzzle: Puzzle, level: str) -> bool:
        return level in (ANY, self._judge.grade(puzzle.name))

    def _merit(self, name: str) -> tuple[bool, int]:
        """Tell whether a theme word is its pangram, and how many are answers."""
        return "".join(sorted(name)) in self._counts, sum(map(self._counts.__getitem__, letter_sets_in(name)))

    def _names(self, words: Iterable[str]) -> list[str]:
        theme_sets = list(map(frozenset, self._counts))
        sets = {letters for letters in map(frozenset, words) if len(letters) == STANDARD_SIZE}
        holding = [letters for letters in sets if any(map(letters.issuperset, theme_sets))]
        return [centre + "".join(sorted(letters - {centre})) for letters in holding for centre in letters]
