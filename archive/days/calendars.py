"""Find a game's calendar, and tell which of its days have come."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from archive import config, games, stored_words
from archive.dates import days_from
from archive.days import queries
from archive.days.values import Calendar
from archive.errors import InputError, MissingError
from archive.games import DailyGame

_EARLIEST_ZONE = timedelta(hours=14)


def in_use(connection: Connection) -> list[Calendar]:
    """Give the one calendar of each game that has one."""
    return [calendar for calendar in queries.all_calendars(connection) if not calendar.is_retired]


def picked(connection: Connection) -> list[Calendar]:
    """Give those that have begun, and that get their days from the program."""
    return [
        calendar
        for calendar in in_use(connection)
        if queries.has_days(connection, calendar) and games.daily(calendar.game).picks_its_days(connection)
    ]


def of(connection: Connection, game: DailyGame) -> Calendar:
    """Give the game's calendar. If it has none yet, the result has the id 0, and so no days."""
    for calendar in in_use(connection):
        if calendar.game == game.name:
            return calendar
    return unstored(game, stored_words.default_name(connection), game.rule_sets[0])


def unstored(game: DailyGame, word_list: str, rules: str) -> Calendar:
    return Calendar(0, game.name, word_list, rules, time_zone="")


def named(connection: Connection, game: DailyGame, word_list: str | None, rules: str | None) -> Calendar:
    """Give the calendar whose days have this list and these rules, retired or not. None stands for any."""
    check_rules(game, rules)

    def fits(its_list: str, its_rules: str) -> bool:
        return word_list in (None, its_list) and rules in (None, its_rules)

    own = of(connection, game)
    if fits(own.word_list, own.rules) and (own.id or not (word_list or rules)):
        return own
    retired = [
        calendar
        for calendar in queries.all_calendars(connection, game.name)
        if calendar.is_retired and fits(calendar.word_list, calendar.rules)
    ]
    if retired:
        return max(retired, key=lambda one: (one.word_list == own.word_list, one.rules == game.rule_sets[0]))
    for its_list, its_rules in queries.lists_and_rules(connection, own):
        if fits(its_list, its_rules) or fits(own.word_list, its_rules):
            return own
    return unstored(game, word_list or own.word_list, rules or own.rules)


def required(connection: Connection, game: DailyGame, word_list: str | None, rules: str | None) -> Calendar:
    """Do as `named` does, but refuse a list that is not stored and has no days. Days outlive their list."""
    if not isinstance(word_list, str | None) or word_list == "":
        raise InputError("Give the word list by its name, such as 'english'.")
    if word_list and not named(connection, game, word_list, None).id:
        stored_words.require(connection, word_list)
    return named(connection, game, word_list, rules)


def check_rules(game: DailyGame, rules: str | None) -> None:
    if rules is not None and rules not in game.rule_sets:
        choices = ", ".join(game.rule_sets) or "none"
        raise InputError(f"{game.name} has no rules called {rules!r}. Its rules are: {choices}.")


def today(connection: Connection, calendar: Calendar, now: datetime) -> date:
    """Give the last published day: it has come in the calendar's zone, or readers have been shown it."""
    return max(date_in_its_zone(connection, calendar, now), calendar.exported_until or date.min)


def latest_today(connection: Connection, some_games: Iterable[DailyGame], now: datetime) -> date:
    """Give the last day that is published in any of these games."""
    return max(today(connection, of(connection, game), now) for game in some_games)


def last_come(connection: Connection, calendar: Calendar, now: datetime) -> date:
    """Give the last day that readers may get. One that went out under a wrong clock has not come."""
    if is_ahead(calendar, now):
        return date_in_its_zone(connection, calendar, now)
    return today(connection, calendar, now)


def is_ahead(calendar: Calendar, now: datetime) -> bool:
    """Tell whether it has exported a day that has not yet begun anywhere on earth."""
    latest = (now.astimezone(UTC) + _EARLIEST_ZONE).date()
    return (calendar.exported_until or latest) > latest


def date_in_its_zone(connection: Connection, calendar: Calendar, now: datetime) -> date:
    """A calendar that has no zone yet goes by the machine's."""
    name = zone(connection, calendar)
    return now.astimezone(ZoneInfo(name) if name else None).date()


def zone(connection: Connection, calendar: Calendar) -> str:
    """All picked days begin together. Another publisher's begin where that publisher is."""
    game = games.daily(calendar.game)
    if not game.picks_its_days(connection):
        return game.publishers_zone
    return config.values(connection)["time-zone"] or _first_machines_zone(connection) or calendar.time_zone


def _first_machines_zone(connection: Connection) -> str | None:
    """Give the zone of the machine that picked first. Stored calendars may have the publisher's instead."""
    for calendar in in_use(connection):
        game = games.daily(calendar.game)
        if calendar.time_zone not in ("", game.publishers_zone) and game.picks_its_days(connection):
            return calendar.time_zone
    return None


def gaps(connection: Connection, calendar: Calendar, now: datetime) -> list[date]:
    """Give the days that are empty between published ones, but for those that the editor emptied."""
    last = today(connection, calendar, now)
    published = {when for when in queries.puzzles(connection, calendar) if when <= last}
    if not published:
        return []
    between = days_from(min(published), max(published))
    return sorted({*between} - published - queries.emptied(connection, calendar))


def missing(connection: Connection, game: DailyGame, when: date) -> MissingError:
    command = game.command_for(connection, when)
    return MissingError(f"There is no {game.noun} for {when}. To get one: puzzle-archive {command}")
