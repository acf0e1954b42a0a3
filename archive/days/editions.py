"""Read stored days as editions. The edition for readers settles each word's standing, for every game."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime
from functools import cache, partial

from sqlalchemy import Connection

from archive import games, stored_words
from archive.days import calendars, queries
from archive.days.values import MANUAL, Calendar, Edition, Further, Review
from archive.days.vocabulary import Vocabulary
from archive.levels import ANY
from archive.words.blocklist import unfit_words


def exact(
    connection: Connection, calendar: Calendar, first: date = date.min, last: date = date.max
) -> list[Edition]:
    """Give the days as they are stored, the oldest first."""
    game = games.daily(calendar.game)
    language_of = cache(partial(stored_words.language_of, connection))
    marks = game.marks(connection, first, last)
    return [
        Edition(
            calendar,
            game.without_hidden,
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
    make_finder = games.daily(calendar.game).bonus_finder
    vocabulary_of = cache(lambda name: Vocabulary(connection, name, calendar.word_list))

    def edited(edition: Edition) -> Edition:
        vocabulary = vocabulary_of(edition.list_name)
        further = Further()
        if make_finder:
            further = Further(vocabulary.stamp, partial(vocabulary.further_words, make_finder))
        hidden = _among(edition.stored.words, vocabulary.hidden)
        return replace(edition, hidden=hidden, quiet=_among(hidden, vocabulary.quiet), further=further)

    return list(map(edited, exact(connection, calendar, first, last)))


def public(connection: Connection, game: games.DailyGame, now: datetime) -> list[Edition]:
    """Give all that may be published of a game's days."""
    calendar = calendars.of(connection, game)
    return for_readers(connection, calendar, last=calendars.last_come(connection, calendar, now))


def lists_of(editions: Iterable[Edition]) -> set[str]:
    return {edition.stored.word_list for edition in editions} - {""}


def reviews(connection: Connection, editions: Iterable[Edition]) -> list[Review]:
    found = []
    for edition in editions:
        game = games.daily(edition.calendar.game)
        day = edition.day
        common = Review(
            day=edition.when,
            weekday=edition.when.isoweekday(),
            puzzle=day.puzzle,
            level=day.level or ANY,
            is_set_by_hand=day.source == MANUAL,
            flagged_words=flagged_words(connection, edition),
            theme=day.theme,
            theme_words=list(day.theme_words),
        )
        found.append(game.review(connection, edition, common))
    return found


def flagged_words(connection: Connection, edition: Edition) -> list[str]:
    """Give the words that a reader needs and an editor may want to look at."""
    answers = {*games.daily(edition.calendar.game).answers(connection, edition)} - {*edition.day.theme_words}
    return sorted({*edition.kept, *_among(answers, unfit_words(edition.language))})


def list_to_edit(connection: Connection, edition: Edition) -> str:
    """A day outlives its list, and is then reached through that of its calendar."""
    is_stored = stored_words.find(connection, edition.list_name) is not None
    return edition.list_name if is_stored else edition.calendar.word_list


def _among(words: Iterable[str], some: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(some.intersection(words)))
