"""Which board stands for a day.

A site may lag, lie idle, or give one board for every date. So a sighting is *doubtful* if another day has
the same letters, unless it was made before that other day began. The doubt stays until a sound sighting of
the day ends it: that the other day has been corrected proves nothing about this one.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto

from archive.sanalouhos.helsinki import helsinki_day

API = "api"
BROWSER = "browser"


@dataclass(frozen=True)
class Sighting:
    """A day's board as one source gave it."""

    day: date
    letters: str
    source: str
    is_confirmed: bool
    raw_reply: bytes = b""
    seen_at: datetime | None = None
    """None if a person vouches for it."""
    is_doubtful: bool = False

    def may_be_of(self, other_day: date) -> bool:
        return self.seen_at is not None and helsinki_day(self.seen_at) >= other_day

    def doubted(self) -> "Sighting":
        return replace(self, is_confirmed=False, is_doubtful=True)


class Action(Enum):
    STORE = auto()
    """In place of any other board of the day."""
    UPDATE = auto()
    """The letters stay, and what is known of them changes."""
    KEEP = auto()
    REFUSE = auto()
    """The sighting is too doubtful to be stored."""
    CONFLICT = auto()


@dataclass(frozen=True)
class Ruling:
    action: Action
    board: Sighting
    """The sighting as it was judged, to be written if the action says so."""
    doubted_days: tuple[date, ...] = ()
    """Other days that become doubtful by it."""


def decide(
    stored: Sighting | None, new: Sighting, others: Collection[Sighting], *, replaces_board: bool = False
) -> Ruling:
    """`others` are the other days' boards, or at least those with the new letters."""
    twins = [other for other in others if other.letters == new.letters]
    if any(new.may_be_of(twin.day) for twin in twins):
        new = new.doubted()
    if stored and stored.letters == new.letters:
        return _seen_again(stored, new)
    action = _action(stored, new, twins, replaces_board)
    doubted = [twin.day for twin in twins if twin.may_be_of(new.day) and not twin.is_doubtful]
    return Ruling(action, new, tuple(doubted) if action == Action.STORE else ())


def _seen_again(stored: Sighting, new: Sighting) -> Ruling:
    if new.is_doubtful:
        return Ruling(Action.KEEP, new)
    board = replace(
        stored,
        is_confirmed=stored.is_confirmed or new.is_confirmed,
        seen_at=new.seen_at and stored.seen_at and min(new.seen_at, stored.seen_at),
        is_doubtful=False,
    )
    return Ruling(Action.KEEP if board == stored else Action.UPDATE, board)


def _action(stored: Sighting | None, new: Sighting, twins: list[Sighting], replaces_board: bool) -> Action:
    if stored is None:
        return Action.STORE
    if new.is_doubtful:
        # Where the twin may be the wrong one, storing this is what gets the twin asked for again.
        may_be_right = stored.is_doubtful and all(twin.may_be_of(new.day) for twin in twins)
        return Action.STORE if may_be_right else Action.REFUSE
    gives_way = stored.is_doubtful or (new.source == API and not stored.is_confirmed)
    return Action.STORE if gives_way or replaces_board else Action.CONFLICT
