"""A round's work on the calendars, and its check of the clock."""

import logging
from itertools import chain
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from archive.days import health, queries, tables
from archive.days.values import Calendar, Wishes
from archive.db import Archive, journal, settings
from archive.errors import ArchiveError, InputError, MissingError
from archive.games import DailyGame
from jobs.days import editing
from jobs.games import job_of
from jobs.runtime import clock
from jobs.words.resolve import Choice, calendar_named

if TYPE_CHECKING:
    from jobs.scheduler import Plan

log = logging.getLogger(__name__)


def wanted_calendars(archive: Archive, game: DailyGame, plan: "Plan") -> list[editing.Which]:
    """The one that the round publishes, if it is to begin or has begun, and then all the others."""
    job, rules = job_of(game.name), plan.rules if plan.rules in game.rule_sets else None
    with archive.reading() as connection:
        kept, wanted = health.kept_calendars(connection, game), []
        if job.starts_a_calendar(plan) and (game.has_a_calendar_for_each_list or not kept):
            wanted.append(editing.Which(game, job.list_for(plan.word_list), rules))
            own = calendar_named(connection, game, wanted[0].choice.typed, rules)
            kept = [calendar for calendar in kept if calendar != own]
    return wanted + [editing.Which(game, Choice(one.word_list), one.rules) for one in kept]


def keep(archive: Archive, which: editing.Which, day_count: int) -> None:
    """Fill as many of the coming days as can be. Fails if today stays empty."""
    try:
        with editing.picking(archive, which) as desk:
            decision = editing.fill(desk, editing.span(desk.today, day_count), Wishes())
            if decision.unfilled:
                desk.run.tell(editing.none_left(desk, decision))
    except (InputError, MissingError) as error:  # its list may be gone, and its days still last
        with archive.reading() as connection:
            if not _has_today(connection, which.calendar(connection)):
                raise
        log.warning("No more days could be planned. %s", error)
    with archive.reading() as connection:
        calendar = which.calendar(connection)
        for remark in health.empty_days(connection, calendar, which.game, clock.now()):
            log.warning(remark)
        if not _has_today(connection, calendar):
            raise ArchiveError(health.none_for(connection, calendar, which.game, clock.now()))


def clock_fault(archive: Archive) -> str | None:
    with archive.reading() as connection:
        now = clock.now()
        return next(chain(health.clock_leapt(connection, now), health.clock_behind(connection, now)), None)


def trust_clock(archive: Archive) -> None:
    """The days that were exported under a wrong clock become coming days again."""
    with archive.writing() as connection:
        journal.hold(connection)
        settings.put(connection, settings.LAST_ROUND_DAY, None)
        for calendar in queries.ahead_of_the_clock(connection, clock.now()):
            today = queries.date_in_its_zone(connection, calendar, clock.now())
            note = f"Took back the {calendar.game} days after {today}, up to {calendar.exported_until}."
            journal.add(connection, clock.now(), note, calendar.id)
            tables.update_calendar(connection, calendar, exported_until=today)
            log.info(note)


def _has_today(connection: Connection, calendar: Calendar) -> bool:
    today = queries.today(connection, calendar, clock.now())
    return bool(queries.days(connection, calendar, today, today))
