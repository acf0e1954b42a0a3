"""Read stored days as editions. Readers get them without their blocked words."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime
from functools import cache, partial

from sqlalchemy import Connection

from archive import config, games, stored_words
from archive.days import calendars, queries
from archive.days.values import MANUAL, Calendar, Day, Edition, Review
from archive.levels import ANY


def exact(
    connection: Connection, calendar: Calendar, first: date = date.min, last: date = date.max
) -> list[Edition]:
    """Give the days as they are stored, the oldest first."""
    game = games.daily(calendar.game)
    language_of = cache(partial(stored_words.language_of, connection))
    marks = game.marks(connection)
    return [
        Edition(
            calendar,
            game.amended,
            when,
            day,
            language_of(day.word_list or calendar.word_list),
            mark=marks.get(when, {}),
        )
        for when, day in queries.days(connection, calendar, first, last).items()
    ]


def for_readers(
    connection: Connection, calendar: Calendar, first: date = date.min, last: date = date.max
) -> list[Edition]:
    @cache
    def hidden_in(word_list: str) -> frozenset[str]:
        return config.hidden_words(connection, word_list or calendar.word_list, calendar.word_list)

    return [
        replace(edition, hidden=_among(edition.stored, hidden_in(edition.stored.word_list)))
        for edition in exact(connection, calendar, first, last)
    ]


def public(connection: Connection, game: games.DailyGame, now: datetime) -> list[Edition]:
    """Give all that may be published of a game's days."""
    calendar = calendars.of(connection, game)
    return for_readers(connection, calendar, last=calendars.last_come(connection, calendar, now))


def lists_of(editions: Iterable[Edition]) -> set[str]:
    return {edition.stored.word_list for edition in editions} - {""}


def reviews(connection: Connection, editions: Iterable[Edition]) -> list[Review]:
    never_laid = cache(partial(stored_words.never_laid, connection))
    found = []
    for edition in editions:
        day = edition.day
        common = Review(
            day=edition.when,
            weekday=edition.when.isoweekday(),
            puzzle=day.puzzle,
            level=day.level or ANY,
            is_set_by_hand=day.source == MANUAL,
            flagged_words=list(_among(day, never_laid(day.word_list))),
        )
        found.append(games.daily(edition.calendar.game).review(connection, edition, common))
    return found


def _among(day: Day, some: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(some.intersection(day.words)))
