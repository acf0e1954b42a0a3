"""How the Bee's days are picked, read and checked."""

import random
from collections.abc import Mapping
from dataclasses import fields, replace
from datetime import date, timedelta
from functools import cache, cached_property, partial
from typing import Any

from typing_extensions import override

from archive.bee import STANDARD_SIZE, day_queries, puzzle_name, queries
from archive.bee.judging import Judge, answers_of
from archive.bee.picking import DAILY, Filter, Picker, standards
from archive.bee.puzzle import Puzzle
from archive.bee.rules import rules_named
from archive.bee.theming import ThemedPicker
from archive.days.setter import Material, Setter
from archive.days.values import MADE, Day, Theme
from archive.errors import InputError, MissingError
from archive.formatting import plural
from archive.levels import ANY

BOUNDS = [field.name for field in fields(Filter) if field.name != "without"]
_THEMES_REST = timedelta(days=700)


class BeeSetter(Setter):
    def __init__(self, material: Material) -> None:
        super().__init__(material)
        self._told: set[str] = set()
        self._themed: dict[date, str] = {}
        self._judge_with = cache(self._new_judge)
        self._themed_picker = cache(self._new_themed_picker)

    @override
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        bounds = {name: wishes[name] for name in BOUNDS if name in wishes}
        by_standard = standards(Filter(**bounds) if bounds else None, wishes.get("without"))
        picked = self._picker and self._picker.pick(f"{self.material.seed}/{when}", by_standard, level, when)
        if not picked:
            return None
        if (given_up := " and ".join(picked.concessions)) and given_up not in self._told:
            self._told.add(given_up)
            self.material.tell(
                f"{self.material.list_name} is running out of puzzles, so from {when} a pick {given_up}."
            )
        return self._judge.day_of(picked.name)

    @override
    def pick_themed(self, when: date, level: str, wishes: Mapping[str, Any], theme: Theme) -> Day | None:
        theme_words = frozenset(theme.words)
        picker = self._themed_picker(theme_words)
        if not picker.has_puzzles:
            raise InputError(
                f"No Bee has a word of the theme. An answer has {self._shortest_word} letters or more, "
                f"and at most {STANDARD_SIZE} different ones."
            )
        wanted = Filter(**{name: wishes[name] for name in (*BOUNDS, "without") if name in wishes})
        taken = self._letters_taken(when)

        def is_wanted(puzzle: Puzzle) -> bool:
            is_free = puzzle.letters not in taken and set(wanted.without).isdisjoint(puzzle.letters)
            return is_free and wanted.admits(puzzle)

        if not (name := picker.pick(level, is_wanted, random.Random(f"{self.material.seed}/{when}"))):
            return None
        self._themed[when] = name
        day = self._judge_with(theme_words).day_of(name)
        if wishes.keys().isdisjoint(BOUNDS):
            self._tell_if_unusual(when, answers_of(day))
        return replace(day, theme_words=tuple(sorted(theme_words.intersection(day.words))))

    @override
    def read(self, typed: str) -> Day:
        recipe = self.material.word_list.recipe
        puzzle = self._judge.solve(recipe.parse(puzzle_name(recipe.fold(typed), STANDARD_SIZE)))
        if puzzle.faults:
            raise InputError(f"{puzzle.name} is not a valid puzzle: {'; '.join(puzzle.faults)}.")
        return self._judge.day_of(puzzle.name)

    @override
    def followed(self, day: Day) -> Day:
        new = self._judge_with(day.wishes.theme_words).day_of(day.puzzle)
        return replace(day, words=new.words, bonus_words=new.bonus_words)

    @override
    def faults(self, before: Day, after: Day) -> list[str]:
        puzzle = answers_of(after)
        faults = []
        if not puzzle.pangram_count:
            faults.append("has no pangram left")
        elif puzzle.faults:
            faults.append(f"is no longer valid, as {'; '.join(puzzle.faults)}")
        elif not after.theme and self._loses_its_familiar_pangram(before, after):
            faults.append("has no familiar pangram left")
        if after.source == MADE and (blocked := self._judge.blocked({*after.words} - {*before.words})):
            faults.append(f"now accepts {', '.join(blocked)}, which the blocklist has")
        return faults

    def _tell_if_unusual(self, when: date, puzzle: Puzzle) -> None:
        if not DAILY.admits(puzzle):
            self.material.tell(
                f"For the sake of its theme, the Bee of {when} has {plural(puzzle.answer_count, 'answer')} "
                f"and {puzzle.points} points. A usual one has {DAILY.min_answers} to {DAILY.max_answers} "
                f"answers, and {DAILY.min_points} to {DAILY.max_points} points."
            )

    def _loses_its_familiar_pangram(self, before: Day, after: Day) -> bool:
        loses_one = any(set(word) == set(after.puzzle) for word in {*before.words} - {*after.words})
        has_a_level = before.wishes.level not in (None, ANY) and self.material.frequencies
        return bool(loses_one and has_a_level and not self._judge.has_familiar_pangram(after.puzzle))

    def _letters_taken(self, when: date) -> set[str]:
        """A holiday gets other letters than it had last year."""
        near = (
            name
            for day, name in (self.material.taken | self._themed).items()
            if abs(day - when) < _THEMES_REST
        )
        return {"".join(sorted(name)) for name in near} | self.material.vetoed

    def _new_judge(self, theme_words: frozenset[str]) -> Judge:
        word_list = self.material.word_list
        with_theme = word_list.with_more(theme_words) if theme_words else word_list
        return Judge(with_theme, self.material.frequencies, self.material.rules)

    def _new_themed_picker(self, theme_words: frozenset[str]) -> ThemedPicker:
        word_list = self.material.word_list.with_more(theme_words)
        return ThemedPicker(self._judge_with(theme_words), word_list, theme_words, self._shortest_word)

    @property
    def _shortest_word(self) -> int:
        return rules_named(self.material.rules).shortest_word

    @property
    def _judge(self) -> Judge:
        return self._judge_with(frozenset())

    @cached_property
    def _picker(self) -> Picker | None:
        """It is None if the list's puzzles are not built."""
        material = self.material
        try:
            build = queries.find_build(material.connection, material.list_name, material.rules)
        except MissingError:
            return None
        return Picker(
            self._judge,
            partial(queries.names, material.connection, build),
            used=material.taken,
            vetoed=material.vetoed,
            real=day_queries.real_names(material.connection),
            is_for_a_day=True,
        )
