"""Which board stands for a day."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

API, BROWSER, MANUAL = "api", "browser", "manual"
SOURCES = (API, BROWSER, MANUAL)


@dataclass(frozen=True)
class Sighting:
    """A day's board as one source gave it."""

    day: date
    letters: str
    source: str
    is_confirmed: bool
    raw_reply: bytes = b""


class Action(Enum):
    STORE = auto()
    STORE_UNCONFIRMED = auto()
    CONFIRM = auto()
    KEEP = auto()
    CONFLICT = auto()
    NOT_ROLLED_OVER = auto()


def decide(
    stored: Sighting | None, new: Sighting, others: Collection[Sighting], today: date, replaces_board: bool
) -> Action:
    def is_left_over(board: Sighting) -> bool:
        return board.day == today and any(o.letters == board.letters and o.day < today for o in others)

    if new.source == BROWSER and is_left_over(new):
        return Action.NOT_ROLLED_OVER
    is_confirmed = new.is_confirmed and not (new.source == API and is_left_over(new))
    store = Action.STORE if is_confirmed else Action.STORE_UNCONFIRMED
    if stored is None:
        return store
    if stored.letters == new.letters:
        confirms = is_confirmed and new.source != MANUAL and not stored.is_confirmed
        return Action.CONFIRM if confirms else Action.KEEP
    gives_way = not stored.is_confirmed and (new.source == API or is_left_over(stored))
    return store if replaces_board or gives_way else Action.CONFLICT
