"""How the crossword's days are picked, read and checked."""

import html
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from archive import config
from archive.crossword.clues import Clues, clues_by_word, words_in
from archive.crossword.daily import as_word, crossword_of, day_of, entry_named, untitled
from archive.crossword.patterns import SIDE
from archive.crossword.playable import check_playable
from archive.days import queries
from archive.days.setter import Setter
from archive.days.values import MADE, Day
from archive.days.vocabulary import Vocabulary
from archive.errors import InputError
from archive.grids.crossword import Crossword
from archive.grids.grid import BLACK, SHORTEST_WORD
from archive.grids.reader import read_crossword
from archive.grids.writer import losses
from archive.levels import ANY, EASY, HARD, MEDIUM

if TYPE_CHECKING:
    from archive.crossword.making import Aim, Maker

CLUES_SETTING = "crossword.clues"
LEAST_FREQUENCIES = {EASY: 3.5, MEDIUM: 3.3, HARD: 3.0, ANY: 3.0}

_BLOCK_COUNTS = {EASY: range(4, 7), MEDIUM: range(4, 5), HARD: range(4, 5), ANY: range(2, 7)}
_FEWEST_BLOCKS = range(2, 4)
_ANY_BLOCKS = range(2, 9)
_LONGEST_CLUE = 500


class CrosswordSetter(Setter):
    _has_told_of_a_miss = False

    @override
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        rng = random.Random(f"{self.material.seed}/crossword/{when}/{len(self.material.vetoed)}")
        if self._clues:
            for aim in _aims(level):
                if crossword := self._maker.make(when, aim, rng, self._is_new):
                    day = day_of(crossword, self.material.word_list.recipe)
                    self._maker.note(when, crossword)
                    self._used.add(day.puzzle)
                    if aim.is_eased:
                        self._tell_of_a_miss(when, level)
                    is_met = aim.least_frequency and level != ANY
                    return replace(day, level=level if is_met else None)
        return None

    @override
    def remedy(self) -> str:
        return (
            f"Only {len(self._clues):,} of its words of {SHORTEST_WORD} to {SIDE} letters have a clue, and a "
            "daily crossword needs some thousands. "
            f"To add clues: puzzle-archive config set {CLUES_SETTING} FILE"
        )

    @override
    def read(self, typed: str) -> Day:
        crossword = read_crossword(Path(typed))
        material = self.material
        if crossword.remark:  # an empty cell must not pass for a block
            crossword = read_crossword(Path(typed), BLACK)
        check_playable(crossword, typed)
        crossword = untitled(crossword)
        day = day_of(crossword, material.word_list.recipe)
        if blocked := self._blocked_in(
            " ".join([*day.words, *crossword.clues.values(), *crossword.texts.values()])
        ):
            raise InputError(
                f"{typed} has a blocked word, which a crossword cannot hide. Change it, or first run: "
                f"puzzle-archive words edit {material.list_name} --add {','.join(sorted(blocked))}"
            )
        if crossword.remark:
            material.tell(crossword.remark)
        if lost := losses(crossword, crossword_of(day)):
            material.tell(f"Not kept of {typed}: {', '.join(lost)}.")
        return day

    @override
    def reworded(self, day: Day, entry: str, text: str) -> Day:
        crossword = crossword_of(day)
        clue = " ".join(config.checked_text(text, _LONGEST_CLUE, "\n\t").split()) if text.strip() else ""
        if not clue:
            raise InputError("A clue cannot be empty.")
        if blocked := self._blocked_in(clue):
            raise InputError(f"The clue has a blocked word: {', '.join(sorted(blocked))}.")
        clues = list(day.content["clues"])
        clues[crossword.entries.index(entry_named(crossword, entry))] = clue
        return replace(day, content={**day.content, "clues": clues})

    @override
    def keep_clue(self, day: Day, entry: str) -> None:
        crossword = crossword_of(day)
        found = entry_named(crossword, entry)
        word = as_word(crossword.answer(found), self.material.word_list.recipe)
        line = f"{word}\t{html.escape(crossword.clues[found], quote=False)}"
        lines = (config.values(self.material.connection)[CLUES_SETTING] or "").splitlines()
        config.put(self.material.connection, CLUES_SETTING, "\n".join(dict.fromkeys([line, *lines])))
        self.material.tell(f"The clue for {word.upper()} is now among your own.")

    @override
    def followed(self, day: Day) -> Day:
        """The owner's own crossword may have any words."""
        if day.source != MADE:
            return day
        return replace(day, words=tuple(word for word in day.words if word in self._layable))

    @override
    def faults(self, before: Day, after: Day) -> list[str]:
        return [
            f"has {word}, which is gone from its list" for word in before.words if word not in after.words
        ]

    def _blocked_in(self, text: str) -> frozenset[str]:
        return self._blocked.intersection(words_in(text, self.material.word_list.recipe))

    def _is_new(self, crossword: Crossword) -> bool:
        return "/".join(crossword.rows) not in self._used

    def _tell_of_a_miss(self, when: date, level: str) -> None:
        if not self._has_told_of_a_miss:
            self._has_told_of_a_miss = True
            self.material.tell(
                f"{self.material.list_name} has too few rested words with clues for some {level} crosswords, "
                f"such as that of {when}. They may have more blocks, rarer words or a clue once more."
            )

    @cached_property
    def _used(self) -> set[str]:
        return {*self.material.taken.values()} | self.material.vetoed

    @cached_property
    def _blocked(self) -> frozenset[str]:
        return Vocabulary(self.material.connection, self.material.list_name).blocked

    @cached_property
    def _layable(self) -> frozenset[str]:
        return frozenset(self.material.word_list.words) - self.material.word_list.never_laid

    @cached_property
    def _clues(self) -> dict[str, Clues]:
        """Of the words that may be laid."""
        owners_text = config.values(self.material.connection)[CLUES_SETTING] or ""
        fit = [line for line in owners_text.splitlines() if not self._blocked_in(line)]
        return {
            word: clues
            for word, clues in clues_by_word(self.material.word_list.recipe, fit).items()
            if SHORTEST_WORD <= len(word) <= SIDE and word in self._layable
        }

    @cached_property
    def _maker(self) -> "Maker":
        from archive.crossword.making import Maker

        material = self.material
        clued = replace(material.word_list, words=tuple(sorted(self._clues)))
        maker = Maker(clued, material.frequencies, self._clues)
        for when, day in queries.days(material.connection, material.calendar).items():
            maker.note(when, crossword_of(day))
        return maker


def _aims(level: str) -> Iterator["Aim"]:
    """What the level asks for, and then less and less."""
    from archive.crossword.making import Aim

    aim = Aim(level, LEAST_FREQUENCIES[level], _BLOCK_COUNTS[level])
    if level == EASY:
        yield aim._replace(is_a_wish=True)
        yield aim._replace(level=MEDIUM)  # a weekend's clue, for a word that had its plain one last
    elif level == HARD:
        yield aim._replace(is_a_wish=True, block_counts=_FEWEST_BLOCKS)
        yield aim
    else:
        yield aim
    yield aim._replace(is_eased=True, block_counts=_ANY_BLOCKS)
    yield Aim(level, 0, _ANY_BLOCKS, is_eased=True)
