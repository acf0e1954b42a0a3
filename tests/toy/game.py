"""A toy game: find the words that a row of letters spells, each letter used once."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from sqlalchemy import Connection
from typing_extensions import override

from archive.days.setter import Material, Setter
from archive.days.values import Day, Edition
from archive.errors import InputError
from archive.export.sheets.sheet import Picture, Sheet, capital
from archive.export.site.pages import Values
from archive.games import DailyGame, Wish
from archive.levels import ANY
from archive.listings import Names
from archive.translation import Language


class ScrambleSetter(Setter):
    @override
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        free = sorted(self._anagrams.keys() - self._used)
        fitting = [letters for letters in free if len(letters) == wishes.get("length", 5)]
        if not fitting:
            return None
        letters = random.Random(f"{self.material.seed}/{when}").choice(fitting)
        self._used.add(letters)
        return self.read(letters)

    @override
    def read(self, typed: str) -> Day:
        letters = "".join(sorted(self.material.word_list.recipe.parse(typed)))
        if letters not in self._anagrams:
            raise InputError(f"{letters} spells no word.")
        return self.followed(Day(letters, (), content={"clue": f"<{len(letters)} letters>"}))

    @override
    def followed(self, day: Day) -> Day:
        words = tuple(self._anagrams.get(day.puzzle, ()))
        return replace(day, words=words, bonus_words=words[1:])

    @override
    def faults(self, before: Day, after: Day) -> Sequence[str]:
        return [] if after.words else ["spells no word"]

    @cached_property
    def _used(self) -> set[str]:
        return {*self.material.taken.values(), *self.material.vetoed}

    @cached_property
    def _anagrams(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self.material.word_list.words:
            found["".join(sorted(word))].append(word)
        return dict(found)


class Scramble(DailyGame):
    name = "scramble"
    reads_files = False
    noun = "scramble"
    names = Names("Scramble", "Scramble", "Put the letters in order.")
    wishes = (Wish("length", int, "How many letters."),)

    @override
    def setter(self, material: Material) -> Setter:
        return ScrambleSetter(material)

    @override
    def level(self, day: Day, frequencies: Mapping[str, float], language: str) -> str:
        return ANY

    @override
    def report(self, connection: Connection, edition: Edition) -> Mapping[str, object]:
        return {"letters": edition.day.puzzle, "words": edition.day.words, **edition.day.content}

    @override
    def sheet(self, connection: Connection, edition: Edition, language: Language) -> Sheet:
        day = edition.day
        picture = Picture(200, 30, [capital((100, 15), day.puzzle.upper(), 20)])
        return Sheet(picture, [day.puzzle.upper()], [day.content["clue"]], day.words, [])

    @override
    def page(self, connection: Connection, edition: Edition) -> Values:
        return self.report(connection, edition)

    @override
    def play(self, connection: Connection, edition: Edition, text: str) -> SimpleNamespace:
        return SimpleNamespace(puzzle=edition.day.puzzle, text=text)


GAME = Scramble()
