"""The Bee's side of a calendar: how its days are stored, picked and checked."""

from collections.abc import Sequence, Set
from dataclasses import replace
from datetime import date
from functools import cached_property

from sqlalchemy import Connection

from archive.bee import solve
from archive.bee.judging import Judge
from archive.bee.picking import Picker, Wishes, standards
from archive.calendar.days import Change, Entry, Words
from archive.db.bee_days import Series, save_days
from archive.db.calendars import Key
from archive.levels import ANY, level_on
from archive.query import bee_days as query
from archive.query.bee_picks import picker
from jobs.bee.build import JOB
from jobs.calendar.keeper import Keeper, has_frequencies
from jobs.runtime.runs import Run


class BeeCalendar(Keeper):
    noun = "Bee"

    def __init__(self, connection: Connection, run: Run, key: Key) -> None:
        super().__init__(connection, run, key)
        self.series = Series(key.word_list, key.rules)
        self.seed = ""
        self._concessions_told: set[str] = set()

    @staticmethod
    def keys(connection: Connection) -> list[Key]:
        return [Key(JOB, *series) for series in query.series_of(connection)]

    def entries(self, first: date, last: date) -> dict[date, Entry]:
        return query.entries(self.connection, self.series, first, last)

    def write(self, changes: Sequence[Change]) -> None:
        save_days(self.connection, self.series, {change.day: change.after for change in changes})

    def pick(self, day: date, wishes: str) -> Entry | None:
        if self._picker is None:
            return None
        wished = Wishes.parse(wishes)
        wished = replace(wished, level=wished.level or self.usual_level)
        level = level_on(str(wished.level), day) if wished.level != ANY and self._has_frequencies else ANY
        seed = f"{self.series.word_list}/{self.series.rules}/{day}{self.seed}"
        picked = self._picker.pick(seed, standards(wished.bounds, wished.without), level)
        if picked is None:
            return None
        if (given_up := " and ".join(picked.concessions)) and given_up not in self._concessions_told:
            self._concessions_told.add(given_up)
            self.run.tell(
                f"{self.series.word_list} is running out of puzzles, so from {day} a pick {given_up}."
            )
        return Entry(picked.name, self.words_now(Entry(picked.name, ())), str(wished))

    def words_now(self, entry: Entry) -> Words:
        return tuple(answer.word for answer in self.judge.solve(entry.name).answers)

    def words_amended(self, entry: Entry, struck: Set[str], given: Set[str]) -> Words:
        puzzle = solve(entry.name, {*entry.words, *given} - struck, self.series.rules)
        return tuple(answer.word for answer in puzzle.answers)

    def faults(self, entry: Entry, words: Words) -> list[str]:
        puzzle, faults = solve(entry.name, words, self.series.rules), []
        if not puzzle.pangram_count:
            faults.append("has no pangram left")
        elif puzzle.faults:
            faults.append(f"is no longer valid, as {'; '.join(puzzle.faults)}")
        elif self._loses_its_familiar_pangram(entry, words):
            faults.append("has no familiar pangram left")
        known = entry.words if entry.is_set_by_hand else ()
        if blocked := self.judge.blocked(set(words).difference(known)):
            faults.append(f"now accepts {', '.join(blocked)}, which the blocklist has")
        return faults

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.word_list, self.frequencies, self.series.rules)

    def _loses_its_familiar_pangram(self, entry: Entry, words: Words) -> bool:
        loses_one = any(set(word) == set(entry.name) for word in set(entry.words).difference(words))
        has_a_level = Wishes.parse(entry.wishes).level not in (None, ANY) and self.frequencies
        return bool(loses_one and has_a_level and not self.judge.has_familiar_pangram(entry.name))

    @cached_property
    def _has_frequencies(self) -> bool:
        return has_frequencies(self.run, self.key.word_list, self.frequencies)

    @cached_property
    def _picker(self) -> Picker | None:
        return picker(self.connection, self.series, self.judge)
