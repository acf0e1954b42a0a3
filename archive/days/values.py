"""A calendar, its days, and the values that say how they change."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from typing import Any, NamedTuple

MADE, MANUAL = "made", "manual"
"""Where a day came from: the program, or the editor. A scraped day has the name of its source."""

_LONGEST_LABEL = 36

Words = tuple[str, ...]
"""In alphabetical order."""


@dataclass(frozen=True)
class Calendar:
    id: int
    game: str
    word_list: str
    """The list that its next puzzles come from."""
    rules: str
    time_zone: str
    exported_until: date | None = None
    """The last day that an export has shown to readers."""
    followed_digest: str = ""
    """Of its list, as its days last saw it."""
    followed_on: date | None = None
    """The last published day at that time."""
    is_scraped: bool = False
    """Its days are another publisher's, so none is ever picked."""

    def has_followed(self, digest: str, today: date) -> bool:
        """Under a clock that was ahead, coming days passed for published ones, and did not follow."""
        return digest == self.followed_digest and today >= (self.followed_on or today)


@dataclass(frozen=True)
class Wishes:
    """What a day's puzzle was chosen under."""

    level: str | None = None
    own: Mapping[str, Any] = field(default_factory=dict)
    """Those that only its game can read."""


@dataclass(frozen=True)
class Day:
    """What a calendar holds for one date."""

    puzzle: str
    """As text, such as a Bee's name or a board's letters."""
    words: Words
    """All that it accepts."""
    bonus_words: Words = ()
    """Those of its words that nobody must find."""
    content: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else it has, such as clues."""
    word_list: str = ""
    """The list that its words came from."""
    source: str = MADE
    wishes: Wishes = Wishes()
    level: str | None = field(default=None, compare=False)
    """The one that it meets. It is worked out when the day is stored."""

    @property
    def label(self) -> str:
        return label_of(self.puzzle)


def label_of(puzzle: str) -> str:
    """For a message or a table, where a large grid has no room."""
    return puzzle if len(puzzle) <= _LONGEST_LABEL else f"{puzzle[: _LONGEST_LABEL - 3]}..."


class Days(NamedTuple):
    """All of a calendar's days, or at least those that a decision is about."""

    today: date
    """It and the days before it are published."""
    by_date: Mapping[date, Day]


class Reason(StrEnum):
    PICKED = auto()
    SET = auto()
    SCRAPED = auto()
    VETOED = auto()
    REMOVED = auto()
    MOVED = auto()
    FOLLOWED = auto()
    """It has the words of its changed list."""
    AMENDED = auto()
    """It lost or gained a word that the editor named."""
    UNFIT = auto()
    """Its words changed so that it could not stay."""
    CARRIED_ON = auto()
    """Two calendars became one."""


@dataclass(frozen=True)
class Change:
    when: date
    reason: Reason
    before: Day | None
    after: Day | None
    was_published: bool
    faults: Sequence[str] = ()

    @property
    def keeps_puzzle(self) -> bool:
        return bool(self.before and self.after and self.before.puzzle == self.after.puzzle)

    @property
    def difference(self) -> tuple[list[str], list[str]]:
        """The words that it gains and those that it loses, if its puzzle stays."""
        if not (self.before and self.after and self.keeps_puzzle):
            return [], []
        before, after = set(self.before.words), set(self.after.words)
        return sorted(after - before), sorted(before - after)


@dataclass(frozen=True)
class DayChange:
    """A change as commands report it. `puzzle` is the game."""

    puzzle: str
    word_list: str
    rules: str
    day: date
    reason: str
    was_published: bool
    old_name: str | None
    new_name: str | None
    added: list[str]
    dropped: list[str]

    @classmethod
    def of(cls, calendar: Calendar, change: Change) -> "DayChange":
        where = (calendar.game, calendar.word_list, calendar.rules, change.when)
        old, new = (day.puzzle if day else None for day in (change.before, change.after))
        return cls(*where, change.reason, change.was_published, old, new, *change.difference)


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


def stretches(dates: Iterable[date]) -> str:
    """Such as `2024-05-01 to 2024-05-03, 2024-05-07`."""
    runs: list[list[date]] = []
    for when in sorted(dates):
        if runs and (when - runs[-1][-1]).days == 1:
            runs[-1].append(when)
        else:
            runs.append([when])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
