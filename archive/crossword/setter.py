"""How the crossword's days are picked, read and checked."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from archive import config
from archive.crossword.aims import LEAST_FREQUENCIES, Aim, aims
from archive.crossword.daily import as_word, crossword_of, day_of, entry_named, untitled
from archive.crossword.patterns import OPEN_SIDE
from archive.crossword.playable import check_playable
from archive.crossword.supply import Supply
from archive.days import queries
from archive.days.setter import Setter
from archive.days.values import MADE, Day, Theme
from archive.errors import InputError
from archive.formatting import plural
from archive.grids.clues import CLUES_SETTING, KEPT_CLUES_SETTING, with_missing_clues
from archive.grids.crossword import Crossword
from archive.grids.grid import BLACK, SHORTEST_WORD
from archive.grids.reader import read_crossword
from archive.grids.writer import losses
from archive.levels import ANY
from archive.markup import as_html

if TYPE_CHECKING:
    from archive.crossword.making import Maker

_LONGEST_CLUE = 500


class CrosswordSetter(Setter):
    _has_told_of_a_miss = False
    _why_none = ""

    @override
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        rng = self.material.rng(when)
        for aim in self._aims(level) if self._supply.clues else ():
            if crossword := self._maker.make(when, aim, rng, self._is_new):
                if aim.is_eased:
                    self._tell_of_a_miss(when, level)
                is_met = aim.least_frequency >= LEAST_FREQUENCIES[level] and level != ANY
                return replace(self._noted(when, crossword), level=level if is_met else None)
        return None

    @override
    def pick_themed(self, when: date, level: str, wishes: Mapping[str, Any], theme: Theme) -> Day | None:
        from archive.crossword.theming import ThemedSearch

        uses = self.material.theme_uses
        search = ThemedSearch(
            self._supply, lambda: self._maker, uses, self._is_new, when, level, self.material.rng(when)
        )
        if not (crossword := search.crossword(theme)):
            self._why_none = "No new grid could be built around the theme. Give it more words with clues."
            return None
        day = self._noted(when, crossword)
        theme_words = tuple(word for word in day.words if word in theme.words)
        uses.update(theme_words)
        return replace(day, theme_words=theme_words)

    @override
    def remedy(self) -> str:
        return self._why_none or (
            f"Only {len(self._supply.clues):,} of its words of {SHORTEST_WORD} to {OPEN_SIDE} letters have a "
            "clue, and a daily crossword needs about two thousand. "
            f"To add clues: puzzle-archive config set {CLUES_SETTING} FILE"
        )

    @override
    def read(self, typed: str) -> Day:
        crossword = read_crossword(Path(typed))
        material = self.material
        if crossword.remark:  # an empty cell must not pass for a block
            crossword = read_crossword(Path(typed), BLACK)
        own_count = len(crossword.clues)
        crossword = with_missing_clues(crossword, self._supply.all_clues, material.word_list.recipe)
        check_playable(crossword, typed)
        if added := len(crossword.clues) - own_count:
            material.tell(f"{typed} lacks {plural(added, 'clue')}. Your own or the bank's are used there.")
        crossword = untitled(crossword)
        day = day_of(crossword, material.word_list.recipe)
        if blocked := self._supply.blocked_in(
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
        if blocked := self._supply.blocked_in(clue):
            raise InputError(f"The clue has a blocked word: {', '.join(sorted(blocked))}.")
        if clue == crossword.clues[found := entry_named(crossword, entry)]:
            return day
        reworded = replace(crossword, clues={**crossword.clues, found: clue})
        return replace(day, content=day_of(reworded, self.material.word_list.recipe).content)

    @override
    def keep_clue(self, day: Day, entry: str) -> None:
        crossword = crossword_of(day)
        found = entry_named(crossword, entry)
        word = as_word(crossword.answer(found), self.material.word_list.recipe)
        line = f"{word}\t{as_html(crossword.clues[found])}"
        lines = (config.values(self.material.connection)[KEPT_CLUES_SETTING] or "").splitlines()
        config.put(self.material.connection, KEPT_CLUES_SETTING, "\n".join(dict.fromkeys([line, *lines])))
        self.material.tell(f"The clue for {word.upper()} is now among your own.")

    @override
    def followed(self, day: Day) -> Day:
        """The owner's own crossword may have any words."""
        if day.source != MADE:
            return day
        allowed = (self._supply.layable, self._supply.phrases, day.wishes.theme_words)
        return replace(day, words=tuple(word for word in day.words if any(word in some for some in allowed)))

    @override
    def faults(self, before: Day, after: Day) -> list[str]:
        return [
            f"has {word}, which is gone from its list" for word in before.words if word not in after.words
        ]

    def _noted(self, when: date, crossword: Crossword) -> Day:
        day = day_of(crossword, self.material.word_list.recipe)
        self._used.add(day.puzzle)
        if self._supply.clues:
            self._maker.note(when, day)
        return day

    def _aims(self, level: str) -> Iterator[Aim]:
        return aims(level, self.material.word_list.language, is_dense=self._supply.is_dense)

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
    def _supply(self) -> Supply:
        return Supply(self.material)

    @cached_property
    def _used(self) -> set[str]:
        return {*self.material.taken.values()} | self.material.vetoed

    @cached_property
    def _maker(self) -> "Maker":
        from archive.crossword.making import Maker

        material = self.material
        recipe = replace(material.word_list.recipe, stock="")  # a stock list's fills would lay no name
        clued = replace(material.word_list, words=tuple(sorted(self._supply.clues)), recipe=recipe)
        maker = Maker(clued, material.frequencies, self._supply.clues, self._supply.phrases)
        for when, day in queries.days(material.connection, material.calendar).items():
            maker.note(when, day)
        return maker
