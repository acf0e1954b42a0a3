"""A calendar's days, and the values that say how they change."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from typing import Protocol

Words = tuple[str, ...]
"""In alphabetical order."""


@dataclass(frozen=True)
class Entry:
    """What a day holds."""

    name: str
    """A Bee's name, or a board's letters."""
    words: Words
    """The words that it accepts. Without any it cannot be played, and so it is never published."""
    wishes: str = ""
    """What it was picked under. Only its puzzle can read this."""
    is_set_by_hand: bool = False


@dataclass(frozen=True)
class Calendar:
    today: date
    """The last day that has come. It and the days before it are published."""
    days: Mapping[date, Entry]
    """All its days, or at least those that a decision is about."""


class Game(Protocol):
    """What a puzzle gives the calendar: how to pick, and how to check what was picked."""

    def pick(self, day: date, wishes: str) -> Entry | None:
        """A puzzle that no day has, or None if none is left."""

    def words_now(self, entry: Entry) -> Words:
        """The words that the list gives it today."""

    def words_amended(self, entry: Entry, struck: Set[str], given: Set[str]) -> Words:
        """Its own words, less those that are struck, and with the given ones that fit."""

    def faults(self, entry: Entry, words: Words) -> Sequence[str]:
        """What would be wrong with it if it had these words. Each reads on from "the puzzle"."""


class Reason(StrEnum):
    PICKED = auto()
    SET = auto()
    VETOED = auto()
    REMOVED = auto()
    FOLLOWED = auto()
    """It has the words of its changed list."""
    UNFIT = auto()
    """Its list changed so that it could not stay."""
    AMENDED = auto()
    """A published day lost or gained a word that the editor named."""
    CARRIED_ON = auto()
    """It was copied from another list's calendar, or gave way to such a copy."""


@dataclass(frozen=True)
class Change:
    day: date
    reason: Reason
    before: Entry | None
    after: Entry | None
    was_published: bool
    faults: Sequence[str] = ()

    @property
    def keeps_puzzle(self) -> bool:
        return bool(self.before and self.after and self.before.name == self.after.name)

    @property
    def difference(self) -> tuple[list[str], list[str]]:
        """The words that it gains and those that it loses, if its puzzle stays."""
        if not (self.before and self.after and self.keeps_puzzle):
            return [], []
        before, after = set(self.before.words), set(self.after.words)
        return sorted(after - before), sorted(before - after)


@dataclass
class Decision:
    """The days that are added, changed and removed, and those that the editor should look at."""

    changes: list[Change] = field(default_factory=list)
    unfilled: list[date] = field(default_factory=list)
    """No puzzle was left for these."""
    faulty: dict[date, Sequence[str]] = field(default_factory=dict)
    """These stay despite their faults, since they are published or were set by hand."""
    keeping: dict[date, list[str]] = field(default_factory=dict)
    """These keep struck words, which their solution needs."""
    not_carried_on: list[date] = field(default_factory=list)
    """These would have ousted a day that was set by hand."""
