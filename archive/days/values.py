"""These values say what a calendar holds, how it changes, and how a day is shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from archive.files import fingerprint_of

MADE = "made"
"""This is the source of a day that the program picked."""
MANUAL = "manual"
"""This is the source of a day that the editor gave."""

Words = tuple[str, ...]
"""They are in alphabetical order."""


@dataclass(frozen=True)
class Calendar:
    id: int
    game: str
    word_list: str
    """Its next puzzles come from this list."""
    rules: str
    """Its next puzzles go by these rules."""
    time_zone: str
    exported_until: date | None = None
    """This is the last day that has been shown to readers."""
    followed_digest: str = ""
    """Its days last saw these digests: that of its list, and after a space that of the hidden words."""
    followed_on: date | None = None
    """This was the last published day at that time."""
    is_retired: bool = False
    """A game has one calendar that is not retired. The others can only be read."""

    def has_followed(self, digest: str, today: date) -> bool:
        """Under a clock that was ahead, coming days passed for published ones, and did not follow."""
        return digest == self.followed_digest.partition(" ")[0] and today >= (self.followed_on or today)

    def has_checked(self, hidden: Set[str]) -> bool:
        return self.followed_digest.partition(" ")[2] == digest_of(hidden)


def digest_of(words: Set[str]) -> str:
    return fingerprint_of(sorted(words))


@dataclass(frozen=True)
class Theme:
    title: str
    words: Sequence[str]
    clues: Mapping[str, str] = field(default_factory=dict)
    """Some of its words may have one."""
    already_dropped: Sequence[str] = ()
    """The editor asked for these although the list had lost them."""

    def without(self, dropped: Set[str]) -> "Theme":
        words = [word for word in self.words if word not in dropped or word in self.already_dropped]
        return replace(
            self, words=words, clues={word: clue for word, clue in self.clues.items() if word in words}
        )


@dataclass(frozen=True)
class Wishes:
    """A day's puzzle is chosen under these."""

    level: str | None = None
    own: Mapping[str, Any] = field(default_factory=dict)
    """Only its game can read these."""
    theme: Theme | None = None
    """The editor asked for this one."""

    @property
    def theme_words(self) -> frozenset[str]:
        """The day accepts these, whether its list has them or not."""
        return frozenset(self.theme.words if self.theme else ())

    def as_stored(self) -> dict[str, Any]:
        asked = {"asked_theme": asdict(self.theme)} if self.theme else {}
        return {"level": self.level, **self.own, **asked}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Wishes":
        own = dict(stored)
        asked = own.pop("asked_theme", None)
        return cls(own.pop("level", None), own, Theme(**asked) if asked else None)


@dataclass(frozen=True)
class Day:
    """A calendar holds this for one date."""

    puzzle: str
    """It is text, such as a board's letters."""
    words: Words
    """These are all the words of its list that it accepts."""
    bonus_words: Words = ()
    """Nobody must find these of its words."""
    content: Mapping[str, Any] = field(default_factory=dict)
    """This is whatever else it has, such as clues."""
    word_list: str = ""
    """Its words came from this list."""
    rules: str = ""
    source: str = MADE
    wishes: Wishes = Wishes()
    level: str | None = field(default=None, compare=False)
    """It meets this level, which is worked out when the day is stored."""
    theme: str | None = None
    """This is its theme's title."""
    theme_words: Words = ()
    """The puzzle holds these words of its theme."""


def version_of(day: Day | None) -> str:
    """Give a short text that changes when a date gets another puzzle or another clue."""
    return fingerprint_of(day.puzzle, sorted(day.content.items())) if day else "empty"


class Clue(NamedTuple):
    entry: str
    """It names the clue's place, such as `1 across`."""
    label: str
    """It marks that place in any language."""
    answer: str
    text: str


Amend = Callable[[Day, Set[str], Set[str]], Day]
"""It takes a day, the words that are struck from it, and those that are given to it."""


class Days(NamedTuple):
    """These are all of a calendar's days, or at least those that a decision is about."""

    today: date
    """It and the days before it are published."""
    by_date: Mapping[date, Day]


@dataclass(frozen=True)
class Further:
    """It finds a day's bonus words outside its list, which takes some time."""

    stamp: str = ""
    """It changes with those words."""
    find: Callable[[Day], Words] = field(default=lambda _: (), repr=False, compare=False)


@dataclass(frozen=True)
class Edition:
    """An edition is a stored day as someone is to see it. Its `repr` has all that its files depend on."""

    calendar: Calendar = field(repr=False)
    hide: Callable[["Edition"], Day] = field(repr=False, compare=False)
    when: date
    stored: Day
    language: str
    """Its words are in this language."""
    hidden: Words = ()
    """These are its blocked and quiet words."""
    quiet: Words = ()
    further: Further = Further()
    mark: Mapping[str, object] = field(default_factory=dict)
    """The game's own tables know this of it."""

    @property
    def list_name(self) -> str:
        """A day that is not solved yet has no list of its own."""
        return self.stored.word_list or self.calendar.word_list

    @cached_property
    def day(self) -> Day:
        """It lacks the hidden words, but for those that it cannot be solved without."""
        return self.hide(self) if self.hidden else self.stored

    @property
    def kept(self) -> list[str]:
        """It shows these hidden words all the same, since it needs them."""
        return [word for word in self.hidden if word in self.day.words]

    @cached_property
    def unlisted(self) -> Words:
        """A reader gets these as bonus words, but no list shows them."""
        return tuple(sorted({*self.quiet, *self.further.find(self.stored)} - {*self.day.words}))


@dataclass(frozen=True)
class Review:
    """An editor reads a day as this. A game may add to it."""

    day: date
    weekday: int
    """1 is Monday."""
    puzzle: str
    level: str
    is_set_by_hand: bool
    flagged_words: list[str]
    """A reader will be shown these words, which an editor may want to look at."""
    theme: str | None
    theme_words: list[str]

    def cells(self) -> dict[str, object]:
        """Give, by heading, what a table of days shows besides the day, its level and the flagged words."""
        return {}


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
    TAKEN_BACK = auto()
    """Readers got it too early, under a wrong clock."""
    REWORDED = auto()
    UNDONE = auto()


BY_THE_EDITOR = (Reason.SET, Reason.VETOED, Reason.REMOVED, Reason.MOVED, Reason.REWORDED)
"""Such a change to a coming day can be undone."""


class Undo(NamedTuple):
    """It keeps what a coming day had before the editor's latest change."""

    reason: Reason
    before: Day | None
    partner: date | None
    """A move changed this day too."""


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
        """These are the words that it gains and those that it loses, if its puzzle stays."""
        if not (self.before and self.after and self.keeps_puzzle):
            return [], []
        before = set(self.before.words)
        after = set(self.after.words)
        return sorted(after - before), sorted(before - after)


@dataclass(frozen=True)
class DayChange:
    """Commands report a change as this. `puzzle` is the game."""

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
        day = change.after or change.before
        where = (calendar.game, calendar.word_list, day.rules if day else calendar.rules, change.when)
        old = change.before.puzzle if change.before else None
        new = change.after.puzzle if change.after else None
        return cls(*where, change.reason, change.was_published, old, new, *change.difference)


@dataclass
class Decision:
    """It holds the days that are added, changed and removed, and those that the editor should look at."""

    changes: list[Change] = field(default_factory=list)
    unfilled: list[date] = field(default_factory=list)
    """No puzzle was left for these."""
    faulty: dict[date, Sequence[str]] = field(default_factory=dict)
    """These stay despite their faults, since they are published or were set by hand."""
    keeping: dict[date, list[str]] = field(default_factory=dict)
    """These keep struck or hidden words, which their solution needs."""


def stretches(dates: Iterable[date]) -> str:
    """Write dates as in `2024-05-01 to 2024-05-03, 2024-05-07`."""
    runs: list[list[date]] = []
    for when in sorted(dates):
        if runs and (when - runs[-1][-1]).days == 1:
            runs[-1].append(when)
        else:
            runs.append([when])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
