"""How the Bee's days are picked, read and checked."""

from collections.abc import Mapping
from dataclasses import fields, replace
from datetime import date
from functools import cached_property, partial
from typing import Any

from typing_extensions import override

from archive.bee import STANDARD_SIZE, day_queries, puzzle_name, queries
from archive.bee.judging import Judge, answers_of
from archive.bee.picking import Filter, Picker, standards
from archive.days.setter import Setter
from archive.days.values import MADE, Day
from archive.errors import InputError, MissingError
from archive.levels import ANY

BOUNDS = [field.name for field in fields(Filter) if field.name != "without"]


class BeeSetter(Setter):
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
    def read(self, typed: str) -> Day:
        recipe = self.material.word_list.recipe
        puzzle = self._judge.solve(recipe.parse(puzzle_name(recipe.fold(typed), STANDARD_SIZE)))
        if puzzle.faults:
            raise InputError(f"{puzzle.name} is not a valid puzzle: {'; '.join(puzzle.faults)}.")
        return self._judge.day_of(puzzle.name)

    @override
    def followed(self, day: Day) -> Day:
        new = self._judge.day_of(day.puzzle)
        return replace(day, words=new.words, bonus_words=new.bonus_words)

    @override
    def faults(self, before: Day, after: Day) -> list[str]:
        puzzle = answers_of(after)
        faults = []
        if not puzzle.pangram_count:
            faults.append("has no pangram left")
        elif puzzle.faults:
            faults.append(f"is no longer valid, as {'; '.join(puzzle.faults)}")
        elif self._loses_its_familiar_pangram(before, after):
            faults.append("has no familiar pangram left")
        if after.source == MADE and (blocked := self._judge.blocked({*after.words} - {*before.words})):
            faults.append(f"now accepts {', '.join(blocked)}, which the blocklist has")
        return faults

    def _loses_its_familiar_pangram(self, before: Day, after: Day) -> bool:
        loses_one = any(set(word) == set(after.puzzle) for word in {*before.words} - {*after.words})
        has_a_level = before.wishes.level not in (None, ANY) and self.material.frequencies
        return bool(loses_one and has_a_level and not self._judge.has_familiar_pangram(after.puzzle))

    @cached_property
    def _told(self) -> set[str]:
        return set()

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.material.word_list, self.material.frequencies, self.material.rules)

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
