"""Read the days as an editor does: a month at a glance, and one day in full."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import Connection

from archive import stored_words
from archive.days import calendars, editions, queries
from archive.days.values import MANUAL, Clue, Edition, Reason, version_of
from archive.export.sheets.sheet import Sheet
from archive.games import DailyGame
from archive.levels import ANY
from archive.translation import Language


@dataclass(frozen=True)
class Glance:
    """A month's page tells this of one game's day."""

    when: date
    is_published: bool
    edition: Edition | None = None
    """It is None for an empty day."""
    flagged_words: Sequence[str] = ()

    @property
    def version(self) -> str:
        return version_of(self.edition.stored if self.edition else None)

    @property
    def level(self) -> str:
        return (self.edition and self.edition.stored.level) or ANY

    @property
    def is_set_by_hand(self) -> bool:
        return self.edition is not None and self.edition.stored.source == MANUAL


@dataclass(frozen=True)
class Proof:
    """It holds all that a reader will see of one game's day. Its words have the rarest first."""

    glance: Glance
    undoable: Reason | None
    """The latest change had this reason, if it can be undone."""
    sheet: Sheet | None = None
    clues: Sequence[Clue] = ()
    answers: Sequence[str] = ()
    other_words: Sequence[str] = ()
    """Readers may be shown these too, but need not find them."""


def glances(connection: Connection, game: DailyGame, dates: Sequence[date], now: datetime) -> list[Glance]:
    calendar = calendars.of(connection, game)
    today = calendars.today(connection, calendar, now)
    found = {one.when: one for one in editions.for_readers(connection, calendar, dates[0], dates[-1])}
    flagged = {when: editions.flagged_words(connection, edition) for when, edition in found.items()}
    return [Glance(when, when <= today, found.get(when), flagged.get(when, ())) for when in dates]


def proof_of(connection: Connection, game: DailyGame, when: date, now: datetime, language: Language) -> Proof:
    [glance] = glances(connection, game, [when], now)
    undo = None if glance.is_published else queries.undo_of(connection, calendars.of(connection, game), when)
    undoable = undo.reason if undo else None
    if (edition := glance.edition) is None:
        return Proof(glance, undoable)
    answers = game.answers(connection, edition)
    return Proof(
        glance,
        undoable,
        game.sheet(connection, edition, language),
        game.clues(edition.day),
        _rarest_first(connection, edition, answers),
        _rarest_first(connection, edition, {*edition.day.words} - {*answers}),
    )


def _rarest_first(connection: Connection, edition: Edition, words: Iterable[str]) -> list[str]:
    in_order = sorted(words)
    known = stored_words.frequencies_among(
        connection, in_order, edition.list_name, edition.calendar.word_list
    )
    return sorted(in_order, key=lambda word: known.get(word, 0))
